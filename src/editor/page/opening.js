// Opens the level that the address names, and starts new ones.

import { make, part } from "../../report/web/dom.js";
import { messageOf } from "./api.js";
import { Current, current, show } from "./current.js";
import { ask, askWhere } from "./dialogs.js";
import { forget, freshKey, kept, stashed, storedKey, storedOrigin } from "./drafts.js";
import { notice } from "./notices.js";
import { shelved } from "./shelf.js";

/** @import {Origin} from "./api.js" */
/** @import {Draft} from "./drafts.js" */

/** @param {Origin} origin */
export const packOf = (origin) => (origin.kind === "pasted" ? null : origin.pack);

function addressedKey() {
  const pack = shelved.packs.find(({ levels }) => levels.length > 0);
  const first = pack && storedKey(pack.name, pack.levels[0][0], pack.levels[0][1], 0);
  return location.hash.slice(1) || first;
}

export async function openAddressed() {
  const key = addressedKey();
  if (key !== undefined && key === current?.draft.key) return;
  // After a reload, a tab goes on with its own work, though another may have newer work on the same level.
  const own = current ? null : stashed("draft");
  await open(key, own && own.key === key ? own : kept().findLast((it) => it.key === key));
}

/** @param {Draft} draft */
export function openKept(draft) {
  history.pushState(null, "", `#${draft.key}`);
  return open(draft.key, draft);
}

/** @param {string | undefined} key @param {Draft | undefined} draft */
async function open(key, draft) {
  const origin = draft?.origin ?? storedOrigin(key ?? "");
  /** @type {?Current} */
  let level = null;
  /** @type {?string} */
  let failure = null;
  if (key && origin) {
    level = await Current.load(draft ?? { key, origin }).catch((error) => {
      failure = messageOf(error);
      return null;
    });
  }
  if (key !== addressedKey()) return;
  part("#welcome").hidden = level !== null;
  show(level);
  notice("disk", failure, draft ? rescues(draft) : {});
}

/** For work whose level can't be opened any more. @param {Draft} draft */
export function rescues(draft) {
  const carryOn = () => start({ kind: "new", pack: null, game: draft.game }, draft).then(() => drop(draft));
  return { "Keep my work as a new level": carryOn, "Discard my work": () => discard(draft) };
}

/** @param {Origin} origin @param {Draft} [model] To start from. */
export async function start(origin, model) {
  const level = await Current.load({ key: freshKey(), origin });
  if (model) Object.assign(level.draft, { work: { ...model.work, id: level.work.id }, typed: { ...model.typed } });
  history.pushState(null, "", `#${level.draft.key}`);
  part("#welcome").hidden = true;
  notice("disk", null);
  show(level);
  level.remember();
}

/** @param {Draft} draft */
function drop(draft) {
  forget(draft);
  current?.remember();
}

/** A level that is in no pack moves there, and one that is stays as it is stored. @param {Current} level */
export function addToPack({ draft }) {
  const wish = { title: "Add it to a pack", verb: "Add", pack: packOf(draft.origin), game: draft.game };
  return askWhere(shelved, wish, (origin) => start(origin, draft).then(() => drop(draft)));
}

/** @param {Draft} draft */
export async function discard(draft) {
  if (
    !(await ask("Discard your work?", [make("p", {}, "What you haven't saved of this level will be lost.")], "Discard"))
  )
    return;
  forget(draft);
  show(null);
  if (draft.origin.kind !== "stored") history.replaceState(null, "", location.pathname);
  await openAddressed();
}
