// The picture of a position, in the width that its place on the page has.

import { fill, make, shape } from "./dom.js";
import { layOut } from "./layout.js";
import { drawPanel } from "./panel.js";

/** @import {Box} from "./layout.js" */
/** @import {Area, Cell, Stage} from "./recording.js" */
/**
 * @typedef {object} Picture
 * @property {Stage} stage
 * @property {Cell[]} cells
 * @property {Cell[]} [before] The cells before the last move.
 * @property {Record<string, Area[]>} [marks] By their class in the style sheet.
 */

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

/** What the signs in a picture mean, a line each. @param {Stage} stage @param {Cell[]} cells */
export function legend(stage, cells) {
  const signs = stage.items.map(({ sign, name }) => `${sign} = ${name}`);
  if (cells.some((cell) => cell.isHidden)) signs.push("? = hidden from the player");
  const closed = stage.panels[0]?.frame === "vessel" ? "a heavy outline" : "╳";
  if (cells.some((cell) => cell.isClosed)) signs.push(`${closed} = closed`);
  return [signs.join(", "), ...stage.notes].filter(Boolean);
}

export class StageView {
  /** @type {?Picture} */
  picture = null;
  /** @type {Box[]} */
  boxes = [];
  /** Marks that outlast a picture. @type {Record<string, Area[]>} */
  #overlays = {};
  #markLayer = shape("g");
  #drawnWidth = 0;

  /** @param {string} id @param {string} label */
  constructor(id, label) {
    this.svg = shape("svg", { id, class: "stage", role: "img", "aria-label": label });
    this.element = make("div", { class: "stage-room" }, this.svg);
    const follow = () => {
      if (this.element.clientWidth !== this.#drawnWidth) this.show(this.picture);
    };
    // A change of size from within the observer would call it again at once.
    new ResizeObserver(() => requestAnimationFrame(follow)).observe(this.element);
  }

  /** @param {?Picture} picture */
  show(picture) {
    this.picture = picture;
    this.#drawnWidth = this.element.clientWidth;
    if (!picture || picture.stage.panels.length === 0) {
      this.boxes = [];
      return fill(this.svg);
    }
    const { stage, cells, before = cells } = picture;
    const { boxes, width, height } = layOut(stage.panels, this.#drawnWidth || window.innerWidth);
    this.boxes = boxes;
    const panels = stage.panels.map((panel, index) => {
      const first = firstCell(stage, index);
      const own = cells.slice(first, first + panel.rows * panel.columns);
      return drawPanel(
        panel,
        boxes[index],
        own,
        own.map((cell, at) => cell !== before[first + at]),
      );
    });
    fill(this.svg, ...panels, this.#markLayer);
    this.svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.svg.setAttribute("width", String(width));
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
