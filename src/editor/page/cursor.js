// Turns the mouse, a finger and the keys into cells of a stage.

import { make } from "../../report/web/dom.js";
import { firstCell } from "../../report/web/stage.js";

/** @import {Area} from "../../report/web/recording.js" */
/** @import {StageView} from "../../report/web/stage.js" */
/** @typedef {{panel: number, row: number, column: number}} Spot A row past the last is the panel's label. */
/**
 * @typedef {object} Handlers
 * @property {(spot: Spot) => void} press
 * @property {(spot: Spot) => void} [drag] Into another cell, while pressed.
 * @property {(spot: Spot) => void} [drop] In another cell than that of the press.
 * @property {(spot: ?Spot) => void} [hover]
 */

/** @typedef {{x: number, y: number}} Point In the window. */

const LABEL_HEIGHT = 36;
/** In pixels. No cell is smaller. */
const STRIDE = 3;

/** @param {Spot} spot @returns {Area} */
export const areaOf = ({ panel, row, column }) => ({ panel, top: row, left: column, rows: 1, columns: 1 });

/** @param {?Spot} a @param {?Spot} b */
export const isSameSpot = (a, b) => a?.panel === b?.panel && a?.row === b?.row && a?.column === b?.column;

/** @param {StageView} view @param {Point} point @returns {?Spot} */
function spotAt(view, point) {
  const { x, y } = new DOMPoint(point.x, point.y).matrixTransform(view.svg.getScreenCTM()?.inverse());
  for (const [panel, { rows, columns, label }] of view.picture?.stage.panels.entries() ?? []) {
    const box = view.boxes[panel];
    const [row, column] = [Math.floor((y - box.y) / box.cellHeight), Math.floor((x - box.x) / box.cellWidth)];
    const bottom = box.y + rows * box.cellHeight + (label ? LABEL_HEIGHT : 0);
    if (row >= 0 && y < bottom && column >= 0 && column < columns) return { panel, row: Math.min(row, rows), column };
  }
  return null;
}

/** A quick hand is reported only now and then. @param {Point} from @param {Point} to */
function pointsBetween(from, to) {
  const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / STRIDE);
  const at = (/** @type {number} */ part) => ({
    x: from.x + part * (to.x - from.x),
    y: from.y + part * (to.y - from.y),
  });
  return Array.from({ length: steps }, (_, step) => at((step + 1) / steps));
}

/** Sideways it goes on into the next panel, at the same height above the floor. @param {StageView} view @param {Spot} spot @param {number[]} step */
function stepped(view, spot, [down, right]) {
  const panels = view.picture?.stage.panels ?? [];
  let panel = Math.min(spot.panel, panels.length - 1);
  let [row, column] = [spot.row + down, spot.column + right];
  const next = panel + right;
  if ((column < 0 || column >= panels[panel].columns) && right !== 0 && panels[next]) {
    row += panels[next].rows - panels[panel].rows;
    column = right > 0 ? 0 : Infinity;
    panel = next;
  }
  /** @param {number} value @param {number} count */
  const within = (value, count) => Math.max(0, Math.min(value, count - 1));
  return { panel, row: within(row, panels[panel].rows), column: within(column, panels[panel].columns) };
}

/** For a screen reader. @param {StageView} view @param {Spot} spot */
function spoken({ picture }, { panel, row, column }) {
  if (!picture) return "";
  const { label, rows, columns } = picture.stage.panels[panel];
  const { color, item, isHidden, isClosed } = picture.cells[firstCell(picture.stage, panel) + row * columns + column];
  const place = columns === 1 ? `${rows - row} from the bottom` : `row ${row}, column ${column}`;
  return [label, place, color?.name ?? (!isHidden && "empty"), item?.name, isHidden && "hidden", isClosed && "closed"]
    .filter(Boolean)
    .join(", ");
}

/** @param {StageView} view @param {Handlers} handlers */
function followPointer(view, { press, drag, drop, hover }) {
  /** @type {?{first: Spot, last: Spot, point: Point, hasPressed: boolean}} */
  let held = null;
  const pressOnce = () => {
    if (held && !held.hasPressed) press(held.first);
    if (held) held.hasPressed = true;
  };
  view.svg.addEventListener("pointerdown", (event) => {
    const spot = spotAt(view, event);
    if (!spot || event.button !== 0) return;
    view.svg.setPointerCapture(event.pointerId);
    held = { first: spot, last: spot, point: event, hasPressed: false };
    // A finger may only be starting to scroll.
    if (event.pointerType !== "touch") pressOnce();
  });
  /** @param {?Spot} spot */
  const reach = (spot) => {
    if (!held || !spot || isSameSpot(spot, held.last)) return;
    const isSideways = spot.panel !== held.first.panel || spot.column !== held.first.column;
    if (!held.hasPressed && !isSideways) return;
    pressOnce();
    held.last = spot;
    drag?.(spot);
  };
  view.svg.addEventListener("pointermove", (event) => {
    hover?.(spotAt(view, event));
    if (!held) return;
    const spots = pointsBetween(held.point, event).map((point) => spotAt(view, point));
    held.point = event;
    spots.forEach(reach);
  });
  view.svg.addEventListener("pointerup", () => {
    pressOnce();
    if (held && !isSameSpot(held.first, held.last)) drop?.(held.last);
    held = null;
  });
  view.svg.addEventListener("pointercancel", () => (held = null));
  view.svg.addEventListener("pointerleave", () => hover?.(null));
}

/** @param {StageView} view @param {Handlers} handlers */
function followKeys(view, { press, hover }) {
  const voice = make("span", { class: "spoken", role: "status" });
  view.element.append(voice);
  let cursor = { panel: 0, row: 0, column: 0 };
  /** @param {number[]} step */
  const move = (step) => {
    if (view.boxes.length === 0) return;
    cursor = stepped(view, cursor, step);
    view.overlay("cursor", [areaOf(cursor)]);
    voice.textContent = spoken(view, cursor);
    hover?.(cursor);
  };
  view.svg.addEventListener("focus", () => view.svg.matches(":focus-visible") && move([0, 0]));
  view.svg.addEventListener("blur", () => view.overlay("cursor", []));
  view.svg.addEventListener("keydown", (event) => {
    const isPress = event.key === "Enter" || event.key === " ";
    const step = isPress
      ? [0, 0]
      : { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    move(step);
    if (isPress) press(cursor);
  });
}

/** @param {StageView} view @param {Handlers} handlers */
export function enableCursor(view, handlers) {
  view.svg.tabIndex = 0;
  view.svg.setAttribute("role", "application");
  followPointer(view, handlers);
  followKeys(view, handlers);
}
