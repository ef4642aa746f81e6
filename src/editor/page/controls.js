// The controls of a form. Each shows a value and tells of a new one; `undefined` stands for none.

import { button, make } from "../../report/web/dom.js";
import { messageOf } from "./api.js";
import { notice, tell } from "./notices.js";

/** @import {Attributes, Child} from "../../report/web/dom.js" */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

/** Whoever holds the control may deal with the event "judged". Otherwise there is a notice. @param {Control} control @param {?string} why */
function announce(control, why) {
  if (!control.dispatchEvent(new CustomEvent("judged", { bubbles: true, cancelable: true, detail: why }))) return;
  if (why === null) notice("refused", null);
  else tell("refused", `What you typed for "${control.getAttribute("aria-label")}" isn't used. ${why}`);
}

/**
 * What breaks the control's own limits, or makes `set` throw, is refused. It stays there to be corrected.
 * @template {Control} Own
 * @param {Own} control
 * @param {unknown} value
 * @param {(text: string) => void} set
 */
export function bind(control, value, set) {
  control.value = control.dataset.value = String(value ?? "");
  // `patch` hands this to another element, so it mustn't name this one.
  control.onchange = (event) => {
    const own = /** @type {Own} */ (event.target);
    if (!own.checkValidity()) return announce(own, own.title || own.validationMessage);
    try {
      // First, since `set` draws the form anew.
      announce(own, null);
      set(own.value);
    } catch (error) {
      announce(own, messageOf(error));
    }
  };
  return control;
}

/** @param {string} label @param {Element} control */
const field = (label, control) => make("label", { class: "field" }, make("span", {}, label), control);

/** @param {string} label @param {unknown} value @param {(value?: string) => void} set @param {Attributes} attributes */
export function textField(label, value, set, attributes = {}) {
  const input = bind(make("input", { "aria-label": label, ...attributes }), value, (text) => set(text || undefined));
  return field(label, input);
}

/** @param {string} label @param {unknown} value @param {(value?: number) => void} set @param {Attributes} attributes */
export function numberField(label, value, set, attributes = {}) {
  const setText = (/** @type {string | undefined} */ text) => set(text === undefined ? text : Number(text));
  return textField(label, value, setText, { type: "number", ...attributes });
}

/**
 * @param {string} label
 * @param {unknown} value It is offered even if it is none of the options.
 * @param {string[][]} options Each is a value and its label.
 * @param {(value?: string) => void} set
 */
export function choiceField(label, value, options, set) {
  const own = String(value ?? "");
  const all = options.some(([option]) => option === own) ? options : [...options, [own, own]];
  const entries = all.map(([option, text]) => make("option", { value: option }, text));
  const select = bind(make("select", { "aria-label": label }, ...entries), own, (text) => set(text || undefined));
  return field(label, select);
}

/** @param {string} label @param {unknown} value @param {(value: boolean) => void} set */
export function flagField(label, value, set) {
  const box = make("input", { type: "checkbox" });
  box.checked = Boolean(value);
  box.onchange = (event) => set(/** @type {HTMLInputElement} */ (event.target).checked);
  return make("label", { class: "flag" }, box, label);
}

/** @param {string} title @param {...Child} fields */
export const group = (title, ...fields) =>
  make("fieldset", {}, make("legend", {}, title), make("div", { class: "fields" }, ...fields));

/** @param {...Child} children */
export const row = (...children) => make("p", { class: "row" }, ...children);

/** Four buttons that move something. @param {string} what @param {(down: number, right: number) => void} move */
export const arrows = (what, move) => [
  button("←", () => move(0, -1), { "aria-label": `Move ${what} left` }),
  button("→", () => move(0, 1), { "aria-label": `Move ${what} right` }),
  button("↑", () => move(-1, 0), { "aria-label": `Move ${what} up` }),
  button("↓", () => move(1, 0), { "aria-label": `Move ${what} down` }),
];

export const NONE = ["", "none"];

/** Options that are their own labels. @param {unknown[]} names */
export const optionsOf = (names) => [...new Set(names.map(String))].map((name) => [name, name]);
