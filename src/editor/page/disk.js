// Keeps up with what others do to the files.

import { call, messageOf, queue } from "./api.js";
import { current, events, workOf } from "./current.js";
import { exchange, isKept } from "./drafts.js";
import { differences, inWords, merged } from "./merge.js";
import { notice, tell } from "./notices.js";
import { openAddressed, packOf, rescues } from "./opening.js";
import { checkSaves } from "./overwritten.js";
import { shelve, shelved } from "./shelf.js";

/** @import {Opened} from "./api.js" */
/** @import {Current} from "./current.js" */

const POLL_MILLISECONDS = 1000;

/** Saving and looking at the disk take turns, so that neither sees half of the other. */
export const inTurn = queue();

/** Unsaved work is merged with the file's changes, and replaced only if the user says so. @param {Current} level */
function takeChanges(level) {
  const { draft, opened, builder, isUnsaved } = level;
  const theirs = workOf(opened);
  const changed = inWords(differences(draft.base, theirs, opened), opened, builder.entryName);
  const news = `This level has changed on disk: ${changed || "fields that the editor doesn't show"}.`;
  const { clashes } = merged(draft.base, level.work, theirs, "mine", opened);
  if (clashes.length === 0) {
    level.rebase("mine");
    return tell("changed", isUnsaved ? `${news} Your unsaved work is kept beside that.` : news);
  }
  const settle = (/** @type {"mine" | "theirs"} */ winner) => {
    for (const topic of ["changed", "save"]) notice(topic, null);
    level.rebase(winner);
  };
  const both = inWords(clashes, opened, builder.entryName);
  notice(
    "changed",
    `${news} You have changed some of the same: ${both}. Whose should stay there? The rest is merged.`,
    {
      "Take the file's": () => settle("theirs"),
      "Keep mine": () => settle("mine"),
    },
  );
  level.take(level.work);
}

/** @param {Current} level @param {Opened} opened */
function follow(level, opened) {
  const { draft, work } = level;
  level.opened = opened;
  if (draft.origin.kind === "stored") return draft.stamp === opened.stamp ? level.take(work) : takeChanges(level);
  // Another new level may have taken the ID that was proposed for this one.
  const id = work.id === draft.base.id ? opened.id : work.id;
  Object.assign(draft, { base: workOf(opened), stamp: opened.stamp });
  level.take({ ...work, id });
}

/** @param {Current} level */
async function openAgain(level) {
  try {
    const { opened } = await call("open", level.draft.origin);
    if (level !== current) return;
    notice("disk", null);
    follow(level, opened);
  } catch (error) {
    if (level !== current) return;
    notice("disk", messageOf(error), level.isUnsaved ? rescues(level.draft) : {});
    events.dispatchEvent(new Event("change"));
  }
}

async function lookAtDisk() {
  const { packs } = await call("packs", { stamp: shelved.stamp });
  await exchange();
  // Another tab may have gone on from this one's work, and taken its place.
  if (current?.isUnsaved && !isKept(current.draft)) current.remember();
  shelve(packs ?? shelved);
  if (!packs) return;
  if (!current) await openAddressed();
  else if (packOf(current.draft.origin) !== null) await openAgain(current);
  await checkSaves();
}

export async function watchDisk() {
  if (!document.hidden || shelved.stamp === "") notice("server", await inTurn(lookAtDisk).then(() => null, messageOf));
  setTimeout(watchDisk, POLL_MILLISECONDS);
}

export function setUpDisk() {
  events.addEventListener("open", () => {
    notice("changed", null);
    // Work that was kept may be older than the file. This waits until the level is shown.
    const level = current;
    if (level?.draft.name !== undefined) queueMicrotask(() => follow(level, level.opened));
  });
}
