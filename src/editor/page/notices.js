// What the user has to know of or decide, at the bottom of the window.

import { button, make, part, prose } from "../../report/web/dom.js";
import { patch } from "./patch.js";

/** @type {Map<string, () => HTMLElement>} */
const shown = new Map();

/**
 * @param {string} topic It has one notice at most.
 * @param {?string} text
 * @param {Record<string, () => void>} actions By their labels.
 */
export function notice(topic, text, actions = {}) {
  const buttons = () => Object.entries(actions).map(([label, action]) => button(label, action));
  if (text === null && !shown.has(topic)) return;
  if (text === null) shown.delete(topic);
  else shown.set(topic, () => make("p", {}, make("span", {}, ...prose(text)), ...buttons()));
  patch(part("#notices"), ...[...shown.values()].map((draw) => draw()));
}

/** One that only has to be read. @param {string} topic @param {string} text */
export const tell = (topic, text) => notice(topic, text, { OK: () => notice(topic, null) });
