// Shows how a move changed the picture. The style sheet animates what is added here, unless motion is unwanted.

import { shape } from "./dom.js";
import { fillOf } from "./paint.js";
import { NECK } from "./vessel.js";

/** @import {Box} from "./layout.js" */
/** @import {Cell, Panel} from "./recording.js" */
/** @typedef {{panel: Panel, box: Box, group: SVGGElement, before: Cell[], cells: Cell[]}} Drawn */

/** @param {Cell} cell */
const isFilled = (cell) => Boolean(cell.color || cell.isHidden);

/** The indexes of the cells that are filled only in the first. @param {Cell[]} one @param {Cell[]} other */
const filledOnlyIn = (one, other) => [...one.keys()].filter((at) => isFilled(one[at]) && !isFilled(other[at]));

/** What was in a cell, for as long as it takes to go. @param {Drawn} drawn @param {number} at */
function leave({ panel, box, group, before }, at) {
  const { color } = before[at];
  const [x, y] = [(at % panel.columns) * box.cellWidth, Math.floor(at / panel.columns) * box.cellHeight];
  const outline = { x, y, width: box.cellWidth, height: box.cellHeight, rx: 3 };
  group.append(shape("rect", { class: "leaving", ...outline, fill: color && fillOf(color) }));
}

/** The source goes to the target's mouth and tips over. @param {Drawn} source @param {Drawn} target */
function pour(source, target) {
  const gained = filledOnlyIn(target.cells, target.before);
  const { color } = target.cells[gained[0]];
  const mouth = target.box.cellWidth / 2;
  const depth = (Math.max(...gained) + 1) * target.box.cellHeight;
  target.group.append(
    shape("path", {
      class: "stream",
      d: `M${mouth} ${-2 * NECK}V${depth}`,
      pathLength: 1,
      stroke: color && fillOf(color),
    }),
  );

  const isFromLeft = source.box.x <= target.box.x;
  const lip = isFromLeft ? source.box.cellWidth : 0;
  const ways = {
    "--home": `translate(${source.box.x}px, ${source.box.y}px) rotate(0deg) translate(0, 0)`,
    "--tipped": `translate(${target.box.x + mouth}px, ${target.box.y - 2 * NECK}px) rotate(${isFromLeft ? 96 : -96}deg) translate(${-lip}px, ${NECK}px)`,
  };
  // A copy makes the trip, since only what is drawn last passes in front of the other vessels.
  const parts = [...source.group.querySelectorAll(".glass, .painted, .unseen, .leaving, .wall")].map((part) => {
    const copy = /** @type {SVGElement} */ (part.cloneNode());
    const cell = part.closest("[data-cell]");
    if (cell) copy.setAttribute("transform", cell.getAttribute("transform") ?? "");
    if (cell?.matches(".floor")) copy.classList.add("rounded");
    return copy;
  });
  const copy = shape("g", { class: "pouring vessel" }, ...parts);
  for (const [name, value] of Object.entries(ways)) copy.style.setProperty(name, value);
  source.group.classList.add("away");
  return copy;
}

/** Returns what is to be drawn over the panels, if anything. @param {Drawn[]} all */
export function addMotion(all) {
  for (const drawn of all) {
    const { group, before, cells } = drawn;
    const squares = group.querySelectorAll("[data-cell]");
    for (const at of filledOnlyIn(cells, before)) squares[at].classList.add("arriving");
    if (drawn.panel.frame !== "bare") for (const at of filledOnlyIn(before, cells)) leave(drawn, at);
  }
  const vessels = all.filter(({ panel }) => panel.frame === "vessel");
  const source = vessels.find(({ before, cells }) => filledOnlyIn(before, cells).length > 0);
  const target = vessels.find(({ before, cells }) => filledOnlyIn(cells, before).length > 0);
  return source && target && pour(source, target);
}
