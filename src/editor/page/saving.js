// Saves the level, and keeps up with what others do to its file.

import { button, fill, make, part, prose } from "../../report/web/dom.js";
import { call, messageOf } from "./api.js";
import { row } from "./controls.js";
import { current, events, isSameWork, workOf } from "./current.js";
import { ask } from "./dialogs.js";
import { forget, storedKey } from "./drafts.js";
import { notice } from "./notices.js";
import { addToPack, discard, openAddressed, packOf, rescues } from "./opening.js";
import { shelve, shelved } from "./shelf.js";

/** @import {Opened, Preview, Saved, Work} from "./api.js" */
/** @import {Current} from "./current.js" */

const POLL_MILLISECONDS = 1000;

/** Saving and looking at the disk take turns, so that neither sees half of the other. @type {Promise<unknown>} */
let turn = Promise.resolve();
/** @template T @param {() => Promise<T>} work */
function inTurn(work) {
  const done = turn.then(work);
  turn = done.catch(() => {});
  return done;
}

/** @param {?Preview} preview */
export function showPreview(preview) {
  if (!current) return;
  const level = current;
  const { isUnsaved, opened, draft } = level;
  const changes = (isUnsaved && preview?.changes) || [];
  const lines = [
    opened.isReleased &&
      make(
        "p",
        { class: isUnsaved ? "warning" : "quiet" },
        ...prose("This level is released. A change to its puzzle needs `levelaudit seal --bump`."),
      ),
    preview?.refusal && make("p", { class: "error" }, ...prose(`It can't be saved. ${preview.refusal}`)),
    isUnsaved && preview?.file && make("p", {}, ...prose([`Save writes \`${preview.file}\`.`, ...changes].join(" "))),
    !preview && make("p", { class: "quiet" }, "It is in no pack. This browser keeps it until you discard it."),
  ];
  const others = row(
    draft.origin.kind === "stored" && button("Duplicate", () => addToPack(level)),
    isUnsaved && button("Discard", () => discard(draft)),
  );
  fill(part("#saving"), ...lines, others);
}

/** @param {Current} level @param {Work} work What was sent. @param {Saved} saved */
function takeSaved(level, work, { origin, opened, changes }) {
  forget(level.draft);
  if (!opened || origin.kind !== "stored") {
    return notice("save", "It is saved, outside the part of the pack that the editor was started on.");
  }
  const key = storedKey(origin.pack, origin.file, origin.id, origin.repeat);
  level.draft = { ...level.draft, key, origin, stamp: opened.stamp };
  level.opened = opened;
  if (level === current) history.replaceState(null, "", `#${key}`);
  level.take(isSameWork(level.work, work) ? workOf(opened) : level.work);
  notice("save", changes.length > 0 ? ["Saved.", ...changes].join(" ") : null, { OK: () => notice("save", null) });
}

/** @param {Current} level @param {string[]} accepted */
async function saveAccepting(level, accepted) {
  const { unsaved } = await inTurn(async () => {
    const { work } = level;
    const told = await call("save", { draft: level.sent, stamp: level.draft.stamp, accepted });
    if (told.saved) takeSaved(level, work, told.saved);
    return told;
  });
  if (!unsaved) return;
  const cautions = unsaved.map((caution) => make("p", {}, ...prose(caution)));
  if (await ask("Before you save", cautions, "Save anyway")) await saveAccepting(level, unsaved);
}

export async function save() {
  if (!current?.isUnsaved) return;
  if (packOf(current.draft.origin) === null) return void addToPack(current);
  notice("save", null);
  await saveAccepting(current, []).catch((error) =>
    notice("save", `Not saved. ${messageOf(error)}`, { OK: () => notice("save", null) }),
  );
}

/** Work that is unsaved is never replaced unasked. @param {Current} level @param {Opened} opened */
function follow(level, opened) {
  const isUntouched = !level.isUnsaved && level.draft.stamp === level.opened.stamp;
  level.opened = opened;
  const settle = (/** @type {Work} */ work) => {
    level.draft.stamp = opened.stamp;
    notice("disk", null);
    notice("save", null);
    if (!isSameWork(work, level.work)) level.done.push(level.work);
    level.take(work);
  };
  if (level.draft.origin.kind !== "stored" || level.draft.stamp === opened.stamp) {
    notice("disk", null);
    level.take(level.work);
  } else if (isUntouched || !level.isUnsaved) {
    settle(workOf(opened));
  } else {
    notice("disk", "This level has changed on disk, and you have unsaved work on it.", {
      "Take the file's": () => settle(workOf(opened)),
      "Keep mine": () => settle(level.work),
    });
    level.take(level.work);
  }
}

async function lookAtDisk() {
  const { packs } = await call("packs", { stamp: shelved.stamp });
  if (!packs) return;
  shelve(packs);
  const level = current;
  if (!level) return openAddressed();
  if (packOf(level.draft.origin) === null) return;
  await call("open", level.draft.origin).then(
    ({ opened }) => level === current && follow(level, opened),
    (error) => {
      if (level !== current) return;
      notice("disk", messageOf(error), level.isUnsaved ? rescues(level.draft) : {});
      events.dispatchEvent(new Event("change"));
    },
  );
}

export async function watchDisk() {
  if (!document.hidden || shelved.stamp === "") {
    const failure = await inTurn(lookAtDisk).then(() => null, messageOf);
    notice("server", failure);
  }
  setTimeout(watchDisk, POLL_MILLISECONDS);
}

export function setUpSaving() {
  events.addEventListener("open", () => {
    notice("save", null);
    // Work that was kept may be older than the file. This waits until the notice of the opening is given.
    const level = current;
    if (level && level.draft.stamp !== level.opened.stamp) queueMicrotask(() => follow(level, level.opened));
  });
}
