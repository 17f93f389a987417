/** @import { MenuContext } from "../../worker/protocol.js" */
/** @import { PageContext, Runner, State } from "./types.js" */
import { DRAFT, MENU_CONTEXT, RESTORED } from "../../worker/protocol.js";
import { disableBriefly, oneAtATime } from "../clicks.js";
import { byId } from "../dom.js";
import { describeContext } from "./timeline.js";
import { windowId } from "./window-session.js";

/** @typedef {{text?: string, attachment?: PageContext, queuedIn?: string[]}} Draft */

/** The draft is in session storage, which never reaches the disk: a task may hold a password. */
const OWN_DRAFT = DRAFT + windowId;
const RESTORED_DRAFT = RESTORED + OWN_DRAFT;
/** A task that takes longer to be confirmed says that it is on its way. */
const SLOW_MS = 500;

/** The task box, with Send, Stop, the queued message, and the page or selection that the context menu attached. */
export class Composer {
  #box = byId("message", HTMLTextAreaElement);
  #send = byId("send", HTMLButtonElement);
  #stop = byId("stop", HTMLButtonElement);
  /** @type {PageContext | undefined} */
  #attachment;
  /** @type {State | undefined} */
  #state;
  /** The sessions in which this window has queued a message. Only such a one comes back by itself. @type {Set<string>} */
  #queuedIn = new Set();
  #runner;
  #prepare;

  /**
   * @param {Runner} runner
   * @param {() => Promise<boolean>} prepare Is called before a task is sent, and says whether it may be.
   */
  constructor(runner, prepare) {
    this.#runner = runner;
    this.#prepare = prepare;
    byId("composer", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      this.#submit();
    };
    this.#box.oninput = () => this.#edited();
    this.#box.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      this.#submit();
    };
    addEventListener("keydown", ({ key, isComposing }) => {
      const closesSomething = isComposing || document.querySelector("dialog[open]");
      if (key === "Escape" && !closesSomething && !this.#stop.hidden) runner.tryCall("ttw.abort");
    });
    this.#stop.onclick = () => {
      this.#box.focus();
      runner.tryCall("ttw.abort");
    };
    byId("unqueue", HTMLElement).onclick = () => this.#takeBack();
    byId("drop-attachment", HTMLElement).onclick = () => this.#attach(undefined);
    for (const example of byId("examples", HTMLElement).querySelectorAll("button")) {
      example.onclick = () => this.#addText(example.textContent);
    }
    chrome.storage.session.onChanged.addListener((changes) => {
      if (changes[MENU_CONTEXT]) this.#takeMenuContext();
      if (changes[RESTORED_DRAFT]?.newValue) this.#takeDraft(RESTORED_DRAFT);
    });
    this.#takeDraft(OWN_DRAFT)
      .then(() => this.#takeDraft(RESTORED_DRAFT))
      .then(() => this.#takeMenuContext());
    this.#box.focus();
  }

  /** @param {State | undefined} state Of the session, if one is attached. */
  show(state) {
    this.#state = state;
    byId("queued", HTMLElement).hidden = !state?.queued;
    byId("queued-text", HTMLElement).textContent = state?.queued ?? "";
    this.#showButtons();
    if (!state || !this.#queuedIn.has(state.sessionId)) return;
    if (!state.queued) {
      this.#queuedIn.delete(state.sessionId);
      this.#edited();
    } else if (state.status === "idle") {
      this.#takeBack(); // its turn was stopped, or failed
    }
  }

  #showButtons() {
    const busy = this.#state !== undefined && this.#state.status !== "idle";
    const onlyStop = busy && !this.#box.value.trim();
    if (onlyStop && !this.#send.hidden) disableBriefly([this.#stop]); // it takes Send's place
    this.#send.disabled = !this.#state;
    this.#send.hidden = onlyStop;
    this.#send.title = busy ? "Send after this turn (Enter)" : "Send (Enter)";
    this.#stop.hidden = !busy;
    this.#box.placeholder = busy ? "Queue a message" : "Describe a task";
  }

  /** Sends the task. The text stays in the box until the runner has taken it. */
  #submit = oneAtATime(async () => {
    const message = this.#box.value;
    if (!message.trim() || !this.#state) return;
    const { sessionId } = this.#state;
    const slow = setTimeout(() => this.#showSending("Sending…"), SLOW_MS);
    const taken = (await this.#prepare()) && (await this.#prompt(message));
    clearTimeout(slow);
    this.#showSending(taken || this.#state ? "" : "The runner did not confirm your task, so it is still in the box.");
    if (!taken) return;
    if (this.#box.value.startsWith(message)) this.#box.value = this.#box.value.slice(message.length);
    if (taken.queued) this.#queuedIn.add(sessionId);
    this.#attach(undefined);
    this.show(this.#state);
  });

  /** @param {string} message */
  async #prompt(message) {
    const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
    const { cliPath } = await chrome.storage.local.get("cliPath");
    // A page's title and address go along only when the person attached them: the policy may deny the site.
    const context = this.#attachment ?? { tabId: tab?.id };
    return this.#runner.tryCall("ttw.prompt", { message: message.trim(), context, cliPath, queue: true });
  }

  /** @param {string} text */
  #showSending(text) {
    Object.assign(byId("sending", HTMLElement), { hidden: !text, textContent: text });
  }

  /** Moves the queued message back into the box. */
  #takeBack = oneAtATime(async () => {
    /** @type {{message: string, context?: PageContext} | undefined} */
    const queued = await this.#runner.tryCall("ttw.unqueue");
    if (!queued?.message) return;
    if (describeContext(queued.context)) this.#attach(queued.context);
    this.#addText(queued.message);
  });

  /** Puts a text before what is in the box, which is never replaced. @param {string} text */
  #addText(text) {
    this.#box.value = [text, this.#box.value].filter(Boolean).join("\n\n");
    this.#box.focus();
    this.#edited();
  }

  #edited() {
    if (!this.#box.value) this.#showSending("");
    this.#showButtons();
    const draft = { text: this.#box.value, attachment: this.#attachment, queuedIn: [...this.#queuedIn] };
    chrome.storage.session.set({ [OWN_DRAFT]: draft });
  }

  /** @param {string} key */
  async #takeDraft(key) {
    const draft = /** @type {Draft | undefined} */ ((await chrome.storage.session.get(key))[key]);
    if (!draft) return;
    chrome.storage.session.remove(key);
    for (const sessionId of draft.queuedIn ?? []) this.#queuedIn.add(sessionId);
    this.#addText(draft.text ?? "");
    this.#attach(draft.attachment ?? this.#attachment);
    this.show(this.#state);
  }

  async #takeMenuContext() {
    const stored = await chrome.storage.session.get(MENU_CONTEXT);
    if (!stored[MENU_CONTEXT]) return;
    const { windowId: meantFor, ...context } = /** @type {MenuContext} */ (stored[MENU_CONTEXT]);
    if (meantFor !== windowId) return;
    await chrome.storage.session.remove(MENU_CONTEXT);
    this.#attach(context);
  }

  /** @param {PageContext | undefined} context */
  #attach(context) {
    this.#attachment = context;
    byId("attachment", HTMLElement).hidden = !context;
    byId("attachment-text", HTMLElement).textContent = describeContext(context);
    this.#box.focus();
    this.#edited();
  }
}
