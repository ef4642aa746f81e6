// Puts the page together: its header, its tabs and its keys.

import { find, make, part } from "../../report/web/dom.js";
import { keepFocus } from "../../report/web/focus.js";
import { messageOf } from "./api.js";
import { handleBuildKey, setUpBuild } from "./build.js";
import { current, events } from "./current.js";
import { askForPaste, askWhere, offerCopy } from "./dialogs.js";
import { setUpDisk, watchDisk } from "./disk.js";
import { playAgain, resumeHand, setUpHand, takeBack } from "./hand.js";
import { setUpMends } from "./mends.js";
import { tell } from "./notices.js";
import { openAddressed, packOf, start } from "./opening.js";
import { patch } from "./patch.js";
import { save, setUpSaving } from "./saving.js";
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
  patch(part("#title"), name, make("span", { class: "quiet" }, facts.filter(Boolean).join(" · ")));
  document.title = level ? `${level.isUnsaved ? "• " : ""}${name} – levelaudit` : name;
  const enabled = { copy: level, undo: level?.done.length, redo: level?.undone.length, save: level?.isUnsaved };
  for (const [id, isEnabled] of Object.entries(enabled)) find(`#${id}`, HTMLButtonElement).disabled = !isEnabled;
}

/** @param {?EventTarget} target */
const takesText = (target) =>
  target instanceof Element && target.matches("textarea, select, input:not([type=checkbox], [type=range])");

/** The keys undo only what the pane shows: an edit, or a move. @param {boolean} isBackward */
function goBack(isBackward) {
  if (!part("#hand").hidden) (isBackward ? takeBack : playAgain)();
  else if (!part("#build").hidden) current?.[isBackward ? "undo" : "redo"]();
}

/** @param {KeyboardEvent} event */
function handleKey(event) {
  if (find("#dialog", HTMLDialogElement).open) return;
  const command = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  if (command === "s") {
    event.preventDefault();
    save();
  } else if (takesText(event.target) && !(command && event.target instanceof HTMLSelectElement)) {
    return;
  } else if (command === "z" || command === "y") {
    event.preventDefault();
    goBack(command === "z" && !event.shiftKey);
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
  copy: () => current && offerCopy(current.sent).catch((error) => tell("save", messageOf(error))),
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

keepFocus();
setUpShelf();
setUpBuild();
setUpHand();
setUpMends();
setUpVerdict();
setUpSaving();
setUpDisk();
showPane("build");
watchDisk();
