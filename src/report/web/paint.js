// What the cells of every kind of panel share.

import { shape } from "./dom.js";
import { drawIcon } from "./icons.js";

/** @import {Attributes, Child} from "./dom.js" */
/** @import {Box} from "./layout.js" */
/** @import {Cell, Color, Panel} from "./recording.js" */

/** The luminance at which black and white have the same contrast, by the WCAG's formula. */
const EVEN_LUMINANCE = 0.179;

/** Whichever reads better on a color. @param {number[]} rgb */
export function inkOn(rgb) {
  const linear = (/** @type {number} */ part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
  const [red, green, blue] = rgb.map((channel) => linear(channel / 255));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > EVEN_LUMINANCE ? "#000" : "#fff";
}

/** @param {Color} color */
export const fillOf = ({ rgb }) => `rgb(${rgb})`;

/**
 * Each cell has its color's name on it, for those who can't tell the colors apart.
 * @param {Panel} panel
 * @param {Box} box
 * @param {Cell[]} cells
 * @param {Attributes} outline Of a cell's rectangle.
 * @param {(cell: Cell) => Child[]} trim What is drawn over it.
 */
export function drawCells(panel, { cellWidth, cellHeight }, cells, outline, trim) {
  return cells.map((cell, index) => {
    const { color, item, isHidden } = cell;
    const [row, column] = [Math.floor(index / panel.columns), index % panel.columns];
    const paint = shape("rect", {
      ...outline,
      class: color ? "painted" : isHidden ? "unseen" : `vacant-${panel.frame}`,
      fill: color && fillOf(color),
      "fill-opacity": color && isHidden && 0.4,
    });
    // "#" only means that the cell is filled, which the paint shows.
    const name = (color && color.name !== "#" ? color.name : "") + (isHidden ? "?" : "");
    const place = item
      ? { class: "cornered", x: 0.8 * cellWidth, y: 0.9 * cellHeight }
      : { x: cellWidth / 2, y: cellHeight / 2 + 4 };
    const ink = color && !isHidden ? inkOn(color.rgb) : "currentColor";
    return shape(
      "g",
      { transform: `translate(${column * cellWidth} ${row * cellHeight})`, "data-cell": `${row},${column}` },
      paint,
      ...trim(cell),
      item && drawIcon(item.icon, cellWidth / 2, cellHeight / 2, 0.62 * cellHeight),
      shape("text", { ...place, fill: ink }, name),
    );
  });
}
