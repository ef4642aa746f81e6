// Calls to the server, and the types of what it tells. src/editor/api has the other side.

/** @import {Complaint, Lead} from "../../report/web/lead.js" */
/** @import {Area, Recording} from "../../report/web/recording.js" */
/** @import {Draft} from "./drafts.js" */

/** @typedef {Record<string, any>} Level In the native form. */
/**
 * @typedef {{kind: "stored", pack: string, file: string, id: string, repeat: number}
 *   | {kind: "new", pack: ?string, game: string}
 *   | {kind: "pasted", text: string, ordinal: number}} Origin
 */
/** @typedef {{kind: string, of?: any}} Type This and `Field` are as in src/fields/field.rs. */
/**
 * @typedef {{name: string, type: Type, about: string, scope: string, default: any, label: ?string,
 *   is_required: boolean}} Field
 */
/** @typedef {Record<string, (?number)[]>} Lineage For each list, the index that each entry has in the file. */
/**
 * @typedef {{native: Level, steps: unknown, tag: ?string, id: string, carried?: ?string,
 *   lineage?: {stamp: string, lists: Lineage}}} Work
 *   All that the user can change. `carried` has the other fields that the level takes into a pack.
 */
/** @typedef {Omit<Work, "lineage"> & {origin: Origin, colors: string[], lineage: Lineage}} Sent */
/** @typedef {[file: string, id: string, repeat: number, chapter: number, isValid: boolean]} Listed */
/** @typedef {{name: string, games: string[], levels: Listed[], failures: string[]}} Pack */
/** @typedef {{stamp: string, games: string[], packs: Pack[]}} Packs */
/**
 * @typedef {Work & {game: string, builder: ?string, stamp: string, file: ?string, count: number, isNative: boolean,
 *   isReleased: boolean, fields: Field[], usual: Level, tiles: string[], colors: string[], items: string[],
 *   mapped: Record<string, string>}} Opened
 *   `usual` has what holds for each field that the level leaves out, and `mapped` the keys of its pack's mapping.
 */
/** @typedef {{picture: ?Recording, texts: string[], paints: number[][]}} Layout */
/**
 * @typedef {{isFinal: boolean, isCounting: boolean, verdict: string, lead: Lead, headline: string,
 *   difficulty: ?number, band: ?string, helperName: string, mostHelpers: number, deal: ?number,
 *   findings: Complaint[], remarks: string[], plays: Recording[],
 *   texts: string[]}} Verdict
 */
/**
 * @typedef {{svg: string, standing: ?string,
 *   points: {id: ?string, file: ?string, repeat: number, difficulty: ?number, verdict: string}[]}} Curve
 */
/** @typedef {{refusal?: string, lacksPlace?: boolean, file?: string, changes?: string[]}} Preview */
/** @typedef {{name: string, way: ?string, areas: Area[]}} Offer A legal move. Its first area is where it starts. */
/** @typedef {{play: Recording, texts: string[], legal: Offer[], limit: ?number, steps: unknown, isStorable: boolean}} Position */
/**
 * @typedef {{kind: "winnable", moves: number, isOptimal: boolean, hint: number}
 *   | {kind: "lost", after: number, isExact: boolean} | {kind: "unknown"}} Fate
 */
/** @typedef {{edits: string, figures: string, native: Level}} Choice */
/** @typedef {{own: ?string, refusal: ?string, native: string, lacksRules: boolean}} Copy */
/** @typedef {{origin: Origin, changes: string[], opened: ?Opened}} Saved */
/**
 * @typedef {{packs: ?Packs, opened: Opened, layout: Layout, verdict: Verdict, curve: ?Curve, saving: ?Preview,
 *   position: Position, fate: Fate, choices: Choice[], copy: Copy, saved: Saved, unsaved: string[], progress: number,
 *   held: boolean[], drafts: Draft[], error: string}} Told
 */
/** @typedef {{[Kind in keyof Told]?: (told: Told[Kind]) => void}} Listeners */

const GONE = "The editor doesn't answer. Start `levelaudit edit` again, and open the address that it prints.";

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {Response} response */
async function* lines(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const piece = await reader?.read().catch(() => Promise.reject(new Error(GONE)));
    if (!piece || piece.done) return;
    const whole = (rest + piece.value).split("\n");
    rest = whole.pop() ?? "";
    yield* whole;
  }
}

/**
 * Resolves to the last of each kind of thing that was told.
 * @param {string} name
 * @param {unknown} request
 * @param {Listeners} listeners
 * @param {AbortSignal} [signal]
 */
export async function call(name, request, listeners = {}, signal) {
  const sent = fetch(`api/${name}`, { method: "POST", body: JSON.stringify(request), signal });
  const response = await sent.catch(() => Promise.reject(new Error(GONE)));
  if (!response.ok) throw new Error(response.status === 403 ? GONE : (await response.text()) || "The editor failed.");
  /** @type {Partial<Told>} */
  const all = {};
  for await (const line of lines(response)) {
    signal?.throwIfAborted();
    const told = JSON.parse(line);
    if (told.error) throw new Error(told.error);
    Object.assign(all, told);
    for (const [kind, listener] of Object.entries(listeners))
      if (kind in told) listener(/** @type {never} */ (told[kind]));
  }
  return /** @type {Told} */ (all);
}

/** Calls of which only the newest counts. Nothing more is heard of an older one, and the server drops its work. */
export class Newest {
  #controller = new AbortController();

  stop() {
    this.#controller.abort();
  }

  /** @param {string} name @param {unknown} request @param {Listeners} listeners */
  call(name, request, listeners) {
    this.stop();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    call(name, request, listeners, signal).catch((error) => signal.aborted || listeners.error?.(messageOf(error)));
  }
}

/** Makes a function that starts each piece of work only once those before it have ended. */
export function queue() {
  /** @type {Promise<unknown>} */
  let turn = Promise.resolve();
  /** @template T @param {() => Promise<T>} work */
  return (work) => {
    const done = turn.then(work);
    turn = done.catch(() => {});
    return done;
  };
}
