// Changes to the layers of bottles in the native form.

import { isSame } from "../../../editor/page/values.js";

/** @import {Level} from "../../../editor/page/api.js" */
/** @typedef {string | number} Color */
/** @typedef {{color: Color, isHidden: boolean}} Layer */
/** @typedef {Record<string, any> & {layers: Color[]}} Bottle */

/** The bottle as an object, however it is written. @param {Level} level @param {number} index @returns {Bottle} */
export function bottleAt(level, index) {
  const bottle = level.bottles[index] ?? [];
  return Array.isArray(bottle) ? { layers: bottle } : bottle;
}

/** One that has only layers is written as a list. @param {Level} level @param {number} index @param {(bottle: Bottle) => void} alter */
export function alterBottle(level, index, alter) {
  if (index >= level.bottles.length) return;
  const bottle = structuredClone(bottleAt(level, index));
  alter(bottle);
  if (!isSame(bottle, bottleAt(level, index)))
    level.bottles[index] = Object.keys(bottle).length === 1 ? bottle.layers : bottle;
}

/** Bottom first, without the empty slots that some files have. @param {Bottle} bottle @returns {Layer[]} */
function layersOf({ layers, hidden }) {
  const isHidden = (/** @type {number} */ index) =>
    Array.isArray(hidden) ? hidden.map(Number).includes(index) : index < Number(hidden ?? 0);
  return layers
    .map((color, index) => ({ color, isHidden: isHidden(index) }))
    .filter(({ color }) => color !== null && color !== "");
}

/** @param {Level} level @param {number} index */
export const bottleHeight = (level, index) => layersOf(bottleAt(level, index)).length;

/** @param {Level} level @param {number} index @param {(layers: Layer[]) => void} alter */
export function alterLayers(level, index, alter) {
  const layers = layersOf(bottleAt(level, index));
  alter(layers);
  if (isSame(layers, layersOf(bottleAt(level, index)))) return;
  alterBottle(level, index, (bottle) => {
    bottle.layers = layers.map(({ color }) => color);
    const hidden = layers.flatMap(({ isHidden }, at) => (isHidden ? [at] : []));
    if (hidden.length === 0) delete bottle.hidden;
    else bottle.hidden = hidden.every((at, rank) => at === rank) ? hidden.length : hidden;
  });
}

/** @param {Level} level @returns {Color[]} */
export function colorsIn(level) {
  return level.bottles.flatMap((/** @type {unknown} */ _, /** @type {number} */ index) =>
    layersOf(bottleAt(level, index)).map(({ color }) => color),
  );
}

/** As the level writes it: a number stays one. @param {Level} level @param {string} name @returns {Color} */
export function colorNamed(level, name) {
  const colors = colorsIn(level);
  const isNumber = /^(0|-?[1-9]\d{0,8})$/.test(name) && colors.every((color) => typeof color === "number");
  return colors.find((color) => String(color) === name) ?? (isNumber ? Number(name) : name);
}

/** Above the last layer, it adds one. @param {Level} level @param {number} index @param {number} height @param {string} name */
export function paint(level, index, height, name) {
  const color = colorNamed(level, name);
  alterLayers(level, index, (layers) => {
    if (layers[height]) layers[height].color = color;
    else layers.push({ color, isHidden: false });
  });
}

/** With an empty slot, the layer moves there. @param {Level} level @param {number[][]} places Two of a bottle and a height. */
export function swap(level, places) {
  const colors = places.map(([index, height]) => layersOf(bottleAt(level, index))[height]?.color);
  if (colors.some((color) => color === undefined) && places[0][0] === places[1][0]) return;
  places.forEach(([index, height], own) => {
    const color = colors[1 - own];
    if (color === undefined) alterLayers(level, index, (layers) => layers.splice(height, 1));
    else paint(level, index, height, String(color));
  });
}

/** Each bottle keeps its height. @param {Level} level */
export function shuffle(level) {
  const colors = colorsIn(level);
  const draw = () => colors.splice(Math.floor(Math.random() * colors.length), 1)[0];
  for (const index of level.bottles.keys())
    alterLayers(level, index, (layers) => layers.forEach((layer) => (layer.color = draw())));
}
