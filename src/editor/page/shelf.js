// The list of levels: the unsaved ones, then each pack's.

import { count, find, make, part, prose } from "../../report/web/dom.js";
import { current, events } from "./current.js";
import { kept, storedKey } from "./drafts.js";
import { openKept } from "./opening.js";
import { patch } from "./patch.js";

/** @import {Pack, Packs} from "./api.js" */
/** @import {Draft} from "./drafts.js" */

/** Of one pack. The search finds the rest. */
const MOST_LISTED = 2000;

const search = find("#find", HTMLInputElement);

/** @type {Packs} */
export let shelved = { stamp: "", games: [], packs: [] };
let drawnFor = "";

/** @param {Draft} draft */
export function nameOf({ origin, work, game }) {
  return origin.kind === "pasted" ? `Pasted ${game} level` : work.id || `New ${game} level`;
}

/** @param {string} key @param {string} name @param {boolean} isValid */
function link(key, name, isValid) {
  return make(
    "a",
    { href: `#${key}`, "aria-current": key === current?.draft.key && "page" },
    name,
    !isValid && make("small", { class: "error" }, " invalid"),
  );
}

/** Two tabs may each have left work on one level. @param {Draft} draft @param {number} index @param {Draft[]} all */
function keptLink(draft, index, all) {
  const versions = all.filter(({ key }) => key === draft.key);
  const number = versions.length > 1 && make("small", {}, ` (version ${versions.indexOf(draft) + 1})`);
  const element = make("a", { href: `#${draft.key}`, "aria-current": isOpen(draft) && "page" }, nameOf(draft), number);
  element.onclick = (event) => {
    event.preventDefault();
    if (!isOpen(kept()[index])) openKept(kept()[index]);
  };
  return element;
}

/** @param {Draft} draft */
const isOpen = ({ name }) => name === current?.draft.name;

/** @param {Pack} pack */
function listing({ name, levels, failures }) {
  const wanted = search.value.trim().toLowerCase();
  const found = levels.filter(([file, id]) => `${id} ${file}`.toLowerCase().includes(wanted));
  const hasChapters = levels.at(0)?.[3] !== levels.at(-1)?.[3];
  const links = found
    .slice(0, MOST_LISTED)
    .flatMap(([file, id, repeat, chapter, isValid], index) => [
      hasChapters && chapter !== found[index - 1]?.[3] && make("h3", {}, `Chapter ${chapter}`),
      link(storedKey(name, file, id, repeat), id, isValid),
    ]);
  const origin = current?.draft.origin;
  const rest = found.length - MOST_LISTED;
  return make(
    "details",
    { open: wanted !== "" || shelved.packs.length === 1 || (origin?.kind !== "pasted" && origin?.pack === name) },
    make("summary", {}, name),
    ...failures.slice(0, 20).map((failure) => make("p", { class: "error" }, ...prose(failure))),
    ...links,
    rest > 0 && make("p", { class: "quiet" }, `And ${count(rest, "more level")}. Search for them.`),
    found.length === 0 && make("p", { class: "quiet" }, "No levels."),
  );
}

function draw() {
  const drafts = kept();
  const unsaved = drafts.map(keptLink);
  // A long list takes longer to draw than a change may.
  const state = JSON.stringify([
    shelved.stamp,
    search.value,
    current?.draft.key,
    drafts.map((draft) => [draft.key, nameOf(draft), isOpen(draft)]),
  ]);
  if (state === drawnFor) return;
  drawnFor = state;
  patch(
    part("#listing"),
    make("section", { id: "unsaved" }, unsaved.length > 0 && make("h2", {}, "Unsaved"), ...unsaved),
    ...shelved.packs.map(listing),
  );
}

/** @param {Packs} packs */
export function shelve(packs) {
  shelved = packs;
  draw();
}

/** On a narrow screen it is folded away. @param {boolean} isShown */
function unfold(isShown) {
  part("#shelf").classList.toggle("shown", isShown);
  part("#levels").setAttribute("aria-expanded", String(isShown));
}

function scrollToCurrent() {
  const [shelf, link] = [part("#shelf"), document.querySelector("#shelf details a[aria-current]")];
  const top = link instanceof HTMLElement ? link.offsetTop : shelf.scrollTop;
  if (top < shelf.scrollTop || top > shelf.scrollTop + shelf.clientHeight)
    shelf.scrollTop = top - shelf.clientHeight / 2;
}

export function setUpShelf() {
  search.addEventListener("input", draw);
  events.addEventListener("status", draw);
  events.addEventListener("open", () => {
    unfold(false);
    requestAnimationFrame(scrollToCurrent);
  });
  part("#levels").onclick = () => {
    // Where it is always shown, the button is the keyboard's way to it.
    unfold(!part("#shelf").classList.contains("shown"));
    search.focus();
  };
}
