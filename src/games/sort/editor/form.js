// The form for adding bottles, and for the chosen one.

import { arrows, flagField, group, numberField, row } from "../../../editor/page/controls.js";
import { partControls } from "../../../editor/page/fields.js";
import { assign } from "../../../editor/page/values.js";
import { button } from "../../../report/web/dom.js";
import { addBottle, nudge, placeInRows, removeBottle } from "./bottles.js";
import { alterBottle, bottleAt, colorNamed, shuffle } from "./layers.js";

/** @import {Editing} from "../../../editor/page/build.js" */

/** @param {Editing} editing */
export function additions(editing) {
  const { level, opened, colors, change, choose } = editing;
  const used = editing.colorsUsed.map(String);
  const layers = Math.min(Number(level.capacity ?? opened.usual.capacity), 100) || 0;
  const unused = colors.find((name) => !used.includes(name));
  /** @param {?string} name */
  const add = (name) => {
    change((own) => addBottle(own, name === null ? [] : Array(layers).fill(colorNamed(own, name))));
    choose({ panel: level.bottles.length });
  };
  return row(
    button("Add an empty bottle", () => add(null)),
    button("Add a full bottle", () => add(unused ?? null), {
      disabled: unused === undefined,
      title: "Of a color that the level doesn't have yet",
    }),
    button("Shuffle", () => change(shuffle), { disabled: used.length < 2 }),
  );
}

/** @param {Editing} editing @param {number} index */
function place({ level, change }, index) {
  const point = level.positions?.[index];
  if (!point) return [];
  const coordinate = (/** @type {"x" | "y"} */ axis) =>
    numberField(axis, point[axis], (value) => change((own) => (own.positions[index][axis] = value ?? 0)), {
      step: "any",
    });
  /** @param {number} down @param {number} right */
  const move = (down, right) => change((own) => nudge(own, index, right ? "x" : "y", right - down));
  return [coordinate("x"), coordinate("y"), ...arrows("it", move)];
}

/** @param {Editing} editing */
export function chosenBottle(editing) {
  const { level, chosen, panels, change } = editing;
  const index = Math.min(chosen.panel ?? 0, level.bottles.length - 1);
  if (index < 0) return null;
  /** @param {string} key @param {unknown} value */
  const set = (key, value) => change((own) => alterBottle(own, index, (bottle) => assign(bottle, key, value)));
  return group(
    `Bottle ${panels[index]?.label ?? ""}`,
    ...partControls(editing, bottleAt(level, index), set),
    ...place(editing, index),
    button("Remove it", () => change((own) => removeBottle(own, index, editing)), {
      disabled: level.bottles.length === 1,
    }),
  );
}

/** @param {Editing} editing */
export const placing = ({ level, change }) =>
  flagField("Place the bottles freely", level.positions, (isOn) =>
    change((own) => (isOn ? placeInRows(own) : delete own.positions)),
  );
