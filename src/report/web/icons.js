// Small pictures that differ in shape, so that none needs its color. Each fills about 20 by 20 around the origin.

import { shape } from "./dom.js";

/** @typedef {{words: RegExp, fill: string, outline: string}} Icon */

/** @type {Icon[]} */
const ITEM_ICONS = [
  { words: /gem|diamond|crystal|jewel/, fill: "#7de8ff", outline: "M-5-8H5L10-2L0 9L-10-2ZM-10-2H10" },
  { words: /star/, fill: "#ffd83d", outline: "M0-10L3-3.5L10-3L4.5 2L6.2 9L0 5.2L-6.2 9L-4.5 2L-10-3L-3-3.5Z" },
  { words: /heart|life/, fill: "#ff6b8b", outline: "M0 9C-15-1-6-13 0-4C6-13 15-1 0 9Z" },
  { words: /coin|gold|ring|ball/, fill: "#ffb52e", outline: "M-9 0A9 9 0 1 0 9 0A9 9 0 1 0-9 0ZM0-4V4" },
  { words: /key/, fill: "#ffe9a3", outline: "M-1-2A5 5 0 1 0-1 2H3V6H6V2H7V6H10V-2Z" },
  { words: /leaf|plant|apple|fruit/, fill: "#8be36b", outline: "M-8 8C-11-5-2-9 9-9C9 2 5 11-8 8ZM-8 8L3-3" },
  { words: /moon/, fill: "#e6dcff", outline: "M3-9A9.2 9.2 0 1 0 9 3A7 7 0 0 1 3-9Z" },
  { words: /bolt|light|energy/, fill: "#fff06b", outline: "M3-10L-7 2H-1L-3 10L7-2H1Z" },
  { words: /drop|water/, fill: "#8fc1ff", outline: "M0-10C4-4 7-1 7 3A7 7 0 0 1-7 3C-7-1-4-4 0-10Z" },
  { words: /crown|king/, fill: "#ffc95e", outline: "M-9 7L-10-6L-4-1L0-8L4-1L10-6L9 7Z" },
  { words: /ruby/, fill: "#ff5d6c", outline: "M0-10L9-5V5L0 10L-9 5V-5ZM0-5L4-2V2L0 5L-4 2V-2Z" },
  { words: /emerald/, fill: "#5ff0a8", outline: "M-4-10H4L7-6V6L4 10H-4L-7 6V-6ZM-3-5H3V5H-3Z" },
  { words: /sapphire/, fill: "#9db4ff", outline: "M0-11L8 0L0 11L-8 0ZM-8 0H8" },
  { words: /triangle/, fill: "#ffa98a", outline: "M0-9L10 8H-10Z" },
  { words: /box|square|gift/, fill: "#f5f5f5", outline: "M-8-8H8V8H-8ZM0-8V8M-8 0H8" },
];

const SIGNS = {
  bomb: "M-9 2A8 8 0 1 0 7 2A8 8 0 1 0-9 2ZM4-4L7-7L10-6",
  lock: "M-7-1H7V9H-7ZM-4-1V-5A4 4 0 0 1 4-5V-1H2V-5A2 2 0 0 0-2-5V-1Z",
  drop: ITEM_ICONS[8].outline,
};

/** Each item gets the icon that its name suggests, or else one that no other has. @param {string[]} names */
export function iconsFor(names) {
  const free = new Set(ITEM_ICONS);
  const take = (/** @type {(icon: Icon) => boolean} */ suits) => {
    const found = [...free].find(suits);
    if (found) free.delete(found);
    return found;
  };
  const named = names.map((name) => take(({ words }) => words.test(name.toLowerCase())));
  return named.map((icon, index) => icon ?? take(() => true) ?? ITEM_ICONS[index % ITEM_ICONS.length]);
}

/** @param {keyof typeof SIGNS} name @param {string} fill */
export const signIcon = (name, fill) => ({ fill, outline: SIGNS[name] });

/** @param {Omit<Icon, "words">} icon @param {number} x @param {number} y @param {number} side */
export const drawIcon = ({ fill, outline }, x, y, side) =>
  shape("path", { class: "icon", d: outline, fill, transform: `translate(${x} ${y}) scale(${side / 20})` });

/** For use in a line of text. @param {Omit<Icon, "words">} icon */
export const inlineIcon = (icon) =>
  shape("svg", { class: "inline-icon", viewBox: "-12 -12 24 24", "aria-hidden": "true" }, drawIcon(icon, 0, 0, 20));
