// Where each panel of a stage goes, in the width that there is.

/** @import {Panel} from "./recording.js" */
/** @typedef {{x: number, y: number, cellWidth: number, cellHeight: number}} Box The top left of a panel's cells. */

const GAP = 14;
/** Below a panel, for its label and its note. */
const FOOT = 38;
/** Above a panel, and left of a grid for its numbers. */
const HEAD = 8;
const MARGIN = 18;
const PHONE = 480;
/** A grid with a longer side gets scaled down, so it has larger lettering and fewer numbers. */
const LONGEST_ROOMY_SIDE = 12;

/** @param {Panel} panel */
export const isDense = (panel) => panel.frame === "grid" && Math.max(panel.columns, panel.rows) > LONGEST_ROOMY_SIDE;

/** @param {Panel} panel @param {number} room */
function measure(panel, room) {
  const side = panel.frame === "bare" ? 18 : 32;
  const cellWidth = panel.frame === "vessel" ? (room < PHONE ? 42 : 48) : side;
  const indent = panel.frame === "grid" ? MARGIN * (isDense(panel) ? 2 : 1) : GAP / 2;
  const width = indent + panel.columns * cellWidth + GAP / 2;
  return { cellWidth, cellHeight: side, indent, width, height: HEAD + panel.rows * side + FOOT };
}

/** @typedef {ReturnType<typeof measure>} Size */

/** The indexes of each line's panels. @param {Size[]} sizes @param {number} room */
function wrap(sizes, room) {
  /** @type {number[][]} */
  const lines = [];
  let used = Infinity;
  sizes.forEach(({ width }, index) => {
    if (used + width > room) {
      lines.push([]);
      used = 0;
    }
    lines[lines.length - 1].push(index);
    used += width;
  });
  return lines;
}

/** In as few lines as fit, and those as even as can be. Neighbors stand on one floor. @param {Size[]} sizes @param {number} room */
function flow(sizes, room) {
  const fewest = wrap(sizes, room).length;
  let narrowest = room;
  while (narrowest > GAP && wrap(sizes, narrowest - GAP).length === fewest) narrowest -= GAP;
  const corners = [];
  let floor = 0;
  for (const line of wrap(sizes, narrowest)) {
    floor += Math.max(...line.map((index) => sizes[index].height));
    let x = 0;
    for (const index of line) {
      corners.push({ x, y: floor - sizes[index].height });
      x += sizes[index].width;
    }
  }
  return corners;
}

/** @param {Panel[]} panels @param {Size[]} sizes */
function placeAsDesigned(panels, sizes) {
  const pitch = Math.max(...sizes.map((size) => size.width));
  const tallest = Math.max(...panels.map((panel) => panel.rows));
  // `Stage::arrange` leaves four rows under the tallest panel.
  const rowHeight = Math.max(...sizes.map((size) => size.height)) / (tallest + 4);
  return panels.map(({ spot, rows }, index) => {
    const [column, top] = spot ?? [0, 0];
    const shorter = tallest - rows;
    return { x: column * pitch, y: (top - shorter) * rowHeight + shorter * sizes[index].cellHeight };
  });
}

/** @param {Panel[]} panels @param {number} room */
export function layOut(panels, room) {
  const sizes = panels.map((panel) => measure(panel, room));
  const corners = panels[0]?.spot ? placeAsDesigned(panels, sizes) : flow(sizes, room);
  /** @type {Box[]} */
  const boxes = sizes.map(({ cellWidth, cellHeight, indent }, index) => {
    return { x: corners[index].x + indent, y: corners[index].y + HEAD, cellWidth, cellHeight };
  });
  return {
    boxes,
    width: Math.max(0, ...sizes.map((size, index) => corners[index].x + size.width)),
    height: Math.max(0, ...sizes.map((size, index) => corners[index].y + size.height)),
  };
}
