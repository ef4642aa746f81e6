// Unsaved work. The server keeps it with its pack until it is saved or discarded, as src/editor/unsaved.rs explains.

import { call, messageOf, queue } from "./api.js";
import { notice } from "./notices.js";
import { isSame } from "./values.js";

/** @import {Origin, Work} from "./api.js" */
/** @import {Typed} from "./typing.js" */
/**
 * @typedef {object} Draft
 * @property {string} [name] Under which it is kept as it is now.
 * @property {string} key What the address calls its level.
 * @property {Origin} origin
 * @property {string} game
 * @property {Work} work
 * @property {Record<string, Typed>} typed Text in the form that isn't part of the work, by its place.
 * @property {Work} base The stored level that it was made from.
 * @property {string} stamp Of that.
 */

/** @type {Draft[]} */
let onDisk = [];
/** What the server has yet to hear, by name. `null` is to be forgotten. @type {Map<string, ?Draft>} */
const unsent = new Map();
const inOrder = queue();

/** @param {string} pack @param {string} file @param {string} id @param {number} repeat */
export const storedKey = (pack, file, id, repeat) =>
  String(new URLSearchParams({ pack, file, id, ...(repeat > 0 && { repeat: String(repeat) }) }));

const randomName = () => crypto.randomUUID().slice(0, 8);

export const freshKey = () => `draft=${randomName()}`;

/** @param {string} key @returns {?Origin} */
export function storedOrigin(key) {
  const { pack, file, id, repeat } = Object.fromEntries(new URLSearchParams(key));
  return id === undefined ? null : { kind: "stored", pack, file, id, repeat: Number(repeat ?? 0) };
}

/** The oldest first. @returns {Draft[]} */
export const kept = () => [
  ...onDisk.filter(({ name = "" }) => !unsent.has(name)),
  ...[...unsent.values()].filter((it) => it !== null),
];

/** Whether it is kept as it is now. @param {Draft} draft */
export function isKept({ name, work, typed, stamp }) {
  const held = kept().find((other) => other.name === name);
  return held !== undefined && isSame(held.work, work) && isSame(held.typed, typed) && held.stamp === stamp;
}

/** @param {Draft} draft */
export function keep(draft) {
  if (isKept(draft)) return;
  forget(draft);
  draft.name = `${Date.now().toString(16)}-${randomName()}`;
  unsent.set(draft.name, structuredClone(draft));
  exchange();
}

/** @param {Draft} draft */
export function forget(draft) {
  if (draft.name === undefined) return;
  unsent.set(draft.name, null);
  delete draft.name;
  exchange();
}

function request() {
  const names = [...unsent.keys()];
  return { keep: names.flatMap((name) => unsent.get(name) ?? []), forget: names.filter((name) => !unsent.get(name)) };
}

/** @param {?string} failure */
function warn(failure) {
  const isAtRisk = failure !== null && request().keep.length > 0;
  notice("storage", isAtRisk ? `Your latest work isn't kept yet, so leave this tab open. ${failure}` : null);
  window.onbeforeunload = isAtRisk ? (event) => event.preventDefault() : null;
}

/** Tells the server what it has yet to hear, and learns of other tabs' work. What fails is sent again the next time. */
export function exchange() {
  const send = async () => {
    const sent = [...unsent];
    onDisk = (await call("unsaved", request())).drafts;
    for (const [name, draft] of sent) if (unsent.get(name) === draft) unsent.delete(name);
  };
  return inOrder(send)
    .then(() => null, messageOf)
    .then(warn);
}

window.addEventListener(
  "pagehide",
  () => unsent.size > 0 && navigator.sendBeacon("api/unsaved", JSON.stringify(request())),
);

/** For this tab alone, which has it at once after a reload. @param {string} topic @param {unknown} value */
export function stash(topic, value) {
  try {
    sessionStorage.setItem(topic, JSON.stringify(value));
  } catch {
    // The browser's storage is full, or turned off.
  }
}

/** @param {string} topic */
export function stashed(topic) {
  try {
    return JSON.parse(sessionStorage.getItem(topic) ?? "null");
  } catch {
    return null;
  }
}
