// The builders that need no script of the game's own.

import { group } from "./controls.js";
import { partControls, rules } from "./fields.js";
import { Grid, areRows, gridTools, sizeForm } from "./grid.js";
import { assign, isObject } from "./values.js";

/** @import {Builder, Editing} from "./build.js" */

const EMPTY = " ";
const USUAL_SIZE = { rows: 7, columns: 7 };

/** A box for each entry of the first field, if those have labelled fields. @param {Editing} editing */
function parts(editing) {
  const { name } = editing.opened.fields[0];
  return [editing.level[name]].flat().map((part, index) => {
    /** @param {string} key @param {unknown} value */
    const set = (key, value) => editing.change((own) => assign(own[name][index], key, value));
    const controls = isObject(part) ? partControls(editing, part, set) : [];
    return controls.length > 0 && group(`Entry ${index + 1} of ${name}`, ...controls);
  });
}

/** Only the form. It takes any level. @type {Builder} */
export const plain = {
  fits: () => true,
  blank: (model) => model,
  colors: () => [],
  colorsUsed: () => [],
  tools: () => [],
  form: (editing) => [...parts(editing), rules(editing)],
};

/** For a game whose first field is rows of its tiles. @type {Builder} */
export const tiled = {
  ...plain,
  fits(level, { fields, tiles }) {
    const rows = level[fields[0].name];
    if (tiles.length === 0 || !areRows(rows)) return false;
    const marks = rows.join("").trim();
    return marks === "" || tiles.some((tile) => marks.includes(tile));
  },
  blank(level, opened) {
    const { name, type } = opened.fields[0];
    const isDeclared = opened.tiles.length > 0 && type.kind === "list" && type.of[0].kind === "text";
    if (tiled.fits(level, opened)) new Grid(level, opened, EMPTY).clear();
    else if (isDeclared) new Grid(assign(level, name, []), opened, EMPTY).clear(USUAL_SIZE);
    return level;
  },
  colors: (_, { tiles }) => tiles,
  tools: (editing) => gridTools(editing, EMPTY),
  form: (editing) => [sizeForm(editing, EMPTY), rules(editing)],
};
