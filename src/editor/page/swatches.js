// The colors to paint with.

import { button, make } from "../../report/web/dom.js";
import { inkOn } from "../../report/web/panel.js";
import { bind } from "./controls.js";

/**
 * @param {string[]} names
 * @param {number[][]} paints For as many of them as the server has seen.
 * @param {?string} chosen
 * @param {(name: string) => void} choose It may be a new one.
 * @param {string} pattern For the name of a new one.
 */
export function swatches(names, paints, chosen, choose, pattern) {
  const swatch = (/** @type {string} */ name, /** @type {number} */ index) => {
    const element = button(name, () => choose(name), { class: "swatch", "aria-pressed": String(name === chosen) });
    if (paints[index])
      Object.assign(element.style, { background: `rgb(${paints[index]})`, color: inkOn(paints[index]) });
    return element;
  };
  const input = make("input", {
    id: "new-color",
    size: 6,
    pattern,
    placeholder: "another",
    "aria-label": "Another color",
  });
  const add = (/** @type {string} */ text) => {
    const field = /** @type {HTMLInputElement} */ (document.getElementById(input.id));
    if (!text.trim() || !field.reportValidity()) return;
    field.value = "";
    choose(text.trim());
  };
  return make("p", { class: "row swatches" }, ...names.map(swatch), bind(input, "", add));
}
