// The address holds all that the page shows, so that it can be shared, reloaded and gone back to.

import { make } from "../web/dom.js";
import { levelsNamed } from "./data.js";

/** @import {Level} from "./data.js" */
/** @typedef {Record<string, string | number | null>} Changes An empty value removes its key. */

const NO_LEVEL = { pack: null, id: null, repeat: null, play: null, move: null };
/** Safari throws at more than 100 changes in 30 seconds, as when a slider is dragged. */
const MOST_CHANGES = 60;
const PERIOD = 30_000;
const PAUSE = 1000;

/** It is ahead of the browser's while a change waits. */
export let address = new URLSearchParams();
/** @type {number[]} */
let changeTimes = [];
let waitingChange = 0;
let showAddress = () => {};

/** @param {Changes} changes @param {URLSearchParams} base */
function amended(changes, base) {
  const result = new URLSearchParams(base);
  for (const [key, value] of Object.entries(changes)) {
    if (value) result.set(key, String(value));
    else result.delete(key);
  }
  return result;
}

/** @param {URLSearchParams} parameters */
const hrefOf = (parameters) => location.href.split("#")[0] + (String(parameters) ? `#${parameters}` : "");

export const addressWithoutLevel = () => String(amended(NO_LEVEL, address));

function writeAddress() {
  clearTimeout(waitingChange);
  history.replaceState(history.state, "", hrefOf(address));
}

/** Changes the address without a new entry in the history. @param {Changes} changes */
export function amend(changes) {
  address = amended(changes, address);
  changeTimes = [...changeTimes.filter((time) => time > Date.now() - PERIOD), Date.now()];
  if (changeTimes.length <= MOST_CHANGES) return writeAddress();
  clearTimeout(waitingChange);
  waitingChange = window.setTimeout(writeAddress, PAUSE);
}

/** @param {Level} level @param {Changes} moment A play and a move. @returns {Changes} */
function naming(level, moment) {
  const repeat = levelsNamed(level.pack, level.id).indexOf(level) + 1;
  return { ...NO_LEVEL, pack: level.pack, id: level.id, repeat: repeat > 1 ? repeat : null, ...moment };
}

/** The level that the address names. */
export function addressedLevel() {
  return levelsNamed(address.get("pack"), address.get("id") ?? "")[Number(address.get("repeat") ?? 1) - 1];
}

/** @param {Level} level @param {Changes} moment */
export function openLevel(level, moment = {}) {
  if (!addressedLevel()) {
    writeAddress();
    history.pushState({ isOpenedHere: true }, "");
  }
  amend(naming(level, moment));
  showAddress();
}

/** A level that was opened on the page takes its entry in the history with it. */
export function closeLevel() {
  if (!address.has("id")) return;
  if (history.state?.isOpenedHere) history.back();
  else amend(NO_LEVEL);
}

/** @param {Level} level @param {string} text @param {Changes} moment */
export function levelLink(level, text = level.id, moment = {}) {
  const link = make("a", { href: hrefOf(amended(naming(level, moment), new URLSearchParams())) }, text);
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    openLevel(level, moment);
  });
  return link;
}

/** @param {() => void} show Called now, and whenever the address changes other than by `amend`. */
export function followAddress(show) {
  showAddress = show;
  const follow = () => {
    clearTimeout(waitingChange);
    address = new URLSearchParams(location.hash.slice(1));
    show();
  };
  addEventListener("popstate", follow);
  addEventListener("pageshow", (event) => event.persisted && follow());
  follow();
}
