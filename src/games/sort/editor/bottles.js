// Adds, removes and places bottles.

import { assign, isObject } from "../../../editor/page/values.js";

/** @import {Level, Type} from "../../../editor/page/api.js" */
/** @import {Editing} from "../../../editor/page/build.js" */
/** @import {Color} from "./layers.js" */

const USUAL_GAP = 100;
const IN_A_ROW = 6;

/** The least distance between two bottles along an axis, leaving out those that nearly line up. @param {Level} level @param {"x" | "y"} axis */
function gap(level, axis) {
  /** @type {number[]} */
  const values = (level.positions ?? [])
    .map((/** @type {Record<string, unknown>} */ point) => Number(point[axis]))
    .sort((/** @type {number} */ a, /** @type {number} */ b) => a - b);
  const gaps = values.slice(1).map((value, index) => value - values[index]);
  const wide = gaps.filter((own) => own > Math.max(...gaps) / 4);
  return wide.length > 0 ? tidy(Math.min(...wide)) : USUAL_GAP;
}

/** Without the noise of binary fractions. @param {number} value */
const tidy = (value) => Number(value.toPrecision(10));

/** @param {Level} level @param {number} index @param {"x" | "y"} axis @param {number} steps */
export function nudge(level, index, axis, steps) {
  level.positions[index][axis] = tidy(Number(level.positions[index][axis]) + steps * gap(level, axis));
}

/** @param {Level} level */
export function placeInRows(level) {
  level.positions = [...level.bottles.keys()].map((index) => ({
    x: (index % IN_A_ROW) * USUAL_GAP,
    y: 0 - Math.floor(index / IN_A_ROW) * USUAL_GAP,
  }));
}

/** In a level with positions, it stands to the right of the last one's row. @param {Level} level @param {Color[]} layers */
export function addBottle(level, layers) {
  const last = level.positions?.at(-1);
  level.bottles.push(layers);
  if (!last) return;
  const inRow = level.positions.filter(
    (/** @type {{y: number}} */ { y }) => Math.abs(y - last.y) < gap(level, "y") / 2,
  );
  level.positions.push({
    x: tidy(Math.max(...inRow.map((/** @type {{x: number}} */ { x }) => x)) + gap(level, "x")),
    y: last.y,
  });
}

/**
 * The value, where each bottle's label is replaced by what `renamed` gives, or is left out if that is nothing.
 * @param {Type} type @param {any} value @param {(label: string) => string | undefined} renamed @returns {any}
 */
function relabelled({ kind, of }, value, renamed) {
  if (kind === "part" && typeof value === "string") return renamed(value);
  if (kind === "object" && isObject(value))
    for (const { name, type } of of) assign(value, name, relabelled(type, value[name], renamed));
  if (kind !== "list" || !value) return value;
  if (of[0].kind === "part") return [value].flat().flatMap((label) => renamed(label) ?? []);
  if (Array.isArray(value)) value.forEach((entry) => relabelled(of[0], entry, renamed));
  return value;
}

/** Leaves the bottles at these indexes, in this order. What names a bottle goes on naming it. @param {Level} level @param {number[]} order @param {Editing} editing */
function reorder(level, order, { opened, panels }) {
  const renamed = (/** @type {string} */ label) =>
    panels[order.findIndex((old) => panels[old]?.label === String(label).toUpperCase())]?.label;
  // The list and its bottles stay the same objects, so that the page can tell where each bottle went.
  level.bottles.splice(0, level.bottles.length, ...order.map((old) => level.bottles[old]));
  const isOfPart = (/** @type {{scope: string}} */ field) => field.scope === "part";
  for (const bottle of level.bottles)
    relabelled({ kind: "object", of: opened.fields.filter(isOfPart) }, bottle, renamed);
  relabelled({ kind: "object", of: opened.fields.filter((field) => !isOfPart(field)) }, level, renamed);
}

/** @param {Level} level @param {number} index @param {Editing} editing */
export function removeBottle(level, index, editing) {
  level.positions?.splice(index, 1);
  reorder(level, [...level.bottles.keys()].toSpliced(index, 1), editing);
}

/** @param {Level} level @param {number} a @param {number} b @param {Editing} editing */
export function tradePlaces(level, a, b, editing) {
  const order = [...level.bottles.keys()];
  if (a >= order.length || b >= order.length) return;
  [order[a], order[b]] = [b, a];
  reorder(level, order, editing);
}
