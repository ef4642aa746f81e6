// Draws one panel of a stage.

import { shape } from "./dom.js";
import { isDense } from "./layout.js";

/** @import {Box} from "./layout.js" */
/** @import {Cell, Panel} from "./recording.js" */

/** Whichever reads better on a color. @param {number[]} rgb */
export const inkOn = ([red, green, blue]) => (299 * red + 587 * green + 114 * blue > 135_000 ? "#000" : "#fff");

/** @param {Cell} cell @param {Panel} panel @param {Box} box @param {boolean} isChanged */
function drawCell({ color, item, isHidden, isClosed }, panel, { cellWidth, cellHeight }, isChanged) {
  const paint = shape("rect", { x: 1, y: 1, width: cellWidth - 2, height: cellHeight - 2, rx: 3 });
  paint.classList.add(color ? "painted" : isHidden ? "unseen" : `vacant-${panel.frame}`);
  paint.classList.toggle("changed", Boolean(color) && isChanged);
  if (color) {
    paint.setAttribute("fill", `rgb(${color.rgb})`);
    if (isHidden) paint.setAttribute("fill-opacity", ".45");
  }
  const ink = color && !isHidden ? inkOn(color.rgb) : "currentColor";
  // "#" only means that the cell is filled, which the paint shows.
  const name = color && color.name !== "#" ? color.name : "";
  const text = name + (isHidden ? "?" : "") + (item?.sign ?? "");
  const [x, y] = [cellWidth / 2, cellHeight / 2];
  // A vessel is closed as a whole, by its outline.
  const isCrossed = isClosed && panel.frame !== "vessel";
  const [right, bottom] = [cellWidth - 2, cellHeight - 2];
  return [
    paint,
    isCrossed &&
      shape("path", { class: "crossed", d: `M2 2H${right}V${bottom}H2ZL${right} ${bottom}M${right} 2L2 ${bottom}` }),
    item && shape("circle", { cx: x, cy: y, r: y * 0.8, fill: "none", stroke: ink, "stroke-width": 1.5 }),
    shape("text", { x, y: y + 4, fill: ink, "font-weight": item ? 700 : undefined }, text),
  ];
}

/** @param {Panel} panel @param {Box} box */
function gridNumbers(panel, { cellWidth, cellHeight }) {
  const step = isDense(panel) ? 2 : 1;
  const numbers = [];
  for (let row = 0; row < panel.rows; row += step) {
    numbers.push(shape("text", { x: -9 * step, y: (row + 0.65) * cellHeight }, String(row)));
  }
  for (let column = 0; column < panel.columns; column += step) {
    numbers.push(
      shape("text", { x: (column + 0.5) * cellWidth, y: panel.rows * cellHeight + 7 + 7 * step }, String(column)),
    );
  }
  return numbers;
}

/**
 * @param {Panel} panel
 * @param {Box} box
 * @param {Cell[]} cells Its own.
 * @param {boolean[]} changes Which of them the last move has changed.
 */
export function drawPanel(panel, box, cells, changes) {
  const right = panel.columns * box.cellWidth;
  const bottom = panel.rows * box.cellHeight;
  const group = shape("g", {
    class: isDense(panel) ? "panel dense" : "panel",
    transform: `translate(${box.x} ${box.y})`,
  });
  cells.forEach((cell, index) => {
    const [row, column] = [Math.floor(index / panel.columns), index % panel.columns];
    const transform = `translate(${column * box.cellWidth} ${row * box.cellHeight})`;
    group.append(
      shape("g", { transform, "data-cell": `${row},${column}` }, ...drawCell(cell, panel, box, changes[index])),
    );
  });
  if (panel.frame === "vessel") {
    const outline = `M-2 -3V${bottom + 2}H${right + 2}V-3`;
    const isClosed = cells.some((cell) => cell.isClosed);
    group.append(shape("path", isClosed ? { class: "wall closed", d: `${outline}Z` } : { class: "wall", d: outline }));
  }
  if (panel.frame === "grid") group.append(...gridNumbers(panel, box));
  group.append(shape("text", { class: "label", x: right / 2, y: bottom + 19 }, panel.label));
  group.append(shape("text", { x: right / 2, y: bottom + 32 }, panel.note ?? ""));
  return group;
}
