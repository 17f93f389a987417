/** @import { State } from "./types.js" */
import { byId } from "../dom.js";

/** What becomes of a risky step, by mode. @type {Record<string, string>} */
const PROMISES = {
  interactive: "Your policy checks each step, and asks you before a risky one.",
  restricted: "Your policy checks each step, and blocks a risky one.",
  "full-auto": "In Full-auto it sends forms and runs commands without asking. Only your policy stops it.",
};

/** What an empty session says: where a task starts, and what is asked about. */
export class Welcome {
  /** @type {State | undefined} */
  #state;
  #onWebPage = true;

  constructor() {
    for (const event of [chrome.tabs.onActivated, chrome.tabs.onUpdated]) event.addListener(() => this.#lookAtTab());
    this.#lookAtTab();
  }

  /** @param {State | undefined} state Of the session. */
  show(state) {
    this.#state = state;
    const start = this.#onWebPage
      ? "It starts on the tab beside this panel. "
      : "This tab shows no web page, so name a site in your task, or open one. ";
    byId("examples", HTMLElement).hidden = !this.#onWebPage;
    byId("promise", HTMLElement).textContent = (state?.browser ? start : "") + (PROMISES[state?.mode ?? ""] ?? "");
  }

  async #lookAtTab() {
    const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
    this.#onWebPage = /^https?:/.test(tab?.url || tab?.pendingUrl || "");
    this.show(this.#state);
  }
}
