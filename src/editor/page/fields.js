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
 * @property {boolean} [required] It can't be left empty.
 * @property {boolean} [isStated] It is written down even where it has the usual value.
 * @property {(value: any) => void} set
 */

const NUMBERS = ["whole", "size", "number"];
/** Some files write a flag as a number, or in quotes. */
const FLAGS = new Map(Object.entries({ true: true, false: false, 1: true, 0: false }));

/** Whether the type's control can show the value. @param {Type} type @param {any} value */
function suits({ kind, of }, value) {
  if (value === undefined || value === null) return true;
  if (kind === "object") return isObject(value);
  if (kind === "list") return Array.isArray(value) || (of[0].kind === "part" && typeof value === "string");
  if (typeof value === "object") return false;
  if (kind === "flag") return FLAGS.has(String(value));
  return !NUMBERS.includes(kind) || /^-?\d*\.?\d+$/.test(value);
}

/** What something that is added starts with. @param {Editing} editing @param {Type} type @returns {unknown} */
export function firstValue(editing, { kind, of }) {
  if (NUMBERS.includes(kind)) return Math.max(of[0], Math.min(0, of[1]));
  if (kind === "word") return of[0][0];
  if (kind !== "object") return { flag: false, list: [], color: editing.colorsUsed[0], part: "A" }[kind] ?? "";
  const needed = /** @type {Field[]} */ (of).filter((member) => member.is_required);
  return Object.fromEntries(needed.map((it) => [it.name, it.default ?? firstValue(editing, it.type)]));
}

/** What is usual needn't be written down. @param {Slot} slot @param {unknown} value */
const setUnusual = ({ set, usual, required, isStated }, value) =>
  set(value === (usual ?? false) && !required && !isStated ? undefined : value);

/** Nor need a list or an object with nothing in it. @param {Slot} slot @param {object} value */
const setFilled = ({ set, usual, required }, value) => set(required || usual ? value : unlessEmpty(value));

/** For a type that has no control of its own, and for a value that isn't of its type. @param {Slot} slot */
function asJson({ label, value, usual, required, set }) {
  // A whole number past 2^53 is kept in quotes.
  const isTooLong = (/** @type {string} */ text) => /^\d+$/.test(text) && !Number.isSafeInteger(Number(text));
  const read = (/** @type {string} */ text) => {
    try {
      return isTooLong(text) ? text : JSON.parse(text);
    } catch {
      throw new Error('Type a number, a "text in quotes", or other JSON.');
    }
  };
  const attributes = { class: "wide", required, placeholder: JSON.stringify(usual ?? undefined) };
  return textField(label, JSON.stringify(value), (text) => set(text && read(text.trim())), attributes);
}

/** @param {Type} type @param {Slot} slot */
function number({ kind, of: [min, max] }, { label, value, usual, required, set }) {
  const range = max < 2 ** 32 - 1 ? ` from ${min} to ${max}` : min >= 0 ? ` from ${min}` : "";
  const [step, what] = kind === "number" ? ["any", "number"] : [1, "whole number"];
  const title = `It has to be a ${what}${range}.`;
  return numberField(label, value, set, { min, max, step, required, title, placeholder: usual ?? "none" });
}

/** @param {Slot} slot @param {string[][]} options @param {(value?: string) => void} set */
const choice = ({ label, value, usual, required }, options, set) =>
  choiceField(label, value ?? usual, required || usual ? options : [["", "–"], ...options], set);

/** With no names to choose from, it is typed. @param {(string | number)[]} names @param {Slot} slot */
function oneOf(names, slot) {
  const { label, value, usual, required, set } = slot;
  if (names.length === 0) return textField(label, value, set, { required, placeholder: usual ?? "" });
  return choice(slot, optionsOf(names), (text) => set(names.find((name) => String(name) === text) ?? text));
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
    const entry = { label: `Entry ${index + 1}`, value, required: true, set: put };
    const isRow = type.kind === "object" && isObject(value);
    return row(
      ...(isRow ? members(editing, type.of, entry) : [control(editing, type, entry)]),
      button("Remove", () => put(), { "aria-label": `Remove entry ${index + 1} of ${slot.label}` }),
    );
  });
  const add = () => slot.set([...list, firstValue(editing, type)]);
  return [...rows, button("Add", add, { "aria-label": `Add to ${slot.label}`, disabled: list.length >= most })];
}

/** @param {Editing} editing @param {Type} type @param {Slot} slot @returns {HTMLElement} */
export function control(editing, type, slot) {
  const { label, value, usual } = slot;
  if (!suits(type, value)) return asJson(slot);
  if (NUMBERS.includes(type.kind)) return number(type, slot);
  switch (type.kind) {
    case "flag":
      return flagField(label, FLAGS.get(String(value ?? usual)), (isOn) => setUnusual(slot, isOn));
    case "word":
      return choice(slot, type.of, (word) => setUnusual(slot, word));
    case "text":
    case "name":
      return oneOf([], slot);
    case "color":
      return oneOf(editing.colorsUsed, slot);
    case "part":
      return oneOf(
        editing.panels.flatMap((panel) => panel.label || []),
        slot,
      );
    case "list":
      return type.of[0].kind === "part" ? partLabels(editing, slot) : group(label, ...entries(editing, type, slot));
    case "object":
      return group(label, ...members(editing, type.of, slot));
    default:
      return asJson(slot);
  }
}

/** For those of the fields that have a label. Boxes come last. @param {Editing} editing @param {Field[]} fields @param {(field: Field) => Omit<Slot, "label">} slotOf */
function controls(editing, fields, slotOf) {
  const all = fields.flatMap((field) => {
    if (field.label === null) return [];
    const slot = { label: field.label, required: field.is_required, ...slotOf(field) };
    const element = control(editing, field.type, slot);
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
    usual: field.default,
    set: (value) => setFilled(slot, assign({ ...object }, field.name, value)),
  }));
}

/** Of one entry of the level's first field. @param {Editing} editing @param {Record<string, any>} part @param {(name: string, value: unknown) => void} set */
export function partControls(editing, part, set) {
  const { level, opened } = editing;
  const fields = opened.fields.filter((field) => field.scope === "part");
  return controls(editing, fields, (field) => ({
    value: part[field.name],
    usual: level[field.name] ?? opened.usual[field.name] ?? field.default,
    set: (value) => set(field.name, value),
  }));
}

/** Of the level itself. @param {Editing} editing @param {...Child} more A builder's own. */
export function rules(editing, ...more) {
  const { level, opened, setter } = editing;
  const fields = opened.fields.filter(({ scope }) => scope === "level" || scope === "rule");
  const all = controls(editing, fields, ({ name }) => ({
    value: level[name],
    usual: opened.usual[name],
    // A file that states a rule goes on stating it.
    isStated: name in opened.native,
    set: setter(name),
  }));
  return group("Rules", ...all, ...more);
}
