// Puts the page together: its header, its tabs and its keys.

import { fill, find, make, part } from "../../report/web/dom.js";
import { messageOf } from "./api.js";
import { handleBuildKey, setUpBuild } from "./build.js";
import { current, events } from "./current.js";
import { askForPaste, askWhere, offerCopy } from "./dialogs.js";
import { resumeHand, setUpHand } from "./hand.js";
import { setUpMends } from "./mends.js";
import { notice } from "./notices.js";
import { openAddressed, packOf, start } from "./opening.js";
import { save, setUpSaving, watchDisk } from "./saving.js";
import { nameOf, setUpShelf, shelved } from "./shelf.js";
import { playback, setUpVerdict } from "./verdict.js";

const PANES = ["build", "hand", "solution"];

/** @param {string} wanted */
function showPane(wanted) {
  for (const pane of PANES) {
    part(`#${pane}`).hidden = pane !== wanted;
    part(`[data-pane=${pane}]`).setAttribute("aria-pressed", String(pane === wanted));
  }
  resumeHand();
}

function showStatus() {
  const level = current;
  const name = level ? nameOf(level.draft) : "levelaudit";
  const facts = [
    level && packOf(level.draft.origin),
    level?.opened.isReleased && "released",
    level && (level.isUnsaved ? "unsaved" : "saved"),
  ];
  fill(part("#title"), name, make("span", { class: "quiet" }, facts.filter(Boolean).join(" · ")));
  document.title = level ? `${level.isUnsaved ? "• " : ""}${name} – levelaudit` : name;
  const enabled = { copy: level, undo: level?.done.length, redo: level?.undone.length, save: level?.isUnsaved };
  for (const [id, isEnabled] of Object.entries(enabled)) find(`#${id}`, HTMLButtonElement).disabled = !isEnabled;
}

/** @param {?EventTarget} target */
const takesText = (target) =>
  target instanceof Element && target.matches("textarea, select, input:not([type=checkbox], [type=range])");

/** @param {KeyboardEvent} event */
function handleKey(event) {
  if (find("#dialog", HTMLDialogElement).open) return;
  const command = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  if (command === "s") {
    event.preventDefault();
    // What is being typed counts.
    if (takesText(event.target) && event.target instanceof HTMLElement) event.target.blur();
    save();
  } else if (takesText(event.target)) {
    return;
  } else if (command === "z" || command === "y") {
    event.preventDefault();
    if (command === "z" && !event.shiftKey) current?.undo();
    else current?.redo();
  } else if (!command && !part("#build").hidden) {
    handleBuildKey(event);
  } else if (!part("#solution").hidden && !event.defaultPrevented) {
    playback.handleKey(event);
  }
}

const actions = {
  new: () =>
    askWhere(
      shelved,
      { title: "A new level", verb: "Start", pack: current && packOf(current.draft.origin) },
      (origin) => start(origin).then(() => showPane("build")),
    ),
  paste: () => askForPaste(start),
  copy: () => current && offerCopy(current.sent).catch((error) => notice("save", messageOf(error))),
  undo: () => current?.undo(),
  redo: () => current?.redo(),
  save,
};
for (const [id, action] of Object.entries(actions)) part(`#${id}`).onclick = action;
for (const pane of PANES) part(`[data-pane=${pane}]`).onclick = () => showPane(pane);
document.addEventListener("keydown", handleKey);
document.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text");
  if (text && !takesText(event.target) && !find("#dialog", HTMLDialogElement).open) askForPaste(start, text);
});
window.addEventListener("hashchange", openAddressed);
events.addEventListener("open", () => (part("#work").hidden = current === null));
events.addEventListener("status", showStatus);

setUpShelf();
setUpBuild();
setUpHand();
setUpMends();
setUpVerdict();
setUpSaving();
showPane("build");
watchDisk();
