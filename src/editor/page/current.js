// The level that is open, and its history.

import { call } from "./api.js";
import { plain, tiled } from "./builders.js";
import { forget, keep, stash } from "./drafts.js";
import { lineageOf, traced } from "./lineage.js";
import { merged } from "./merge.js";
import { isSame } from "./values.js";

/** @import {Opened, Sent, Work} from "./api.js" */
/** @import {Builder} from "./build.js" */
/** @import {Draft} from "./drafts.js" */

/** "open" is another level, "change" a change of this one, and "status" one of what is saved. */
export const events = new EventTarget();

/** @param {Work} opened @returns {Work} */
export const workOf = ({ native, steps, tag, id, carried }) => ({ native, steps, tag, id, carried });

/** However each came about. @param {Work} a @param {Work} b */
export const isSameWork = (a, b) => isSame([a.native, a.steps, a.tag, a.id], [b.native, b.steps, b.tag, b.id]);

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

  /** With the work that was kept, if any. @param {Pick<Draft, "key" | "origin"> & Partial<Draft>} draft */
  static async load(draft) {
    const { opened } = await call("open", draft.origin);
    /** @type {Builder} */
    const builder = opened.builder ? (await import(`../../${opened.builder}`)).builder : tiled;
    const work = workOf(opened);
    if (draft.origin.kind === "new") work.native = builder.blank(structuredClone(opened.native), opened);
    return new Current(
      { work, typed: {}, base: workOf(opened), game: opened.game, stamp: opened.stamp, ...structuredClone(draft) },
      opened,
      builder,
    );
  }

  get work() {
    return this.draft.work;
  }

  /** A level that is too far from its game's form has no tools. */
  get builder() {
    return this.gamesBuilder.fits(this.work.native, this.opened) ? this.gamesBuilder : plain;
  }

  get isUnsaved() {
    const { origin, typed, base } = this.draft;
    return origin.kind !== "stored" || !isSameWork(this.work, base) || Object.keys(typed).length > 0;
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
    if (this.builder.fits(work.native, this.opened)) this.builder.settle?.(work.native, this.opened);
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

  /**
   * Takes in what has changed on disk, in the history too. So Undo never takes back another person's edit.
   * @param {"mine" | "theirs"} winner Where the work and the file have both changed.
   */
  rebase(winner) {
    const [{ base }, theirs] = [this.draft, workOf(this.opened)];
    const work = merged(base, this.work, theirs, winner, this.opened).work;
    const moved = (/** @type {Work[]} */ history) =>
      history
        .map((old) => merged(base, old, theirs, "theirs", this.opened).work)
        .filter((it, at, all) => !isSameWork(it, all[at + 1] ?? work));
    [this.done, this.undone] = [moved(this.done), moved(this.undone)];
    Object.assign(this.draft, { base: theirs, stamp: this.opened.stamp });
    this.#stroke = undefined;
    this.take(work);
  }

  /** @param {Work} work */
  take(work) {
    // A level that is stored keeps its ID, even where its history goes back to before it had that.
    this.draft.work =
      this.draft.origin.kind === "stored" ? { ...work, id: this.opened.id, carried: this.opened.carried } : work;
    this.remember();
    events.dispatchEvent(new Event("change"));
  }

  remember() {
    if (this.isUnsaved) keep(this.draft);
    else forget(this.draft);
    if (this === current) stash("draft", this.isUnsaved ? this.draft : null);
    events.dispatchEvent(new Event("status"));
  }
}

/** @type {?Current} */
export let current = null;

/** @param {?Current} level */
export function show(level) {
  current = level;
  stash("draft", level?.isUnsaved ? level.draft : null);
  for (const kind of ["open", "change", "status"]) events.dispatchEvent(new Event(kind));
}
