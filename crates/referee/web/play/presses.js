// A second press must not act on the screen that the first one brought up.

import { byId } from "#web/shared/dom.js";

/** How long after a press a new screen ignores the next one. */
const DOUBLE_PRESS_MS = 500;

/** Whether the latest click has done something that the second half of a double click would repeat or undo. */
let hasActed = false;

export function isBusy() {
  return byId("main").ariaBusy === "true";
}

/**
 * Ignores presses while `work` runs, and for a moment longer if it says that the screen is a new one.
 * @param {() => Promise<boolean>} work
 */
export async function ignoringPresses(work) {
  const pressed = performance.now();
  hasActed = true;
  byId("main").ariaBusy = "true";
  if (await work())
    await new Promise((done) => setTimeout(done, pressed + DOUBLE_PRESS_MS - performance.now()));
  byId("main").ariaBusy = "false";
}

/** @param {Event} event */
function ignore(event) {
  event.preventDefault();
  event.stopPropagation();
}

// Enter and Space on a button are clicks too.
byId("main").addEventListener(
  "click",
  (event) => (isBusy() || (hasActed && event.detail > 1) ? ignore(event) : (hasActed = false)),
  { capture: true },
);
byId("main").addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && ignore(event), {
  capture: true,
});
