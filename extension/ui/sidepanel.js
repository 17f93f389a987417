/** @import { LinkState } from "../worker/protocol.js" */
/** @import { ApprovalRequest, Entry, Runner, State } from "./panel/types.js" */
import { connect } from "../worker/client.js";
import { ignoreDoubleClicks } from "./clicks.js";
import { byId, showError } from "./dom.js";
import { Approvals } from "./panel/approvals.js";
import { Banner } from "./panel/banner.js";
import { BrowserBar } from "./panel/browser-bar.js";
import { Composer } from "./panel/composer.js";
import { ACTIVITY, showHistory } from "./panel/history.js";
import { newSession } from "./panel/new-session.js";
import { showOverrides } from "./panel/overrides.js";
import { Settings } from "./panel/settings.js";
import { Timeline } from "./panel/timeline.js";
import { showTodos } from "./panel/todos.js";
import { Welcome } from "./panel/welcome.js";
import { recallSession, rememberSession, windowId } from "./panel/window-session.js";
import { showShortcut } from "./shortcut.js";

/** @type {LinkState | undefined} */
let link;
/** @type {State | undefined} */
let state;
/** Whether the present connection has a session. */
let attached = false;

const errorLine = byId("error", HTMLElement);

/** @type {Runner} */
const runner = {
  call: (method, params = {}) => peer.call(method, params),
  async tryCall(method, params) {
    try {
      const result = await runner.call(method, params);
      showError(errorLine);
      return result;
    } catch (error) {
      if (link?.state === "connected") showError(errorLine, error); // otherwise the banner says it
      return undefined;
    }
  },
};

showOverrides();
const timeline = new Timeline(runner);
const approvals = new Approvals(runner);
const settings = new Settings(runner);
const composer = new Composer(runner, () => settings.apply());
const browserBar = new BrowserBar(runner);
const welcome = new Welcome();
const banner = new Banner((command) => peer.notify(command));

const peer = connect({
  /** @param {LinkState} next */
  "link.state"(next) {
    const changed = next.state !== link?.state;
    link = next;
    if (changed) {
      attached = false;
      approvals.clear();
      if (next.state === "connected") attach();
      peer.notify("link.panel", { windowId });
    }
    banner.show(next);
    render();
  },
  /** @param {{state: State, entries: Entry[] | null}} snapshot */
  "ttw.snapshot"(snapshot) {
    state = snapshot.state;
    attached = true;
    timeline.reset(snapshot.entries ?? []);
    approvals.clear();
    settings.loadChoices();
    rememberSession(state.sessionId);
    render();
  },
  /** @param {{sessionId: string, entry: Entry}} update */
  "ttw.entry"({ sessionId, entry }) {
    if (sessionId === state?.sessionId) timeline.put(entry);
    render();
  },
  /** @param {{sessionId: string, messageId: number, first: number, parts: string[]}} update */
  "ttw.messageParts"(update) {
    if (update.sessionId === state?.sessionId) timeline.putParts(update);
  },
  /** @param {{sessionId: string, state: State}} update */
  "ttw.state"(update) {
    if (update.sessionId === state?.sessionId) state = update.state;
    render();
  },
  /** @param {ApprovalRequest} request */
  "ttw.permissionRequest": (request) => approvals.add(request, request.sessionId !== state?.sessionId),
  /** @param {{requestId: string}} request */
  "ttw.permissionResolved": ({ requestId }) => approvals.remove(requestId),
});

/** Joins the session on show, else one that a terminal has just handed off, else this window's. */
async function attach() {
  /** @param {string} method @param {object} [params] */
  const callOrIgnore = (method, params) => runner.call(method, params).catch(() => undefined);
  if (!state && !(await handoffPageIsOpen()) && (await callOrIgnore("ttw.browserHandoff.attachLatest"))?.success)
    return;
  const recalled = await recallSession();
  const sessionId = state?.sessionId ?? recalled.sessionId;
  if (sessionId && (await callOrIgnore("ttw.session.attach", { sessionId }))) return;
  if (state?.messageCount === 0) {
    // A session in which nothing has happened was never stored.
    const { workspace, agent, mode } = state;
    if (await callOrIgnore("ttw.session.start", { workspace, agent, mode })) return;
  }
  await runner.tryCall(recalled.alone ? "ttw.session.attach" : "ttw.session.start");
}

/** That page uses the token itself, and a token works once. */
async function handoffPageIsOpen() {
  const pages = await chrome.runtime.getContexts({ contextTypes: ["TAB"] });
  return pages.some(({ documentUrl }) => documentUrl?.includes("/handoff.html"));
}

function render() {
  const status = (attached && state?.status) || "idle";
  const missing = link?.installed === false;
  byId("title", HTMLElement).textContent = state?.title || (state ? "New session" : "ttw");
  byId("first-run", HTMLElement).hidden = !missing;
  byId("welcome", HTMLElement).hidden = !attached || !timeline.empty;
  welcome.show(state);
  showTodos(state?.todos ?? []);
  const working = byId("working", HTMLElement);
  const activity = (status === "processing" && state?.retry) || ACTIVITY[status];
  if (working.textContent !== activity) working.textContent = activity;
  browserBar.show(attached ? state : undefined);
  for (const id of ["new-session", "show-history"]) byId(id, HTMLButtonElement).disabled = !attached;
  composer.show(attached ? state : undefined);
  settings.show(state, !attached || status !== "idle");
}

byId("new-session", HTMLElement).onclick = () => newSession(runner, state?.status !== "idle");
byId("show-history", HTMLElement).onclick = () => showHistory(runner, state?.sessionId);
byId("show-options", HTMLElement).onclick = () => chrome.runtime.openOptionsPage();
chrome.storage.session.onChanged.addListener(({ handoff }) => {
  const { sessionId, windowId: meantFor } = Object(handoff?.newValue);
  if (meantFor === windowId) runner.tryCall("ttw.session.attach", { sessionId });
});
ignoreDoubleClicks();
showShortcut(byId("shortcut", HTMLElement));
render();
