// The form for the chosen bottle, and for the level's rules.

import {
  assign,
  choiceField,
  flagField,
  group,
  numberField,
  optionsOf,
  row,
  textField,
} from "../../../editor/page/controls.js";
import { button } from "../../../report/web/dom.js";
import { addBottle, nudge, placeInRows, removeBottle } from "./bottles.js";
import { alterBottle, bottleAt, colorNamed, colorsIn, shuffle } from "./layers.js";

/** @import {Editing} from "../../../editor/page/build.js" */

const USUAL_CAPACITY = 4;

/** Each rule's label, and its words with what they mean. The first holds unless the pack has another. */
const RULES = {
  pour: ["A pour moves", { fit: "as much as fits", whole: "the whole run or nothing", unit: "one layer" }],
  onto: ["It goes onto", { same: "the same color", any: "any color" }],
  finished: ["A finished bottle", { stays: "stays", capped: "is capped", empties: "empties" }],
  reveal: ["Uncovering shows", { layer: "one layer", run: "the whole run" }],
};

/** @type {[string, string][]} */
const ROLES = [
  ["", "ordinary"],
  ["sink", "only takes"],
  ["source", "only gives"],
  ["storage", "must end empty"],
];

/** @param {Editing} editing */
const usualCapacity = ({ level, opened }) => Number(level.capacity ?? opened.rules.capacity ?? USUAL_CAPACITY);

/** @param {Editing} editing */
export function additions(editing) {
  const { level, colors, change, choose } = editing;
  const used = colorsIn(level).map(String);
  const unused = colors.find((name) => !used.includes(name));
  /** @param {?string} name */
  const add = (name) => {
    change((own) =>
      addBottle(own, name === null ? [] : Array(Math.min(usualCapacity(editing), 100) || 0).fill(colorNamed(own, name))),
    );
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
  /** @type {[string, string, "x" | "y", number][]} */
  const ways = [
    ["←", "left", "x", -1],
    ["→", "right", "x", 1],
    ["↑", "up", "y", 1],
    ["↓", "down", "y", -1],
  ];
  const arrows = ways.map(([arrow, way, axis, steps]) =>
    button(arrow, () => change((own) => nudge(own, index, axis, steps)), { "aria-label": `Move it ${way}` }),
  );
  return [coordinate("x"), coordinate("y"), ...arrows];
}

/** @param {Editing} editing */
export function chosenBottle(editing) {
  const { level, chosen, panels, change } = editing;
  const index = Math.min(chosen.panel ?? 0, level.bottles.length - 1);
  if (index < 0) return null;
  const bottle = bottleAt(level, index);
  const colors = [...new Set(colorsIn(level).map(String))];
  const setter = (/** @type {string} */ key) => (/** @type {unknown} */ value) =>
    change((own) => alterBottle(own, index, (it) => assign(it, key, value)));
  const opener = (/** @type {string} */ key) => (/** @type {unknown} */ value) => {
    const opens = { ...bottle.opens };
    assign(opens, key, value);
    setter("opens")(Object.keys(opens).length > 0 ? opens : undefined);
  };
  const color = (/** @type {string | undefined} */ name) => name && colorNamed(level, name);
  return group(
    `Bottle ${panels[index]?.label ?? ""}`,
    numberField("Holds", bottle.capacity, setter("capacity"), { min: 1, placeholder: usualCapacity(editing) }),
    choiceField("Role", bottle.role, ROLES, setter("role")),
    choiceField("Takes only", bottle.only, optionsOf(colors, "any color"), (name) => setter("only")(color(name))),
    flagField("Locked until a helper opens it", bottle.locked, (isLocked) => setter("locked")(isLocked || undefined)),
    row(),
    choiceField("Shut until this color is finished", bottle.opens?.color, optionsOf(colors), (name) =>
      opener("color")(color(name)),
    ),
    numberField("or so many bottles", bottle.opens?.finished, opener("finished"), { min: 1 }),
    textField(
      "or one of these",
      [bottle.opens?.bottles ?? []].flat().join(", "),
      (text) => opener("bottles")(text?.toUpperCase().match(/[^\s,;]+/g) ?? undefined),
      { placeholder: "A, C" },
    ),
    row(),
    ...place(editing, index),
    button("Remove it", () => change((own) => removeBottle(own, index, panels)), {
      disabled: level.bottles.length === 1,
    }),
  );
}

/** @param {Editing} editing */
export function rules(editing) {
  const { level, opened, setter, change } = editing;
  const choices = Object.entries(RULES).map(([key, [label, meanings]]) => {
    const words = Object.entries(meanings);
    const usual = words.find(([word]) => word === opened.rules[key]) ?? words[0];
    // A file that states the rule goes on stating it.
    const set = (/** @type {string | undefined} */ word) =>
      setter(key)(word === usual[0] && !(key in opened.native) ? undefined : word);
    return choiceField(String(label), level[key] ?? usual[0], words, set);
  });
  return group(
    "Rules",
    numberField("Bottles hold", level.capacity, setter("capacity"), {
      min: 1,
      placeholder: opened.rules.capacity ?? USUAL_CAPACITY,
    }),
    numberField("Move limit", level.move_limit, setter("move_limit"), {
      min: 1,
      placeholder: opened.rules.move_limit ?? "none",
    }),
    numberField("Helpers allowed", level.helpers_allowed, setter("helpers_allowed"), {
      min: 0,
      placeholder: opened.rules.helpers_allowed ?? 0,
    }),
    ...choices,
    flagField("Place the bottles freely", level.positions, (isOn) =>
      change((own) => (isOn ? placeInRows(own) : delete own.positions)),
    ),
  );
}
