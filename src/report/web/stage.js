// The picture of a position, in the width that its place on the page has.

import { drawSquares } from "./squares.js";
import { count, fill, make, shape } from "./dom.js";
import { inlineIcon, signIcon } from "./icons.js";
import { isDense, layOut } from "./layout.js";
import { addMotion } from "./motion.js";
import { fillOf } from "./paint.js";
import { drawVessel } from "./vessel.js";

/** @import {Box} from "./layout.js" */
/** @import {Area, Cell, Countdown, Stage} from "./recording.js" */
/**
 * @typedef {object} Picture
 * @property {Stage} stage
 * @property {Cell[]} cells
 * @property {Cell[]} [before] The cells before the last move.
 * @property {Countdown[]} [countdowns]
 * @property {Record<string, Area[]>} [marks] By their class in the style sheet.
 */

/** A small level is drawn up to so many times as large. */
const MOST_ZOOM = 1.35;

/** @param {Stage} stage @param {number} panel @returns {Area} */
export const wholePanel = ({ panels }, panel) => ({
  panel,
  top: 0,
  left: 0,
  rows: panels[panel].rows,
  columns: panels[panel].columns,
});

/** The index of a panel's first cell. @param {Stage} stage @param {number} panel */
export const firstCell = ({ panels }, panel) =>
  panels.slice(0, panel).reduce((sum, { rows, columns }) => sum + rows * columns, 0);

/** What the signs in a picture mean. @param {Stage} stage @param {Cell[]} cells @param {string[]} more */
export function legend(stage, cells, more = []) {
  const signs = [
    cells.some((cell) => cell.isHidden) && "? = hidden from the player",
    cells.some((cell) => cell.isClosed) && stage.panels[0]?.frame !== "vessel" && "╳ = closed",
    ...more,
  ];
  return [
    ...stage.items.map(({ icon, name }) => make("span", {}, inlineIcon(icon), name)),
    ...[...signs, ...stage.notes].map((text) => text && make("span", {}, text)),
  ];
}

/** @param {Countdown} countdown */
function bomb({ color, moves }) {
  const words =
    moves > 0 ? `${count(moves, "move")} left for ${color?.name ?? "a missing color"}` : "A bomb has gone off";
  return make(
    "span",
    { class: moves > 1 ? "bomb" : "bomb error", role: "img", "aria-label": words, title: words },
    inlineIcon(signIcon("bomb", color ? fillOf(color) : "gray")),
    make("b", {}, String(moves)),
    color?.name,
  );
}

export class StageView {
  /** @type {?Picture} */
  picture = null;
  /** @type {Box[]} */
  boxes = [];
  /** Marks that outlast a picture. @type {Record<string, Area[]>} */
  #overlays = {};
  #markLayer = shape("g");
  #bombs = make("p", { class: "bombs" });
  #drawnWidth = 0;

  /** @param {string} id @param {string} label */
  constructor(id, label) {
    this.svg = shape("svg", { id, class: "stage", role: "img", "aria-label": label });
    this.element = make("div", { class: "stage-room" }, this.svg, this.#bombs);
    const follow = () => {
      if (this.element.clientWidth !== this.#drawnWidth) this.show(this.picture);
    };
    // A change of size from within the observer would call it again at once.
    new ResizeObserver(() => requestAnimationFrame(follow)).observe(this.element);
  }

  /** @param {?Picture} picture @param {boolean} isMove Whether it follows from the one that is shown by one move. */
  show(picture, isMove = false) {
    this.picture = picture;
    this.#drawnWidth = this.element.clientWidth;
    fill(this.#bombs, ...(picture?.countdowns ?? []).map(bomb));
    if (!picture || picture.stage.panels.length === 0) {
      this.boxes = [];
      return fill(this.svg);
    }
    const { stage } = picture;
    const room = this.#drawnWidth || window.innerWidth;
    const { boxes, width, height } = layOut(stage.panels, room);
    this.boxes = boxes;
    const drawn = stage.panels.map((panel, index) => {
      const [box, first] = [boxes[index], firstCell(stage, index)];
      const [cells, before] = [picture.cells, picture.before ?? picture.cells].map((all) =>
        all.slice(first, first + panel.rows * panel.columns),
      );
      const parts = (panel.frame === "vessel" ? drawVessel : drawSquares)(panel, box, cells);
      const look = `panel ${panel.frame}${isDense(panel) ? " dense" : ""}`;
      const group = shape("g", { class: look, transform: `translate(${box.x} ${box.y})` }, ...parts);
      group
        .querySelectorAll("[data-cell]")
        .forEach((cell, at) =>
          cell.classList.toggle("changed", Boolean(cells[at].color) && cells[at].color !== before[at].color),
        );
      return { panel, box, group, before, cells };
    });
    fill(this.svg, ...drawn.map(({ group }) => group), isMove && addMotion(drawn), this.#markLayer);
    this.svg.classList.toggle("moving", isMove);
    this.svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.svg.setAttribute("width", String(Math.min(room, MOST_ZOOM * width)));
    this.#drawMarks();
  }

  /** @param {string} kind @param {Area[]} areas */
  overlay(kind, areas) {
    this.#overlays[kind] = areas;
    this.#drawMarks();
  }

  #drawMarks() {
    const kinds = Object.entries({ ...this.picture?.marks, ...this.#overlays });
    fill(this.#markLayer, ...kinds.flatMap(([kind, areas]) => areas.map((area) => this.#outline(kind, area))));
  }

  /** @param {string} kind @param {Area} area */
  #outline(kind, { panel, top, left, rows, columns }) {
    const box = this.boxes[panel];
    if (!box) return null;
    const [x, y] = [box.x + left * box.cellWidth, box.y + top * box.cellHeight];
    const [width, height] = [columns * box.cellWidth, rows * box.cellHeight];
    // An outline alone is hard to see on a red cell.
    const badge =
      kind === "fault"
        ? [shape("circle", { cx: x + width - 4, cy: y + 4, r: 8 }), shape("text", { x: x + width - 4, y: y + 9 }, "!")]
        : [];
    return shape("g", { class: "mark" }, shape("rect", { class: kind, x, y, width, height, rx: 4 }), ...badge);
  }
}
