/** @import { Runner } from "./types.js" */
import { oneAtATime } from "../clicks.js";
import { byId } from "../dom.js";

/**
 * Starts a new session. If a turn is running, the person first says what becomes of it.
 * @param {Runner} runner
 * @param {boolean} busy
 */
export function newSession(runner, busy) {
  if (!busy) {
    reset(runner, true);
    return;
  }
  const dialog = byId("leave", HTMLDialogElement);
  for (const button of dialog.querySelectorAll("button")) {
    // Not on the dialog's close event, which comes a frame later, when the dialog may be open again.
    button.onclick = () => {
      dialog.close();
      if (button.value) reset(runner, button.value === "keep");
    };
  }
  dialog.showModal();
}

const reset = oneAtATime((/** @type {Runner} */ runner, /** @type {boolean} */ keepTurn) => {
  byId("message", HTMLElement).focus();
  return runner.tryCall("ttw.reset", { keepTurn });
});
