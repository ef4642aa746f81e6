// Unsaved work, which the browser keeps until it is saved or discarded.

/** @import {Origin, Pack, Work} from "./api.js" */
/**
 * @typedef {object} Draft
 * @property {string} key What the address calls it.
 * @property {string} home Tells its pack from one of the same name in another folder. Empty if it has none.
 * @property {Origin} origin
 * @property {string} game
 * @property {Work} work
 * @property {string} stamp Of the stored level that it was made from.
 */

const PREFIX = "levelaudit ";

/** @param {Draft} draft */
const slot = ({ home, key }) => `${PREFIX}${home} ${key}`;

/** @param {string} pack @param {string} file @param {string} id @param {number} repeat */
export const storedKey = (pack, file, id, repeat) =>
  String(new URLSearchParams({ pack, file, id, ...(repeat > 0 && { repeat: String(repeat) }) }));

export const freshKey = () => `draft=${crypto.randomUUID().slice(0, 8)}`;

/** @param {string} key @returns {?Origin} */
export function storedOrigin(key) {
  const { pack, file, id, repeat } = Object.fromEntries(new URLSearchParams(key));
  return id === undefined ? null : { kind: "stored", pack, file, id, repeat: Number(repeat ?? 0) };
}

/** Whether it could be kept: storage may be full, or turned off. @param {Draft} draft */
export function keep(draft) {
  try {
    localStorage.setItem(slot(draft), JSON.stringify(draft));
    return true;
  } catch {
    return false;
  }
}

/** @param {Draft} draft */
export function forget(draft) {
  if (slots().includes(slot(draft))) localStorage.removeItem(slot(draft));
}

function slots() {
  try {
    return Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));
  } catch {
    return [];
  }
}

/** Those of these packs, and of none. @param {Pack[]} packs @returns {Draft[]} */
export function kept(packs) {
  const drafts = slots()
    .sort()
    .map((name) => JSON.parse(localStorage.getItem(name) ?? "{}"));
  return drafts.filter(({ home }) => home === "" || packs.some((pack) => pack.home === home));
}
