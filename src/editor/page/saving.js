// Saves the level, and says beforehand what that will do.

import { button, fill, make, part, prose } from "../../report/web/dom.js";
import { call, messageOf } from "./api.js";
import { row } from "./controls.js";
import { current, events, isSameWork, workOf } from "./current.js";
import { ask } from "./dialogs.js";
import { inTurn } from "./disk.js";
import { forget, storedKey } from "./drafts.js";
import { notice, tell } from "./notices.js";
import { addToPack, discard, packOf } from "./opening.js";
import { noteSave } from "./overwritten.js";
import { useTyped } from "./typing.js";

/** @import {Preview, Saved, Work} from "./api.js" */
/** @import {Current} from "./current.js" */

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
    !preview && make("p", { class: "quiet" }, "It is in no pack. The editor keeps it until you discard it."),
  ];
  const others = row(
    draft.origin.kind === "stored" && button("Duplicate", () => addToPack(level)),
    isUnsaved && button("Discard", () => discard(draft)),
  );
  fill(part("#saving"), ...lines, others);
  const isStuck = preview?.lacksPlace && level.done.length > 0;
  notice("no-place", isStuck ? (preview?.refusal ?? null) : null, isStuck ? { "Undo it": () => level.undo() } : {});
}

/** @param {Current} level @param {Work} work What was sent. @param {Saved} saved */
function takeSaved(level, work, { origin, opened, changes }) {
  forget(level.draft);
  if (!opened || origin.kind !== "stored") {
    return notice("save", "It is saved, outside the part of the pack that the editor was started on.");
  }
  const key = storedKey(origin.pack, origin.file, origin.id, origin.repeat);
  const old = level.draft;
  level.draft = { ...old, key, origin, base: workOf(opened), stamp: opened.stamp };
  level.opened = opened;
  if (old.origin.kind === "stored") noteSave(level, old.base);
  notice("changed", null);
  if (level === current) history.replaceState(null, "", `#${key}`);
  level.take(isSameWork(level.work, work) ? workOf(opened) : level.work);
  if (changes.length > 0) tell("save", ["Saved.", ...changes].join(" "));
}

/** @param {Current} level @param {string[]} accepted */
async function saveAccepting(level, accepted) {
  const { unsaved } = await inTurn(async () => {
    const { work } = level;
    // A double click asks twice.
    if (!level.isUnsaved) return { unsaved: undefined };
    const told = await call("save", { draft: level.sent, stamp: level.draft.stamp, accepted });
    if (told.saved) takeSaved(level, work, told.saved);
    return told;
  });
  if (!unsaved) return;
  const cautions = unsaved.map((caution) => make("p", {}, ...prose(caution)));
  if (await ask("Before you save", cautions, "Save anyway")) await saveAccepting(level, unsaved);
}

export async function save() {
  if (!useTyped()) return tell("save", "Not saved. First correct what you typed, or discard it.");
  if (!current?.isUnsaved) return;
  if (packOf(current.draft.origin) === null) return void addToPack(current);
  notice("save", null);
  await saveAccepting(current, []).catch((error) => tell("save", `Not saved. ${messageOf(error)}`));
}

export function setUpSaving() {
  events.addEventListener("open", () => ["save", "no-place"].forEach((topic) => notice(topic, null)));
}
