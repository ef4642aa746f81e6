// Builds sort levels in the editor.

import { rules } from "../../../editor/page/fields.js";
import { isObject, lists } from "../../../editor/page/values.js";
import { tradePlaces } from "./bottles.js";
import { additions, chosenBottle, placing } from "./form.js";
import { alterLayers, bottleAt, bottleHeight, colorsIn, paint, swap } from "./layers.js";

/** @import {Level, Opened} from "../../../editor/page/api.js" */
/** @import {Editing, Builder, Tool} from "../../../editor/page/build.js" */
/** @import {Spot} from "../../../editor/page/cursor.js" */

const USUAL_COLORS = [
  "red",
  "blue",
  "green",
  "yellow",
  "purple",
  "orange",
  "cyan",
  "pink",
  "brown",
  "lime",
  "navy",
  "gray",
];
const FIRST_BOTTLES = 4;
/** A new level takes its other rules from the last one. */
const OF_ONE_LEVEL = ["move_limit", "helpers_allowed"];

/** @param {Level} level */
function fits({ bottles, positions }) {
  const isBottle = (/** @type {unknown} */ bottle) =>
    Array.isArray(bottle) || (isObject(bottle) && Array.isArray(bottle.layers));
  return Array.isArray(bottles) && bottles.every(isBottle) && lists(positions, isObject);
}

/** A studio's own shape may need every field that its last level has. @param {Level} model @param {Opened} opened */
function blank(model, { isNative, fields }) {
  if (isNative || !fits(model)) {
    const kept = fields.filter(({ name, scope }) => scope === "rule" && name in model && !OF_ONE_LEVEL.includes(name));
    const bottles = Array.from({ length: FIRST_BOTTLES }, () => []);
    return { ...Object.fromEntries(kept.map(({ name }) => [name, model[name]])), bottles };
  }
  const emptied = [...model.bottles.keys()].map((index) => {
    const { capacity } = bottleAt(model, index);
    return capacity === undefined ? [] : { layers: [], capacity };
  });
  return { ...model, bottles: emptied };
}

/** The pack's and the level's. With no pack to go by, some more of their kind. @param {Level} level @param {Opened} opened */
function colors(level, { colors: inPack }) {
  const own = colorsIn(level).map(String);
  if (inPack.length > 0) return [...inPack, ...own];
  const isNumbered = own.length > 0 && own.every((name) => /^\d+$/.test(name));
  return isNumbered ? [...USUAL_COLORS.map((_, index) => String(index + 1)), ...own] : [...own, ...USUAL_COLORS];
}

/** @param {Editing} editing @returns {Tool[]} */
function tools(editing) {
  const { color, panels } = editing;
  /** From the floor. @param {Spot} spot */
  const height = ({ panel, row }) => panels[panel].rows - 1 - row;
  /** @param {Spot[]} spots @param {Spot} spot */
  const inBottle = (spots, spot) => spots.filter(({ panel }) => panel === spot.panel);
  return [
    {
      name: "Paint",
      hint: "Press a layer to recolor it, or an empty slot to add one. Drag for several.",
      mayHavePlace: true,
      reach: "stroke",
      apply(level, spot, _, earlier) {
        // A stroke that comes down into a bottle fills it as high as it began.
        const heights = [spot, ...inBottle(earlier, spot)].map(height).sort((a, b) => a - b);
        const isAbove = (/** @type {number} */ own) => own > bottleHeight(level, spot.panel);
        for (const own of heights) if (heights.length === 1 || !isAbove(own)) paint(level, spot.panel, own, color);
      },
    },
    {
      name: "Erase",
      hint: "Press a layer to take it out.",
      reach: "stroke",
      apply(level, spot, _, earlier) {
        // The layer has sunk by those that the stroke has taken from under it.
        const sunk = inBottle(earlier, spot).filter(({ row }) => row > spot.row).length;
        alterLayers(level, spot.panel, (layers) => layers.splice(height(spot) - sunk, 1));
      },
    },
    {
      name: "Swap",
      hint: "Press two layers, or drag one onto another or into an empty slot.",
      reach: "pair",
      apply: (level, spot, first) =>
        swap(
          level,
          [first, spot].map((it) => [it.panel, height(it)]),
        ),
    },
    {
      name: "Hide",
      hint: "Press a layer to hide it from the player, or to show it again.",
      reach: "tap",
      apply: (level, spot) =>
        alterLayers(
          level,
          spot.panel,
          (layers) => layers[height(spot)] && (layers[height(spot)].isHidden = !layers[height(spot)].isHidden),
        ),
    },
    {
      name: "Arrange",
      hint: "Press two bottles, or drag one onto another, to trade their places.",
      reach: "pair",
      apply: (level, spot, first) => tradePlaces(level, first.panel, spot.panel, editing),
    },
    {
      name: "Select",
      hint: "Press a bottle to set it up below. Pressing its letter does that with any tool.",
      reach: "tap",
      apply() {},
    },
  ];
}

/** A to Z, AA, AB. @param {number} index @returns {string} */
const label = (index) =>
  (index >= 26 ? label(Math.floor(index / 26) - 1) : "") + String.fromCharCode(65 + (index % 26));

/** @type {Builder} */
export const builder = {
  fits,
  blank,
  colors,
  colorsUsed: colorsIn,
  newColor: {},
  entryName: (index) => `bottle ${label(index)}`,
  tools,
  form: (editing) => [additions(editing), chosenBottle(editing), rules(editing, placing(editing))],
};
