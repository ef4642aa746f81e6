// Adds, removes and places bottles.

/** @import {Level} from "../../../editor/page/api.js" */
/** @import {Panel} from "../../../report/web/recording.js" */
/** @import {Color} from "./layers.js" */

const USUAL_GAP = 100;
const IN_A_ROW = 6;

/** The least distance between two bottles along an axis, leaving out those that nearly line up. @param {Level} level @param {"x" | "y"} axis */
export function gap(level, axis) {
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

/** Leaves the bottles at these indexes, in this order. What opens on a bottle goes on naming it. @param {Level} level @param {number[]} order @param {Panel[]} panels */
function reorder(level, order, panels) {
  const renamed = (/** @type {string} */ label) =>
    panels[order.findIndex((old) => panels[old]?.label === String(label).toUpperCase())]?.label ?? [];
  // The list and its bottles stay the same objects, so that the page can tell where each bottle went.
  level.bottles.splice(0, level.bottles.length, ...order.map((old) => level.bottles[old]));
  for (const { opens } of level.bottles) if (opens?.bottles) opens.bottles = [opens.bottles].flat().flatMap(renamed);
}

/** @param {Level} level @param {number} index @param {Panel[]} panels */
export function removeBottle(level, index, panels) {
  level.positions?.splice(index, 1);
  reorder(
    level,
    [...level.bottles.keys()].filter((other) => other !== index),
    panels,
  );
}

/** @param {Level} level @param {number} a @param {number} b @param {Panel[]} panels */
export function tradePlaces(level, a, b, panels) {
  const order = [...level.bottles.keys()];
  if (a >= order.length || b >= order.length) return;
  [order[a], order[b]] = [b, a];
  reorder(level, order, panels);
}
