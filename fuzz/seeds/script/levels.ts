import { type Level } from "./level";

type Pair = [number, number];
interface Stage { vials: number[][] }

/* The [first] chapter. */
export const STAGES: readonly { no: number; vials: Pair[] }[] = Object.freeze([
  // Two colors.
  { no: 1, vials: [[1, 0x2], [2, +1], []], 'note': `it\'s \u{9752}` }, // Easy.
  { no: 2, vials: [[1, 2], [1, 2], [],], "hard": false },
] as const);

export const count = STAGES.length;
