// Tells the user when what they have saved is undone on disk, as by someone who saves an older copy.

import { call } from "./api.js";
import { current, workOf } from "./current.js";
import { stash, stashed } from "./drafts.js";
import { differences, inWords, merged } from "./merge.js";
import { notice } from "./notices.js";
import { openAddressed } from "./opening.js";

/** @import {Opened, Origin, Work} from "./api.js" */
/** @import {Current} from "./current.js" */
/** @typedef {{key: string, origin: Origin, before: Work, after: Work}} Save `before` lacks all that was saved here. */

const MOST_WATCHED = 30;

/** @type {Save[]} */
let saves = stashed("saves") ?? [];

/** @param {string} key @param {Save[]} instead */
function replace(key, ...instead) {
  saves = [...saves.filter((save) => save.key !== key), ...instead].slice(-MOST_WATCHED);
  stash("saves", saves);
  notice(`overwritten ${key}`, null);
}

/** @param {Current} level As it is now stored. @param {Work} base As it was stored before. */
export function noteSave({ draft: { key, origin }, opened }, base) {
  const earlier = saves.find((save) => save.key === key);
  const before = earlier ? merged(earlier.after, earlier.before, base, "theirs", opened).work : base;
  replace(key, { key, origin, before, after: workOf(opened) });
}

/** A stored solution follows from the rest, and is rewritten by any edit. @param {Save} save @param {Work} work @param {Opened} opened */
const restored = ({ before, after }, work, opened) => ({
  ...merged(before, after, work, "mine", opened).work,
  steps: work.steps,
});

/** @param {Save} save */
async function putBack(save) {
  history.pushState(null, "", `#${save.key}`);
  await openAddressed();
  const level = current;
  if (level?.draft.key !== save.key) return;
  level.change((work) => Object.assign(work, structuredClone(restored(save, work, level.opened))));
  replace(save.key);
}

export async function checkSaves() {
  for (const save of saves) {
    const opened = await call("open", save.origin).then(
      (told) => told.opened,
      () => null,
    );
    const lost = opened ? differences(opened, restored(save, workOf(opened), opened), opened) : [];
    if (!opened || lost.length === 0) {
      notice(`overwritten ${save.key}`, null);
      continue;
    }
    const what = inWords(lost, opened, current?.builder.entryName);
    notice(`overwritten ${save.key}`, `What you saved in ${opened.id} has been replaced on disk: ${what}.`, {
      "Put my change back": () => putBack(save),
      "Leave it": () => replace(save.key),
    });
  }
}
