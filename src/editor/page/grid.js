// Changes a level whose first field is rows of characters, along with every field that lists cells of those rows.

import { button } from "../../report/web/dom.js";
import { arrows, group, numberField, row } from "./controls.js";
import { control, firstValue } from "./fields.js";
import { assign, isObject, lists, unlessEmpty } from "./values.js";

/** @import {Field, Level, Opened} from "./api.js" */
/** @import {Editing, Tool} from "./build.js" */
/** @typedef {{row: number, column: number}} Place */
/** @typedef {{row: number, col: number} & Record<string, any>} Placed An entry of a field of cells. */

/** As much as a picture shows. The game says what is too large for it. */
const LONGEST_SIDE = 100;

/** @param {Placed} placed @param {Place} place */
export const isAt = (placed, place) => Number(placed.row) === place.row && Number(placed.col) === place.column;

/** The member that says what is on the cell, if there is one. @param {Field} field @returns {Field | undefined} */
export const onCell = (field) =>
  field.type.of[0].of.find((/** @type {Field} */ it) => !["row", "col"].includes(it.name));

/** @param {unknown} rows */
export const areRows = (rows) => Array.isArray(rows) && rows.every((row) => typeof row === "string");

export class Grid {
  /** @param {Level} level It is changed in place. @param {Opened} opened @param {string} empty */
  constructor(level, { fields }, empty) {
    this.level = level;
    this.key = fields[0].name;
    this.empty = empty;
    /** A value that isn't such a list is left alone. */
    this.fields = fields.filter(({ scope, name }) => scope === "cell" && lists(level[name], isObject));
  }

  /** @returns {string[][]} */
  get cells() {
    return this.level[this.key].map((/** @type {string} */ row) => [...(this.empty === " " ? row : row.trim())]);
  }

  get size() {
    return { rows: this.cells.length, columns: Math.max(0, ...this.cells.map((row) => row.length)) };
  }

  /** An empty list stays only where it was one. @param {Field} field @param {(list: Placed[]) => Placed[]} alter */
  alter({ name, is_required }, alter) {
    const [old, list] = [this.level[name] ?? [], alter(this.level[name] ?? [])];
    if (old.length + list.length > 0) assign(this.level, name, is_required ? list : unlessEmpty(list));
  }

  /** @param {Place} place @param {string} mark */
  paint({ row, column }, mark) {
    const marks = this.cells[row];
    if (!marks || (marks[column] ?? this.empty) === mark) return;
    while (marks.length < column) marks.push(this.empty);
    marks[column] = mark;
    this.level[this.key][row] = marks.join("");
  }

  /** Takes a cell out of these fields. @param {Place} place */
  unlist(place, fields = this.fields) {
    for (const field of fields) this.alter(field, (list) => list.filter((it) => !isAt(it, place)));
  }

  /** @param {Place} place */
  erase(place) {
    this.paint(place, this.empty);
    this.unlist(place);
  }

  /** Gives it a size, and moves all that is on it. What then lies outside is gone. @param {{rows: number, columns: number}} size */
  reshape({ rows, columns }, down = 0, right = 0) {
    const { cells } = this;
    this.level[this.key] = Array.from({ length: rows }, (_, row) =>
      Array.from({ length: columns }, (_, column) => cells[row - down]?.[column - right] ?? this.empty).join(""),
    );
    const moved = (/** @type {Placed} */ it) => ({ ...it, row: Number(it.row) + down, col: Number(it.col) + right });
    const isInside = (/** @type {Placed} */ it) => it.row >= 0 && it.col >= 0 && it.row < rows && it.col < columns;
    for (const field of this.fields) this.alter(field, (list) => list.map(moved).filter(isInside));
  }

  clear(size = this.size) {
    this.reshape({ rows: 0, columns: 0 });
    this.reshape(size);
  }
}

/** It grows and shrinks at the bottom and on the right. @param {Editing} editing @param {string} empty */
export function sizeForm({ level, opened, change }, empty) {
  const { size } = new Grid(level, opened, empty);
  /** @param {Parameters<Grid["reshape"]>} shape */
  const reshape = (...shape) => change((own) => new Grid(own, opened, empty).reshape(...shape));
  const limits = { min: 1, max: LONGEST_SIDE, required: true };
  return group(
    "Size",
    numberField("Rows", size.rows, (rows = 1) => reshape({ ...size, rows }), limits),
    numberField("Columns", size.columns, (columns = 1) => reshape({ ...size, columns }), limits),
    row("Move everything", ...arrows("everything", (down, right) => reshape(size, down, right))),
  );
}

/**
 * Paint, Erase, and a tool for each field of cells that has a label.
 * @param {Editing} editing
 * @param {string} empty
 * @param {string[]} names To offer, for a field that puts something with a name on a cell.
 * @param {(grid: Grid, place: Place, field?: Field) => void} prepare Runs before a cell is painted, or put in a field.
 * @returns {Tool[]}
 */
export function gridTools(editing, empty, names = [], prepare = () => {}) {
  const { level, opened, color, chosen, choose } = editing;
  /** @param {string} name @param {string} hint @param {(grid: Grid, place: Place) => void} apply @returns {Tool} */
  const tool = (name, hint, apply) => ({
    name,
    hint,
    reach: "stroke",
    apply: (own, spot) => apply(new Grid(own, opened, empty), spot),
  });

  /** @param {Field} field */
  function toolFor(field) {
    const member = onCell(field);
    const offered = member?.type.kind === "name" ? names : [];
    let value = member && (chosen[member.name] ?? offered[0] ?? firstValue(editing, member.type));
    // To put the default on a cell would change nothing.
    if (member && !(member.name in chosen) && typeof value === "number" && value === member.default) value++;
    const toggle = (/** @type {Grid} */ grid, /** @type {Place} */ place) => {
      const isThere = (/** @type {Placed} */ it) =>
        isAt(it, place) && (!member || String(it[member.name]) === String(value));
      const wasThere = grid.level[field.name]?.some(isThere);
      grid.unlist(place, [field]);
      if (wasThere) return;
      prepare(grid, place, field);
      grid.alter(field, (list) => [
        ...list,
        { ...(member && { [member.name]: value }), row: place.row, col: place.column },
      ]);
    };
    const own = tool(String(field.label), `${field.about} Press a cell to put one there, or to take it off.`, toggle);
    if (!member) return own;
    const set = (/** @type {unknown} */ wanted) => choose({ [member.name]: wanted });
    const slot = { label: member.label ?? member.name, value, required: true, set };
    const buttons = offered.map((name) => button(name, () => set(name), { "aria-pressed": String(name === value) }));
    const mayHavePlace = Object.entries(opened.mapped).some((entry) => entry.join().includes(member.name));
    return { ...own, mayHavePlace, options: [control(editing, member.type, slot), ...buttons] };
  }

  const paint = (/** @type {Grid} */ grid, /** @type {Place} */ place) => {
    prepare(grid, place);
    grid.paint(place, color);
  };
  return [
    {
      ...tool("Paint", `Press or drag to fill cells. ${opened.tiles.length > 0 ? opened.fields[0].about : ""}`, paint),
      mayHavePlace: true,
    },
    tool("Erase", "Press or drag to empty cells.", (grid, place) => grid.erase(place)),
    ...new Grid(level, opened, empty).fields.filter((field) => field.label !== null).map(toolFor),
  ];
}
