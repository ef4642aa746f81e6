// The fields of a form. Each shows a value and tells of a new one; `undefined` stands for none.

import { make } from "../../report/web/dom.js";

/** @import {Attributes, Child} from "../../report/web/dom.js" */

/**
 * @template {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control
 * @param {Control} control
 * @param {unknown} value
 * @param {(text: string) => void} set
 */
export function bind(control, value, set) {
  control.value = control.dataset.value = String(value ?? "");
  // `patch` hands this to another element, so it mustn't name this one.
  control.onchange = (event) => set(/** @type {Control} */ (event.target).value);
  return control;
}

/** @param {string} label @param {Element} control */
const field = (label, control) => make("label", { class: "field" }, make("span", {}, label), control);

/** @param {string} label @param {unknown} value @param {(value?: string) => void} set @param {Attributes} attributes */
export function textField(label, value, set, attributes = {}) {
  return field(
    label,
    bind(make("input", attributes), value, (text) => set(text.trim() || undefined)),
  );
}

/** @param {string} label @param {unknown} value @param {(value?: number) => void} set @param {Attributes} attributes */
export function numberField(label, value, set, attributes = {}) {
  return textField(label, value, (text) => set(text === undefined ? text : Number(text)), {
    type: "number",
    ...attributes,
  });
}

/**
 * @param {string} label
 * @param {unknown} value It is offered even if it is none of the options.
 * @param {[value: string, label: string][]} options
 * @param {(value?: string) => void} set
 */
export function choiceField(label, value, options, set) {
  const own = String(value ?? "");
  const all = options.some(([option]) => option === own) ? options : [...options, [own, own]];
  const select = make(
    "select",
    { "aria-label": label },
    ...all.map(([option, text]) => make("option", { value: option }, text)),
  );
  return field(
    label,
    bind(select, own, (text) => set(text || undefined)),
  );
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

/** Options that are their own labels, after one for none. @param {string[]} names @returns {[string, string][]} */
export const optionsOf = (names, none = "none") => [
  ["", none],
  ...names.map((name) => /** @type {[string, string]} */ ([name, name])),
];

/** Sets a member, or removes it. @param {Record<string, unknown>} object @param {string} key @param {unknown} value */
export function assign(object, key, value) {
  if (value === undefined) delete object[key];
  else object[key] = value;
}

/** @param {unknown} value @returns {value is Record<string, any>} */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** Whether it is absent, or a list of such things. @param {unknown} list @param {(entry: any) => boolean} isSuch */
export const lists = (list, isSuch) =>
  list === undefined || list === null || (Array.isArray(list) && list.every(isSuch));
