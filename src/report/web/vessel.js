// Draws a panel that is a vessel: its glass, its liquid, and what closes it.

import { shape } from "./dom.js";
import { drawIcon, signIcon } from "./icons.js";
import { drawCells, fillOf } from "./paint.js";

/** @import {Box} from "./layout.js" */
/** @import {Cell, Panel} from "./recording.js" */

/** Above the highest layer. */
export const NECK = 10;
const ROUNDING = 18;
const GRAY = "#8b93a7";

/** @param {number} right @param {number} bottom */
const glassOutline = (right, bottom) =>
  `M-2 ${-NECK}V${bottom + 2 - ROUNDING}q0 ${ROUNDING} ${ROUNDING} ${ROUNDING}H${right + 2 - ROUNDING}q${ROUNDING} 0 ${ROUNDING} ${-ROUNDING}V${-NECK}`;

/** Drawn aside, so that a designer sees the layers behind it. @param {number} right @param {number} bottom @param {string} fill */
function curtain(right, bottom, fill) {
  const [top, middle] = [-NECK - 4, right / 2];
  const half = (/** @type {number} */ edge, /** @type {number} */ inward) =>
    `M${edge} ${top}H${middle}Q${edge + 8 * inward} 4 ${edge + 8 * inward} ${0.6 * bottom}L${edge + 11 * inward} ${bottom + 3}H${edge}Z`;
  return [
    shape("path", { class: "closed", d: half(-6, 1) + half(right + 6, -1), fill }),
    drawIcon(signIcon("lock", "#fff"), middle, top + 2, 16),
  ];
}

/** @param {Panel} panel @param {Box} box @param {Cell[]} cells */
export function drawVessel(panel, box, cells) {
  const [right, bottom] = [panel.columns * box.cellWidth, panel.rows * box.cellHeight];
  const d = glassOutline(right, bottom);
  const layers = drawCells(panel, box, cells, { width: box.cellWidth, height: box.cellHeight }, () => []);
  layers.at(-1)?.classList.add("floor");
  const fill = panel.color ? fillOf(panel.color) : GRAY;
  const isClosed = cells.some((cell) => cell.isClosed);
  const isLocked = panel.note === "locked";
  // The color of a vessel that opens is its curtain's, and goes with that.
  const isTinted = panel.color && panel.note !== "opens";
  const note = panel.note === "opens" && !isClosed ? "" : [panel.note, panel.color?.name].filter(Boolean).join(": ");
  return [
    shape("path", { class: "glass", d }),
    ...layers,
    shape("path", { class: "shine", d: `M6 0V${Math.max(0, bottom - ROUNDING)}` }),
    shape("path", {
      class: isLocked || panel.note === "helper" ? "wall spare" : "wall",
      d: `${d}M-5 ${-NECK}H${right + 5}`,
    }),
    isTinted && shape("path", { class: "tint", d, stroke: fill }),
    isTinted && drawIcon(signIcon("drop", fill), right / 2, -NECK - 2, 18),
    isLocked && drawIcon(signIcon("lock", GRAY), right / 2, bottom / 2, 22),
    ...(isClosed ? curtain(right, bottom, fill) : []),
    shape("text", { class: "label", x: right / 2, y: bottom + 20 }, panel.label),
    shape("text", { class: "label-note", x: right / 2, y: bottom + 33 }, note),
  ];
}
