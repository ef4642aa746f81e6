// A button that shows a small shape.

import { button, shape } from "../../report/web/dom.js";

const LEAST_SIDE = 5;

/** @param {{row: number, column: number, item?: string}[]} squares @param {string} name @param {boolean} isChosen @param {() => void} press */
export function thumb(squares, name, isChosen, press) {
  const [rows, columns] = [squares.map((it) => it.row), squares.map((it) => it.column)];
  const side = Math.max(LEAST_SIDE, ...[rows, columns].map((all) => Math.max(...all) - Math.min(...all) + 1));
  const corner = (/** @type {number[]} */ all) => (Math.max(...all) + Math.min(...all) + 1 - side) / 2 || 0;
  const cells = squares.flatMap(({ row, column, item }) => [
    shape("rect", { x: column, y: row, width: 0.9, height: 0.9 }),
    item !== undefined && shape("circle", { cx: column + 0.45, cy: row + 0.45, r: 0.25 }),
  ]);
  const picture = shape("svg", { viewBox: `${corner(columns)} ${corner(rows)} ${side} ${side}` }, ...cells);
  return button(picture, press, { class: "thumb", title: name, "aria-label": name, "aria-pressed": String(isChosen) });
}
