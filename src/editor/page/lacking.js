// Disables each control and tool that could only make a change for which the level's file has no place.
//
// Each is tried on a copy of the level, and the server says which of the results it could write. So this needs to know
// nothing of any game, field or mapping.

import { make } from "../../report/web/dom.js";
import { Newest } from "./api.js";
import { controlsIn } from "./typing.js";
import { assign, isSame } from "./values.js";

/** @import {Level} from "./api.js" */
/** @import {Editing} from "./build.js" */
/** @import {Control} from "./controls.js" */
/** @import {Current} from "./current.js" */
/** @import {Spot} from "./cursor.js" */

export const NO_PLACE = "This level's file has no place for that.";

const CONTROLS = "input, select, button";
const MOST_OPTIONS = 6;

const newest = new Newest();

/** @param {Control} control What a user might put into it. */
function valuesFor(control) {
  if (control instanceof HTMLSelectElement)
    return [...control.options].slice(0, MOST_OPTIONS).map(({ value }) => value);
  const number = Number(control.value || control.getAttribute("placeholder"));
  return [number + 1, number - 1, 1, 2, 0.5, "A"].map(String);
}

/** @param {Control} control */
function tryOut(control) {
  if (control.matches("button")) return control.click();
  if (control instanceof HTMLInputElement && control.type === "checkbox") {
    control.checked = !control.checked;
    return void control.dispatchEvent(new Event("change"));
  }
  const own = control.value;
  for (const value of new Set(valuesFor(control))) {
    control.value = value;
    if (control.value === value && value !== own) control.dispatchEvent(new Event("change"));
  }
}

/** By the place of a control or the name of a tool, what it could make of the level. @param {Current} level @param {Editing} editing @param {Spot[]} spots */
function trials({ builder, opened }, editing, spots) {
  /** @type {Map<string, Level[]>} */
  const all = new Map();
  let name = "";
  /** @type {Editing["change"]} */
  const change = (alter) => {
    const native = structuredClone(editing.level);
    alter(native);
    if (isSame(native, editing.level)) return;
    if (builder.fits(native, opened)) builder.settle?.(native, opened);
    all.set(name, [...(all.get(name) ?? []), ...(isSame(native, editing.level) ? [] : [native])]);
  };
  /** @type {Editing} */
  const pretence = {
    ...editing,
    change,
    choose() {},
    setter: (key) => (value) => change((native) => assign(native, key, value)),
  };
  const form = make("div", {}, ...builder.form(pretence));
  form.addEventListener("judged", (event) => event.preventDefault());
  for (const [place, control] of controlsIn(form, CONTROLS)) {
    name = place;
    tryOut(control);
  }
  for (const tool of builder.tools(pretence).filter(({ mayHavePlace }) => !mayHavePlace)) {
    name = tool.name;
    for (const spot of spots) change((native) => tool.apply(native, spot, spots[0], []));
  }
  return all;
}

/** @param {Current} level @param {Editing} editing @param {Spot[]} spots Cells to try the tools on. @param {(lacking: Set<string>) => void} hear */
export function findLacking(level, editing, spots, hear) {
  const { origin } = level.draft;
  if (level.opened.isNative || origin.kind === "pasted" || origin.pack === null) return newest.stop();
  const all = trials(level, editing, spots);
  const held = (/** @type {boolean[]} */ answers) => hear(new Set([...all.keys()].filter((_, at) => !answers[at])));
  newest.call("holds", { draft: level.sent, changes: [...all.values()] }, { held });
}

/** @param {Element} form @param {Set<string>} lacking */
export function disableLacking(form, lacking) {
  for (const [place, control] of controlsIn(form, CONTROLS)) {
    if (!lacking.has(place)) continue;
    control.disabled = true;
    (control.closest("label") ?? control).title = NO_PLACE;
    control.title = NO_PLACE;
  }
}
