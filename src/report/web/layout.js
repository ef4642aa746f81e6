// Where each panel of a stage goes, in the width that there is.

/** @import {Panel} from "./recording.js" */
/** @typedef {{x: number, y: number, cellWidth: number, cellHeight: number}} Box The top left of a panel's cells. */

const GAP = 22;
/** Below a panel, for its label and its note. */
const FOOT = 38;
/** Above a panel, and left of a grid for its numbers. */
const HEAD = 24;
const MARGIN = 22;
/** A vessel with more layers has thinner ones. */
const MOST_THICK_LAYERS = 6;
const PHONE = 480;
/** A grid with a longer side gets scaled down, so it has larger lettering and fewer numbers. */
const LONGEST_ROOMY_SIDE = 12;

/** @param {Panel} panel */
export const isDense = (panel) => panel.frame === "grid" && Math.max(panel.columns, panel.rows) > LONGEST_ROOMY_SIDE;

/** @param {Panel} panel @param {number} room @param {number} tallest The most rows of any panel. */
function measure(panel, room, tallest) {
  const isVessel = panel.frame === "vessel";
  const side = { bare: 20, grid: 38, vessel: tallest > MOST_THICK_LAYERS ? 24 : 33 }[panel.frame] ?? 0;
  const cellWidth = isVessel ? (room < PHONE ? 36 : 44) : side;
  const indent = panel.frame === "grid" ? MARGIN * (isDense(panel) ? 2 : 1) : GAP / 2 - (room < PHONE ? 5 : 0);
  const [head, foot] = isVessel ? [HEAD, FOOT] : [GAP / 2, panel.frame === "grid" ? FOOT : 0];
  const [width, height] = [2 * indent + panel.columns * cellWidth, head + panel.rows * side + foot];
  return { cellWidth, cellHeight: side, indent, head, width, height, isAlone: panel.frame === "grid" };
}

/** @typedef {ReturnType<typeof measure>} Size */

/** The indexes of each line's panels. @param {Size[]} sizes @param {number} room */
function wrap(sizes, room) {
  /** @type {number[][]} */
  const lines = [];
  let used = Infinity;
  sizes.forEach(({ width, isAlone }, index) => {
    if (used + width > room) {
      lines.push([]);
      used = 0;
    }
    lines[lines.length - 1].push(index);
    used += isAlone ? Infinity : width;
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
  const lines = wrap(sizes, narrowest);
  const widths = lines.map((line) => line.reduce((sum, index) => sum + sizes[index].width, 0));
  for (const [number, line] of lines.entries()) {
    floor += Math.max(...line.map((index) => sizes[index].height));
    let x = (Math.max(...widths) - widths[number]) / 2;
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
  const tallest = Math.max(...panels.map((panel) => panel.rows));
  const sizes = panels.map((panel) => measure(panel, room, tallest));
  const corners = panels[0]?.spot ? placeAsDesigned(panels, sizes) : flow(sizes, room);
  /** @type {Box[]} */
  const boxes = sizes.map(({ cellWidth, cellHeight, indent, head }, index) => {
    return { x: corners[index].x + indent, y: corners[index].y + head, cellWidth, cellHeight };
  });
  return {
    boxes,
    width: Math.max(0, ...sizes.map((size, index) => corners[index].x + size.width)),
    height: Math.max(0, ...sizes.map((size, index) => corners[index].y + size.height)),
  };
}
