// The colors to paint with.

import { button, make } from "../../report/web/dom.js";
import { inkOn } from "../../report/web/paint.js";
import { bind } from "./controls.js";
import { toolbar } from "./toolbar.js";

/**
 * @param {string[]} names
 * @param {number[][]} paints For as many of them as the server has seen.
 * @param {?string} chosen
 * @param {(name: string) => void} choose It may be a new one.
 * @param {import("../../report/web/dom.js").Attributes} [newColor] As in a `Builder`.
 */
export function swatches(names, paints, chosen, choose, newColor) {
  const swatch = (/** @type {string} */ name, /** @type {number} */ index) => {
    const element = button(name, () => choose(name), { class: "swatch", "aria-pressed": String(name === chosen) });
    if (paints[index])
      Object.assign(element.style, { background: `rgb(${paints[index]})`, color: inkOn(paints[index]) });
    return element;
  };
  const input = make("input", { size: 6, placeholder: "another", "aria-label": "Another color", ...newColor });
  const add = (/** @type {string} */ text) => text.trim() && choose(text.trim());
  return toolbar("Colors", names.map(swatch), newColor && bind(input, "", add));
}
