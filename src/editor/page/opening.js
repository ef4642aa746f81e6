// Opens the level that the address names, and starts new ones.

import { make, part } from "../../report/web/dom.js";
import { messageOf } from "./api.js";
import { Current, current, show } from "./current.js";
import { ask, askWhere } from "./dialogs.js";
import { forget, freshKey, kept, storedKey, storedOrigin } from "./drafts.js";
import { notice } from "./notices.js";
import { shelved } from "./shelf.js";

/** @import {Origin, Work} from "./api.js" */
/** @import {Draft} from "./drafts.js" */

/** @param {Origin} origin */
export const packOf = (origin) => (origin.kind === "pasted" ? null : origin.pack);

/** @param {Origin} origin */
const homeOf = (origin) => shelved.packs.find((pack) => pack.name === packOf(origin))?.home ?? "";

function addressedKey() {
  const pack = shelved.packs.find(({ levels }) => levels.length > 0);
  const first = pack && storedKey(pack.name, pack.levels[0][0], pack.levels[0][1], 0);
  return location.hash.slice(1) || first;
}

export async function openAddressed() {
  const key = addressedKey();
  if (key !== undefined && key === current?.draft.key) return;
  const draft = kept(shelved.packs).find((it) => it.key === key);
  const origin = draft?.origin ?? storedOrigin(key ?? "");
  /** @type {?Current} */
  let level = null;
  /** @type {?string} */
  let failure = null;
  if (key && origin) {
    level = await Current.load(draft ?? { key, origin, home: homeOf(origin) }).catch((error) => {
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
  const carryOn = () => start({ kind: "new", pack: null, game: draft.game }, draft.work).then(() => drop(draft));
  return { "Keep my work as a new level": carryOn, "Discard my work": () => discard(draft) };
}

/** @param {Origin} origin @param {Work} [work] To start from. */
export async function start(origin, work) {
  const level = await Current.load({ key: freshKey(), origin, home: homeOf(origin) });
  if (work) level.draft.work = { ...work, id: level.work.id };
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
  return askWhere(shelved, wish, (origin) => start(origin, draft.work).then(() => drop(draft)));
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
