// The level that is open, and its history.

import { call } from "./api.js";
import { plain, tiled } from "./builders.js";
import { forget, keep } from "./drafts.js";
import { lineageOf, traced } from "./lineage.js";
import { notice } from "./notices.js";
import { isSame } from "./values.js";

/** @import {Opened, Sent, Work} from "./api.js" */
/** @import {Builder} from "./build.js" */
/** @import {Draft} from "./drafts.js" */

/** "open" is another level, "change" a change of this one, and "status" one of what is saved. */
export const events = new EventTarget();

/** @param {Work} opened @returns {Work} */
export const workOf = ({ native, steps, tag, id }) => ({ native, steps, tag, id });

/** However each came about. @param {Work} a @param {Work} b */
export const isSameWork = (a, b) => isSame(workOf(a), workOf(b));

export class Current {
  /** @type {Work[]} */
  undone = [];
  /** @type {Work[]} */
  done = [];
  /** The names of the swatches. None leaves while the level is open, so each keeps its paint. @type {string[]} */
  colors = [];
  /** @type {unknown} */
  #stroke;

  /** @param {Draft} draft @param {Opened} opened @param {Builder} builder */
  constructor(draft, opened, builder) {
    this.draft = draft;
    this.opened = opened;
    this.gamesBuilder = builder;
  }

  /** With the work that was kept, if any. @param {Omit<Draft, "work" | "game" | "stamp"> & Partial<Draft>} draft */
  static async load(draft) {
    const { opened } = await call("open", draft.origin);
    /** @type {Builder} */
    const builder = opened.builder ? (await import(`../../${opened.builder}`)).builder : tiled;
    const work = workOf(opened);
    if (draft.origin.kind === "new") work.native = builder.blank(structuredClone(opened.native), opened);
    return new Current({ work, game: opened.game, stamp: opened.stamp, ...draft }, opened, builder);
  }

  get work() {
    return this.draft.work;
  }

  /** A level that is too far from its game's form has no tools. */
  get builder() {
    return this.gamesBuilder.fits(this.work.native, this.opened) ? this.gamesBuilder : plain;
  }

  get isUnsaved() {
    return this.draft.origin.kind !== "stored" || !isSameWork(this.work, this.opened);
  }

  /** @returns {Sent} */
  get sent() {
    this.colors = [...new Set([...this.colors, ...this.builder.colors(this.work.native, this.opened)])];
    return { ...this.work, origin: this.draft.origin, colors: this.colors, lineage: lineageOf(this.work, this.opened) };
  }

  /** @param {(work: Work) => void} alter @param {unknown} [stroke] Changes that share one are undone together. */
  change(alter, stroke) {
    const work = structuredClone(this.work);
    work.lineage = traced(work, this.opened, alter);
    if (isSameWork(work, this.work)) return;
    if (stroke === undefined || stroke !== this.#stroke) this.done.push(this.work);
    this.#stroke = stroke;
    this.undone = [];
    this.take(work);
  }

  undo() {
    this.#step(this.done, this.undone);
  }

  redo() {
    this.#step(this.undone, this.done);
  }

  /** @param {Work[]} from @param {Work[]} to */
  #step(from, to) {
    const work = from.pop();
    if (!work) return;
    to.push(this.work);
    this.#stroke = undefined;
    this.take(work);
  }

  /** @param {Work} work */
  take(work) {
    // A level that is stored keeps its ID, even where its history goes back to before it had that.
    this.draft.work = this.draft.origin.kind === "stored" ? { ...work, id: this.opened.id } : work;
    this.remember();
    events.dispatchEvent(new Event("change"));
  }

  remember() {
    if (!this.isUnsaved) forget(this.draft);
    const isSafe = !this.isUnsaved || keep(this.draft);
    notice("storage", isSafe ? null : "This browser can't keep your work. Save it or copy it out before you leave.");
    window.onbeforeunload = isSafe ? null : (event) => event.preventDefault();
    events.dispatchEvent(new Event("status"));
  }
}

/** @type {?Current} */
export let current = null;

/** @param {?Current} level */
export function show(level) {
  current = level;
  for (const kind of ["open", "change", "status"]) events.dispatchEvent(new Event(kind));
}
