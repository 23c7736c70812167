// Node.js runs this before a bot. It makes Math.random follow from REFEREE_MOVE_SEED.
"use strict";

if (process.env.REFEREE_MOVE_SEED) {
  const seed = BigInt(process.env.REFEREE_MOVE_SEED);
  // Each worker runs this file too, and needs numbers of its own. Node.js disables `process.abort` in a worker.
  // Loading worker_threads in the main thread would add a quarter to a quick move.
  const threadId = "disabled" in process.abort ? require("worker_threads").threadId : 0;
  let [a, b, c, counter] = [Number(seed >> 32n) | 0, Number(seed & 0xffffffffn) | 0, threadId, 1];

  /**
   * The generator SFC32.
   * @returns {number} 32 bits
   */
  const next = () => {
    const result = (a + b + counter) | 0;
    counter = (counter + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + result) | 0;
    return result >>> 0;
  };

  // Its first numbers are too like the seed.
  for (let skipped = 0; skipped < 15; skipped++) next();
  Math.random = () => ((next() >>> 5) * 2 ** 26 + (next() >>> 6)) / 2 ** 53;
}
