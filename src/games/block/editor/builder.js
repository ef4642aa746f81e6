// Builds block levels in the editor.

import { isObject, lists, numberField, textField } from "../../../editor/page/controls.js";
import { button } from "../../../report/web/dom.js";
import { EMPTY, lettersIn, paint, sizeOf, toggle } from "./board.js";
import { batches, goal, itemInHand, itemsIn, laterPieces, size } from "./form.js";

/** @import {Level} from "../../../editor/page/api.js" */
/** @import {Editing, Builder, Tool} from "../../../editor/page/build.js" */

const USUAL_COLORS = ["r", "b", "g", "y", "p", "o"];
const USUAL_SIDE = 8;

/** @param {Level} level */
function fits({ board, items, hits, objective, batches: first, catalog }) {
  const isPiece = (/** @type {unknown} */ piece) =>
    typeof piece === "string" || (isObject(piece) && typeof piece.shape === "string" && lists(piece.items, isObject));
  const hasBoard = Array.isArray(board) && board.every((row) => typeof row === "string");
  const hasPieces = lists(catalog, isPiece) && lists(first, (batch) => Array.isArray(batch) && batch.every(isPiece));
  return hasBoard && hasPieces && lists(items, isObject) && lists(hits, isObject) && isObject(objective ?? {});
}

/** A studio's own shape may need every field that its last level has. @param {Level} model @param {boolean} isNative */
function blank(model, isNative) {
  const { rows, columns } = fits(model) ? sizeOf(model) : { rows: USUAL_SIDE, columns: USUAL_SIDE };
  const board = Array(rows).fill(EMPTY.repeat(columns));
  if (isNative || !fits(model)) return { board, objective: { lines: 1 }, seed: 1 };
  return JSON.parse(JSON.stringify({ ...model, board, items: undefined, hits: undefined }));
}

/** A stage also has colors for placed and worn blocks. @param {Level} level @param {string[]} inPack */
function colors(level, inPack) {
  const letters = inPack.filter((name) => /^[a-z]$/i.test(name));
  return [...(letters.length > 0 ? letters : USUAL_COLORS), ...lettersIn(level)];
}

/** @param {Editing} editing @returns {Tool[]} */
function tools(editing) {
  const { level, opened, color, chosen, choose } = editing;
  const [item, hits] = [itemInHand(editing), chosen.hits ?? 2];
  const known = [...new Set([...opened.items, ...itemsIn(level), item])];
  return [
    {
      name: "Paint",
      hint: "Press or drag to fill cells.",
      reach: "stroke",
      apply: (own, spot) => paint(own, spot, color),
    },
    {
      name: "Erase",
      hint: "Press or drag to empty cells.",
      reach: "stroke",
      apply: (own, spot) => paint(own, spot, EMPTY),
    },
    {
      name: "Item",
      hint: "Press a cell to put the item on it, or to take it off.",
      reach: "tap",
      apply: (own, spot) => toggle(own, spot, "item", item, color),
      options: [
        textField("Item's name", item, (name) => choose({ item: name })),
        ...known.map((name) => button(name, () => choose({ item: name }), { "aria-pressed": String(name === item) })),
      ],
    },
    {
      name: "Hits",
      hint: "Press a block to make it take so many clears, or one again.",
      reach: "tap",
      apply: (own, spot) => toggle(own, spot, "hits", hits, color),
      options: [numberField("Clears", hits, (number) => choose({ hits: number }), { min: 2 })],
    },
  ];
}

/** @type {Builder} */
export const builder = {
  fits,
  blank,
  colors,
  colorPattern: "[A-Za-z]",
  tools,
  form: (editing) => [goal(editing), batches(editing), laterPieces(editing), size(editing)],
};
