/** @import { Runner, State } from "./types.js" */
import { oneAtATime } from "../clicks.js";
import { byId } from "../dom.js";
import { windowId } from "./window-session.js";

/** The line under the header: which tab the session works on, or that it has no browser tools. */
export class BrowserBar {
  #label = byId("browser-label", HTMLElement);
  #title = byId("browser-tab", HTMLElement);
  #showTab = byId("show-tab", HTMLButtonElement);
  #turnOn = byId("browser-on", HTMLButtonElement);
  /** @type {State | undefined} */
  #state;
  #renders = 0;

  /** @param {Runner} runner */
  constructor(runner) {
    this.#turnOn.onclick = oneAtATime(async () => {
      if (await runner.tryCall("ttw.session.set", { browser: true })) byId("message", HTMLElement).focus();
    });
    const { onActivated, onUpdated, onRemoved, onAttached } = chrome.tabs;
    for (const event of [onActivated, onUpdated, onRemoved, onAttached]) event.addListener(() => this.#render());
  }

  /** @param {State | undefined} state Of the session, if one is attached. */
  show(state) {
    if (state === this.#state) return;
    this.#state = state;
    this.#render();
  }

  async #render() {
    const state = this.#state;
    const render = ++this.#renders;
    const tab = await findTab(state?.tab);
    if (render !== this.#renders) return;

    const off = state?.browser === false;
    const working = state?.status !== "idle";
    const outOfSight = typeof tab === "object" && !(tab.active && tab.windowId === windowId);
    const bar = byId("browser-bar", HTMLElement);
    bar.hidden = !off && !tab;
    bar.classList.toggle("warn", off || (working && outOfSight));
    setText(this.#label, off ? "The browser tools are off in this session." : working ? "Working on" : "Worked on");
    setText(this.#title, typeof tab === "object" ? tab.title || tab.url || "" : (tab ?? ""));
    this.#title.title = typeof tab === "object" ? (tab.url ?? "") : "";
    this.#turnOn.hidden = !off;
    this.#turnOn.disabled = working; // a running agent keeps the tools that it started with
    this.#showTab.hidden = !outOfSight;
    this.#showTab.onclick = () => typeof tab === "object" && bringToFront(tab);
  }
}

/**
 * @param {State["tab"]} wanted
 * @returns {Promise<chrome.tabs.Tab | string | undefined>} Words, for a tab that this browser cannot see.
 */
async function findTab(wanted) {
  if (!wanted) return undefined;
  const { profileId } = await chrome.storage.local.get("profileId");
  if (wanted.profileId !== profileId) return "a tab in another browser";
  return chrome.tabs.get(wanted.id).catch(() => undefined); // it has been closed
}

/** @param {chrome.tabs.Tab} tab */
async function bringToFront({ id, windowId }) {
  await chrome.tabs.update(id, { active: true });
  await chrome.windows.update(windowId, { focused: true });
}

/**
 * A screen reader announces every rewrite.
 * @param {HTMLElement} element
 * @param {string} text
 */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
