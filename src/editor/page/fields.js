// The form that follows from a game's declared fields: a control for each one that has a label, by its type.

import { button, make } from "../../report/web/dom.js";
import { choiceField, flagField, group, numberField, optionsOf, row, textField } from "./controls.js";
import { assign, isObject, unlessEmpty } from "./values.js";

/** @import {Child} from "../../report/web/dom.js" */
/** @import {Field, Type} from "./api.js" */
/** @import {Editing} from "./build.js" */
/**
 * @typedef {object} Slot A place in the level that holds a value.
 * @property {string} label
 * @property {any} value
 * @property {any} [usual] What holds while it has no value.
 * @property {boolean} [isNeeded] It keeps a value, even the usual one.
 * @property {(value: any) => void} set
 */

const FLAGS = new Map(Object.entries({ true: true, false: false, 1: true, 0: false }));

/** @param {Field} field */
const defaultOf = (field) => (field.type.kind === "word" ? field.default : JSON.parse(field.default ?? "null"));

/** What something that is added starts with. @param {Editing} editing @param {Type} type @returns {unknown} */
export function firstValue(editing, { kind, of }) {
  if (kind === "whole" || kind === "size" || kind === "number") return Math.max(of[0], Math.min(0, of[1]));
  if (kind === "word") return of[0][0];
  if (kind !== "object") return { flag: false, list: [], color: editing.colorsUsed[0], part: "A" }[kind] ?? "";
  const needed = /** @type {Field[]} */ (of).filter((member) => member.is_required);
  return Object.fromEntries(needed.map((it) => [it.name, defaultOf(it) ?? firstValue(editing, it.type)]));
}

/** A choice of what is usual needn't be written down. @param {Slot} slot @param {unknown} usual */
const unlessUsual =
  ({ set, isNeeded }, usual) =>
  (/** @type {unknown} */ value) =>
    set(value === usual && !isNeeded ? undefined : value);

/** Nor need a list or an object with nothing in it. @param {Slot} slot @param {object} value */
const setFilled = ({ set, isNeeded, usual }, value) => set(isNeeded || usual ? value : unlessEmpty(value));

/** For a type that has no control of its own, and for a value that isn't of its type. @param {Slot} slot */
function asJson({ label, value, usual, set }) {
  // A whole number past 2^53 is kept in quotes.
  const isTooLong = (/** @type {string} */ text) => /^\d+$/.test(text) && !Number.isSafeInteger(Number(text));
  const read = (/** @type {string} */ text) => {
    try {
      return isTooLong(text) ? text : JSON.parse(text);
    } catch {
      throw new Error('Type a number, a "text in quotes", or other JSON.');
    }
  };
  const attributes = { class: "wide", placeholder: JSON.stringify(usual ?? undefined) };
  return textField(label, JSON.stringify(value), (text) => set(text && read(text.trim())), attributes);
}

/** @param {Type} type @param {Slot} slot */
function number({ kind, of: [min, max] }, { label, value, usual, set }, required = false) {
  const range = max < 2 ** 32 - 1 ? ` from ${min} to ${max}` : min >= 0 ? ` from ${min}` : "";
  const [step, what] = kind === "number" ? ["any", "number"] : [1, "whole number"];
  const title = `It has to be a ${what}${range}.`;
  return numberField(label, value, set, { min, max, step, required, title, placeholder: usual ?? "none" });
}

/** @param {Editing} editing @param {Slot} slot */
function partLabels({ panels }, slot) {
  const set = (text = "") => {
    const labels = text.toUpperCase().match(/[^\s,;]+/g) ?? [];
    const unknown = labels.find((label) => panels.every((panel) => panel.label.toUpperCase() !== label));
    if (unknown) throw new Error(`Nothing in the level is labelled ${unknown}.`);
    setFilled(slot, labels);
  };
  return textField(slot.label, [slot.value ?? []].flat().join(", "), set, { placeholder: "A, C" });
}

/** A row for each entry. @param {Editing} editing @param {Type} type @param {Slot} slot */
function entries(editing, { of: [type, most] }, slot) {
  /** @type {unknown[]} */
  const list = slot.value ?? slot.usual ?? [];
  const rows = list.map((value, index) => {
    const put = (/** @type {unknown[]} */ ...now) => setFilled(slot, list.toSpliced(index, 1, ...now));
    const entry = { label: `Entry ${index + 1}`, value, isNeeded: true, set: (now = value) => put(now) };
    const isRow = type.kind === "object" && isObject(value);
    return row(
      ...(isRow ? members(editing, type.of, entry) : [control(editing, type, entry, true)]),
      button("Remove", () => put(), { "aria-label": `Remove entry ${index + 1} of ${slot.label}` }),
    );
  });
  const add = () => slot.set([...list, firstValue(editing, type)]);
  return [...rows, button("Add", add, { "aria-label": `Add to ${slot.label}`, disabled: list.length >= most })];
}

/** @param {Editing} editing @param {Type} type @param {Slot} slot @returns {HTMLElement} */
export function control(editing, type, slot, required = false) {
  const { label, value, usual, set } = slot;
  const isAbsent = value === undefined || value === null;
  const isSingle = isAbsent || typeof value !== "object";
  const none = required || usual ? [] : [["", "–"]];
  const is = (/** @type {string[]} */ ...kinds) => kinds.includes(type.kind);
  // Some files write a flag as 1, or a number in quotes.
  const flag = FLAGS.get(String(value ?? usual ?? false).toLowerCase());
  if (is("flag") && isSingle && flag !== undefined) return flagField(label, flag, unlessUsual(slot, usual ?? false));
  if (is("whole", "size", "number") && isSingle && /^-?\d*\.?\d+$/.test(value ?? "0"))
    return number(type, slot, required);
  if (is("word") && isSingle)
    return choiceField(label, value ?? usual, [...none, ...type.of], unlessUsual(slot, usual));
  const names = is("color") ? editing.colorsUsed : is("part") ? editing.panels.map((panel) => panel.label) : [];
  const setName = (/** @type {string | undefined} */ name) => set(names.find((it) => String(it) === name) ?? name);
  if (names.some(String) && isSingle)
    return choiceField(label, value ?? usual, [...none, ...optionsOf(names)], setName);
  if (is("text", "name", "color", "part") && isSingle)
    return textField(label, value, set, { required, placeholder: usual ?? "" });
  if (is("list") && type.of[0].kind === "part" && !isObject(value)) return partLabels(editing, slot);
  if (is("list") && (isAbsent || Array.isArray(value))) return group(label, ...entries(editing, type, slot));
  if (is("object") && (isAbsent || isObject(value))) return group(label, ...members(editing, type.of, slot));
  return asJson(slot);
}

/** For those of the fields that have a label. Boxes come last. @param {Editing} editing @param {Field[]} fields @param {(field: Field) => Omit<Slot, "label">} slotOf */
function controls(editing, fields, slotOf) {
  const all = fields.flatMap((field) => {
    if (field.label === null) return [];
    const slot = { label: field.label, isNeeded: field.is_required, ...slotOf(field) };
    const element = control(editing, field.type, slot, field.is_required);
    if (element.matches("fieldset")) element.firstChild?.after(make("p", { class: "quiet hint" }, field.about));
    else element.title = field.about;
    return [element];
  });
  return all.sort((a, b) => Number(a.matches("fieldset")) - Number(b.matches("fieldset")));
}

/** Of an object. If none has a label, their names stand in. @param {Editing} editing @param {Field[]} fields @param {Slot} slot @returns {HTMLElement[]} */
export function members(editing, fields, slot) {
  const object = slot.value ?? slot.usual ?? {};
  const labelled = fields.some((it) => it.label) ? fields : fields.map((it) => ({ ...it, label: it.name }));
  return controls(editing, labelled, (field) => ({
    value: object[field.name],
    usual: defaultOf(field),
    set: (value) => setFilled(slot, assign({ ...object }, field.name, value)),
  }));
}

/** Of one entry of the level's first field. @param {Editing} editing @param {Record<string, any>} part @param {(name: string, value: unknown) => void} set */
export function partControls(editing, part, set) {
  const { level, opened } = editing;
  const fields = opened.fields.filter((field) => field.scope === "part");
  return controls(editing, fields, (field) => ({
    value: part[field.name],
    usual: level[field.name] ?? opened.usual[field.name] ?? defaultOf(field),
    set: (value) => set(field.name, value),
  }));
}

/** Of the level itself. @param {Editing} editing @param {...Child} more A builder's own. */
export function rules(editing, ...more) {
  const { level, opened, setter } = editing;
  const fields = opened.fields.filter(({ scope }) => scope === "level" || scope === "rule");
  const all = controls(editing, fields, ({ name, type, is_required }) => ({
    value: level[name],
    usual: opened.usual[name],
    // A file that states a rule goes on stating it.
    isNeeded: is_required || (name in opened.native && (type.kind === "flag" || type.kind === "word")),
    set: setter(name),
  }));
  return group("Rules", ...all, ...more);
}

/**
 * The value, where each label of a part is replaced by what `renamed` gives, or is left out if that is nothing.
 * @param {Type} type @param {any} value @param {(label: string) => string | undefined} renamed @returns {any}
 */
export function relabelled({ kind, of }, value, renamed) {
  if (typeof value === "string" && kind === "part") return renamed(value);
  if (typeof value === "string" && kind === "list" && of[0].kind === "part") value = [value];
  if (Array.isArray(value) && kind === "list")
    value.splice(
      0,
      value.length,
      ...value.map((it) => relabelled(of[0], it, renamed)).filter((it) => it !== undefined),
    );
  if (isObject(value) && kind === "object")
    for (const { name, type } of of) assign(value, name, relabelled(type, value[name], renamed));
  return value;
}
