// Draws a panel of square cells: a grid, or a piece beside it.

import { shape } from "./dom.js";
import { isDense } from "./layout.js";
import { drawCells } from "./paint.js";

/** @import {Box} from "./layout.js" */
/** @import {Cell, Panel} from "./recording.js" */

const RIM = 5;

/** @param {Panel} panel @param {Box} box */
function gridNumbers(panel, { cellWidth, cellHeight }) {
  const step = isDense(panel) ? 2 : 1;
  const numbers = [];
  for (let row = 0; row < panel.rows; row += step) {
    numbers.push(shape("text", { x: -RIM - 8 * step, y: (row + 0.62) * cellHeight }, String(row)));
  }
  for (let column = 0; column < panel.columns; column += step) {
    const y = panel.rows * cellHeight + RIM + 6 + 8 * step;
    numbers.push(shape("text", { x: (column + 0.5) * cellWidth, y }, String(column)));
  }
  return numbers;
}

/** Light from the top left. @param {number} side */
function bevel(side) {
  const [near, far, edge] = [2, side - 2, side / 8];
  const [inner, outer] = [near + edge, far - edge];
  return [
    shape("path", { class: "lit", d: `M${near} ${far}V${near}H${far}L${outer} ${inner}H${inner}V${outer}Z` }),
    shape("path", { class: "shaded", d: `M${far} ${near}V${far}H${near}L${inner} ${outer}H${outer}V${inner}Z` }),
  ];
}

/** @param {Panel} panel @param {Box} box @param {Cell[]} cells */
export function drawSquares(panel, box, cells) {
  const side = box.cellWidth;
  const [width, height] = [panel.columns * side, panel.rows * side];
  const [near, far] = [side / 4, side - side / 4];
  const cross = `M${near} ${near}L${far} ${far}M${far} ${near}L${near} ${far}`;
  const blocks = drawCells(panel, box, cells, { x: 1, y: 1, width: side - 2, height: side - 2, rx: 3 }, (cell) => [
    ...(cell.color ? bevel(side) : []),
    cell.isClosed && shape("path", { class: "crossed", d: `M1 1H${side - 1}V${side - 1}H1Z${cross}` }),
  ]);
  if (panel.frame === "bare") return [shape("title", {}, panel.label), ...blocks];
  return [
    shape("rect", { class: "table", x: -RIM, y: -RIM, width: width + 2 * RIM, height: height + 2 * RIM, rx: 9 }),
    ...blocks,
    ...gridNumbers(panel, box),
    panel.label !== "" && shape("text", { class: "label", x: width / 2, y: height + 34 }, panel.label),
  ];
}
