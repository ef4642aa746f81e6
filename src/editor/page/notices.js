// What the user has to know of or decide, under the header.

import { button, fill, make, part, prose } from "../../report/web/dom.js";

/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/**
 * @param {string} topic It has one notice at most.
 * @param {?string} text
 * @param {Record<string, () => void>} actions By their labels.
 */
export function notice(topic, text, actions = {}) {
  if ((shown.get(topic)?.dataset.text ?? null) === text && Object.keys(actions).length === 0) return;
  const buttons = Object.entries(actions).map(([label, action]) => button(label, action));
  if (text === null) shown.delete(topic);
  else
    shown.set(
      topic,
      make("p", { "data-topic": topic, "data-text": text }, make("span", {}, ...prose(text)), ...buttons),
    );
  fill(part("#notices"), ...shown.values());
}
