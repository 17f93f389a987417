/**
 * The page that a terminal opens, with a one-time token after the #. It uses
 * the token and leaves the session's id for the side panel, which Chrome opens only on a click.
 * @import { LinkState } from "../worker/protocol.js"
 */
import { connect } from "../worker/client.js";
import { ignoreDoubleClicks } from "./clicks.js";
import { byId, showError } from "./dom.js";
import { rememberSession } from "./panel/window-session.js";

const status = byId("status", HTMLElement);
const errorLine = byId("error", HTMLElement);
const open = byId("open", HTMLButtonElement);

// The token leaves the address at once. The history's state keeps it, and then its session, through a reload.
if (location.hash) history.replaceState({ token: location.hash.slice(1) }, "", location.pathname);
let started = false;

const peer = connect({
  /** @param {LinkState} link */
  "link.state"(link) {
    if (started) return;
    showError(errorLine, link.state === "lost" ? `${link.reason} ${link.fix}` : undefined);
    if (link.state !== "connected") return;
    started = true;
    handOff().catch((error) => {
      status.textContent = "This handoff did not work.";
      showError(errorLine, error);
    });
  },
});
peer.notify("link.connect");
ignoreDoubleClicks();

/** @param {string} token */
async function redeem(token) {
  const { success, error, sessionId, workspaceRoot } = await peer.call("ttw.browserHandoff.attach", { token });
  if (!success) throw new Error(error);
  history.replaceState({ sessionId, workspaceRoot }, "");
  await peer.call("ttw.session.detach", {}); // this page shows no approvals, so it must not count as a view
}

async function handOff() {
  if (!history.state?.sessionId) await redeem(history.state?.token ?? "");
  const { sessionId, workspaceRoot } = history.state;
  await rememberSession(sessionId);

  const tab = await chrome.tabs.getCurrent();
  if (tab?.id === undefined) return;
  const { id, windowId } = tab;
  // A panel that is open in this window follows; one in another keeps its own session.
  await chrome.storage.session.set({ handoff: { sessionId, windowId, at: Date.now() } });
  status.textContent = `Your session in ${workspaceRoot} is ready. It stays open in the terminal too.`;
  open.hidden = false;
  open.focus();
  open.onclick = async () => {
    await chrome.sidePanel.open({ windowId });
    // No tool may act on this page, so it makes way for one that a task can start on.
    if ((await chrome.tabs.query({ windowId })).length === 1)
      await chrome.tabs.create({ windowId, url: "about:blank" });
    await chrome.tabs.remove(id);
  };
}
