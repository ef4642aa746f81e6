// Shows the pieces of the batches and of the catalog, and draws the chosen one.

import { flagField, row } from "../../../editor/page/controls.js";
import { isAt } from "../../../editor/page/grid.js";
import { thumb } from "../../../editor/page/thumb.js";
import { isSame } from "../../../editor/page/values.js";
import { button, make } from "../../../report/web/dom.js";

/** @import {Level} from "../../../editor/page/api.js" */
/** @import {Editing} from "../../../editor/page/build.js" */
/** @import {Placed} from "../../../editor/page/grid.js" */
/** @typedef {string | {shape: string, items?: Placed[]}} Piece */
/** @typedef {{row: number, column: number, item?: string}} Square */
/** @typedef {{batch?: number, index: number}} Address With no batch, it is in the catalog. */

const LEAST_SIDE = 5;

/** @param {Level} level @param {Address} address @returns {Piece[]} */
const listAt = (level, { batch }) => (batch === undefined ? level.catalog : level.batches?.[batch]) ?? [];

/** @param {Piece} piece @returns {Square[]} */
function squaresOf(piece) {
  const { shape: rows, items } = typeof piece === "string" ? { shape: piece, items: [] } : piece;
  const marked = rows
    .split("/")
    .flatMap((text, row) => [...text].flatMap((mark, column) => (mark === "." ? [] : [{ row, column }])));
  return marked.map((square) => ({ ...square, item: items?.find((it) => isAt(it, square))?.item }));
}

/** @param {Square[]} squares @param {"row" | "column"} axis */
const extent = (squares, axis) => Math.max(0, ...squares.map((square) => square[axis])) + 1;

/** @param {Square[]} squares They touch the top and the left. @returns {Piece} */
function pieceOf(squares) {
  const rows = Array.from({ length: extent(squares, "row") }, () => Array(extent(squares, "column")).fill("."));
  for (const { row, column } of squares) rows[row][column] = "#";
  const text = rows.map((marks) => marks.join("")).join("/");
  const items = squares.flatMap(({ row, column, item }) => (item === undefined ? [] : [{ item, row, col: column }]));
  return items.length > 0 ? { shape: text, items } : text;
}

/** @param {Square[]} squares @param {number} down @param {number} right */
const shifted = (squares, down, right) =>
  squares.map((it) => ({ ...it, row: it.row + down, column: it.column + right }));

/** @param {Editing} editing @param {Address} address */
export function pieceButton({ level, chosen, choose }, address) {
  const squares = squaresOf(listAt(level, address)[address.index]);
  const isChosen = isSame(chosen.piece, address);
  const name = `${address.batch === undefined ? "Catalog" : `Batch ${address.batch + 1}`}, piece ${address.index + 1}`;
  return thumb(squares, name, isChosen, () => choose({ piece: isChosen ? null : address, corner: [0, 0] }));
}

/** The grid for the chosen piece, if that is in this batch or the catalog. @param {Editing} editing @param {number | undefined} batch @param {string} item */
export function drawing({ level, chosen, change, choose }, batch, item) {
  /** @type {?Address} */
  const address = chosen.piece;
  const piece = address && address.batch === batch ? listAt(level, address)[address.index] : undefined;
  if (!address || piece === undefined) return null;
  // A piece is stored from its own corner, and stays where it was drawn.
  const squares = shifted(squaresOf(piece), chosen.corner[0], chosen.corner[1]);
  /** @param {Square[]} wanted */
  const put = (wanted) => {
    if (wanted.length === 0) return;
    const [top, left] = [Math.min(...wanted.map((it) => it.row)), Math.min(...wanted.map((it) => it.column))];
    choose({ corner: [top, left] });
    change((own) => (listAt(own, address)[address.index] = pieceOf(shifted(wanted, -top, -left))));
  };
  /** @param {number} row @param {number} column */
  const pixel = (row, column) => {
    const own = squares.find((it) => it.row === row && it.column === column);
    const others = squares.filter((it) => it !== own);
    const withItem = () => [...others, { row, column, item: own?.item === item ? undefined : item }];
    const press = () => put(chosen.putsItems ? withItem() : own ? others : [...others, { row, column }]);
    const attributes = {
      class: "pixel",
      "aria-label": `Row ${row}, column ${column}`,
      "aria-pressed": String(Boolean(own)),
    };
    return button(own?.item === undefined ? "" : String(own.item).slice(0, 3), press, attributes);
  };
  const side = Math.min(12, Math.max(LEAST_SIDE, extent(squares, "row"), extent(squares, "column")));
  const grid = make(
    "span",
    { class: "pixels" },
    ...Array.from({ length: side * side }, (_, at) => pixel(Math.floor(at / side), at % side)),
  );
  grid.style.gridTemplateColumns = `repeat(${side}, auto)`;
  const turned = () => put(squares.map((it) => ({ ...it, row: it.column, column: side - 1 - it.row })));
  return row(
    grid,
    button("Turn", turned),
    flagField(`Put ${item} on it`, chosen.putsItems, (putsItems) => choose({ putsItems })),
  );
}
