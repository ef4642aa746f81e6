// Builds block levels in the editor.

import { rules } from "../../../editor/page/fields.js";
import { Grid, areRows, gridTools, onCell, sizeForm } from "../../../editor/page/grid.js";
import { assign, isObject, lists, unlessEmpty } from "../../../editor/page/values.js";
import { batches, catalog, goal, itemNames } from "./form.js";

/** @import {Level, Opened} from "../../../editor/page/api.js" */
/** @import {Editing, Builder} from "../../../editor/page/build.js" */

const EMPTY = ".";
const USUAL_COLORS = ["r", "b", "g", "y", "p", "o"];
const USUAL_SIZE = { rows: 8, columns: 8 };

/** @param {Level} level */
function fits({ board, items, objective, batches, catalog }) {
  const isPiece = (/** @type {unknown} */ piece) =>
    typeof piece === "string" || (isObject(piece) && typeof piece.shape === "string" && lists(piece.items, isObject));
  const hasPieces = lists(catalog, isPiece) && lists(batches, (batch) => Array.isArray(batch) && batch.every(isPiece));
  return areRows(board) && hasPieces && lists(items, isObject) && isObject(objective ?? {});
}

/** A studio's own shape may need every field that its last level has. @param {Level} model @param {Opened} opened */
function blank(model, opened) {
  const size = fits(model) ? new Grid(model, opened, EMPTY).size : USUAL_SIZE;
  const level = opened.isNative || !fits(model) ? { board: [], objective: { lines: 1 }, seed: 1 } : model;
  new Grid(level, opened, EMPTY).clear(size);
  return level;
}

/** @param {Level} level @returns {string[]} */
const colorsUsed = (level) => [...new Set(level.board.join(""))].filter((mark) => /[^.\s]/.test(mark));

/** A stage also has colors for placed and worn blocks. @param {Level} level @param {Opened} opened */
function colors(level, opened) {
  const letters = opened.colors.filter((name) => /^[a-z]$/i.test(name));
  return [...(letters.length > 0 ? letters : USUAL_COLORS), ...colorsUsed(level)];
}

/** A field that says nothing but where closes a cell to all else. Hits need a block, as does all that a legend has. @param {Editing} editing */
function tools(editing) {
  return gridTools(editing, EMPTY, itemNames(editing), (grid, place, field) => {
    const closing = grid.fields.filter((it) => !onCell(it));
    if (field && closing.includes(field)) return grid.erase(place);
    grid.unlist(place, closing);
    const needsBlock =
      field && (field.name === "hits" || editing.opened.mapped.legend?.includes(onCell(field)?.name ?? ""));
    if (needsBlock && grid.cells[place.row]?.[place.column] === EMPTY) grid.paint(place, editing.color);
  });
}

/** With `collect_all`, the goal is whatever is on the board. @param {Level} level @param {Opened} opened */
function settle(level, { mapped }) {
  if (mapped.collect_all !== "true") return;
  /** @type {string[]} */
  const names = (level.items ?? []).map((/** @type {Level} */ { item }) => String(item)).sort();
  const counts = Object.fromEntries(names.map((name) => [name, names.filter((it) => it === name).length]));
  level.objective = assign({ ...level.objective }, "collect", unlessEmpty(counts));
}

/** @type {Builder} */
export const builder = {
  fits,
  blank,
  colors,
  colorsUsed,
  newColor: { pattern: "[A-Za-z]", title: "A color is one letter." },
  tools,
  settle,
  form: (editing) => [goal(editing), rules(editing), batches(editing), catalog(editing), sizeForm(editing, EMPTY)],
};
