// What a page makes of the frames that the program packs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { unpack } from "../../src/report/web/recording.js";

test("the frames from the test in frames.rs are read back", () => {
  const texts = Array.from({ length: 1025 }, (_, index) => `text ${index}`);
  texts[1] = JSON.stringify([["vessel", "A", null, null, 1, 2, null]]);
  texts[2] = JSON.stringify([[["red", [255, 0, 0]], ["blue", [0, 0, 255]]], [], []]);
  const { frames } = unpack({ stage: [1, 2], frames: "?^@@ _@__@?a__@ ", notes: [], cleared: [] }, texts);
  const words = ({ color, isClosed }) => `${isClosed ? "closed " : ""}${color?.name ?? "empty"}`;
  assert.deepEqual(
    frames.map(({ move, status, cells }) => [move, status, ...cells.map(words)]),
    [
      ["text 0", "text 31", "empty", "red"],
      ["text 32", "text 1024", "closed blue", "red"],
    ],
  );
});
