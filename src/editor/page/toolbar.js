// A row of buttons that is one stop for Tab. The arrow keys move along it.

import { make } from "../../report/web/dom.js";

/** @import {Child} from "../../report/web/dom.js" */

/** @param {string} label @param {HTMLButtonElement[]} buttons @param {...Child} more */
export function toolbar(label, buttons, ...more) {
  const stop =
    buttons.find((it) => it.getAttribute("aria-pressed") === "true" && !it.disabled) ??
    buttons.find((it) => !it.disabled);
  for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
  return make("div", { class: "row", role: "toolbar", "aria-label": label }, ...buttons, ...more);
}

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (!step || !(target instanceof HTMLButtonElement) || !target.parentElement?.matches("[role=toolbar]")) return;
  const buttons = [...target.parentElement.querySelectorAll("button")].filter((it) => !it.disabled);
  buttons.at((buttons.indexOf(target) + step) % buttons.length)?.focus();
  event.preventDefault();
});
