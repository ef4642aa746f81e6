// Changes to the board of a level in the native form.

import { assign } from "../../../editor/page/controls.js";

/** @import {Level} from "../../../editor/page/api.js" */
/** @import {Spot} from "../../../editor/page/cursor.js" */
/** @typedef {{row: number, col: number, item?: string, hits?: number}} Placed */

export const EMPTY = ".";

/** @param {Level} level @returns {string[][]} */
const cellsOf = (level) => level.board.map((/** @type {string} */ row) => [...row.trim()]);

/** @param {Level} level */
export const sizeOf = (level) => ({
  rows: level.board.length,
  columns: Math.max(0, ...cellsOf(level).map((row) => row.length)),
});

/** @param {Level} level */
export const lettersIn = (level) => [...new Set(cellsOf(level).flat())].filter((letter) => letter !== EMPTY);

/** @param {Level} level @param {Spot} spot */
const letterAt = (level, { row, column }) => cellsOf(level)[row]?.[column] ?? EMPTY;

/** @param {Placed} placed @param {{row: number, column: number}} spot */
export const isAt = (placed, spot) => Number(placed.row) === spot.row && Number(placed.col) === spot.column;

/** An empty list stays only where it was one. @param {Level} level @param {"items" | "hits"} key @param {(list: Placed[]) => Placed[]} alter */
function alterList(level, key, alter) {
  const [old, list] = [level[key] ?? [], alter(level[key] ?? [])];
  if (old.length + list.length > 0) assign(level, key, list.length > 0 ? list : undefined);
}

/** Emptying a cell takes its item and its hits with it. @param {Level} level @param {Spot} spot @param {string} letter */
export function paint(level, spot, letter) {
  const row = cellsOf(level)[spot.row];
  if (!row) return;
  while (row.length < spot.column) row.push(EMPTY);
  row[spot.column] = letter;
  level.board[spot.row] = row.join("");
  if (letter !== EMPTY) return;
  for (const key of /** @type {const} */ (["items", "hits"]))
    alterList(level, key, (list) => list.filter((it) => !isAt(it, spot)));
}

/**
 * Gives a cell an item or hits, or takes away the same. Only a block takes hits, so one is put there first.
 * @param {Level} level
 * @param {Spot} spot
 * @param {"item" | "hits"} key
 * @param {string | number} value
 * @param {string} letter
 */
export function toggle(level, spot, key, value, letter) {
  if (key === "hits" && letterAt(level, spot) === EMPTY) paint(level, spot, letter);
  alterList(level, key === "item" ? "items" : "hits", (list) => {
    const has = list.some((it) => isAt(it, spot) && String(it[key]) === String(value));
    return [
      ...list.filter((it) => !isAt(it, spot)),
      ...(has ? [] : [{ [key]: value, row: spot.row, col: spot.column }]),
    ];
  });
}

/** It grows and shrinks at the bottom and on the right. @param {Level} level @param {{rows: number, columns: number}} size */
export function resize(level, { rows, columns }) {
  const cells = cellsOf(level);
  level.board = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => cells[row]?.[column] ?? EMPTY).join(""),
  );
  for (const key of /** @type {const} */ (["items", "hits"]))
    alterList(level, key, (list) => list.filter((it) => it.row < rows && it.col < columns));
}
