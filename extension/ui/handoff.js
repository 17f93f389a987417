/**
 * The page that a terminal opens, with a one-time token after the #. It uses
 * the token and leaves the session's id for the side panel, which Chrome opens only on a click.
 * @import { LinkState } from "../worker/protocol.js"
 */
import { connect } from "../worker/client.js";
import { byId, showError } from "./dom.js";

const status = byId("status", HTMLElement);
const errorLine = byId("error", HTMLElement);
const open = byId("open", HTMLButtonElement);

let token = /** @type {string | undefined} */ (location.hash.slice(1));
history.replaceState(null, "", location.pathname);

const peer = connect({
  /** @param {LinkState} link */
  "link.state"(link) {
    if (token === undefined) return;
    showError(errorLine, link.state === "lost" ? `${link.reason} ${link.fix}` : undefined);
    if (link.state !== "connected") return;
    redeem(token).catch((error) => {
      status.textContent = "This handoff did not work.";
      showError(errorLine, error);
    });
    token = undefined;
  },
});
peer.notify("link.connect");

/** @param {string} token */
async function redeem(token) {
  const { success, error, sessionId, workspaceRoot } = await peer.call("ttw.browserHandoff.attach", { token });
  if (!success) throw new Error(error);
  await peer.call("ttw.session.detach", {}); // this page shows no approvals, so it must not count as a view
  await chrome.storage.local.set({ lastSession: sessionId });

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
