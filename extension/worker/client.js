/** @import { LinkState } from "./protocol.js" */
import { Peer } from "./peer.js";
import { PORT } from "./protocol.js";

const REOPEN_MS = 250;

/**
 * Connects one of the extension's pages to the worker, and through it to the runner.
 * It wakes a stopped worker, and retries a lost link when the page gets the focus.
 * @param {Record<string, (params: any) => void>} handlers By notification, such as `link.state` or `ttw.entry`.
 * @returns {Peer} Use `call("ttw.…", params)` and `notify("link.…")`.
 */
export function connect(handlers) {
  /** @type {chrome.runtime.Port} */
  let port;
  const methods = new Map(Object.entries(handlers));
  const peer = new Peer((message) => port.postMessage(message), methods);

  /** @type {LinkState | undefined} */
  let link;
  /** @param {LinkState} next */
  const setLink = (next) => {
    if (link?.state === "connected" && next.state !== "connected")
      peer.abandon("The connection to the runner was lost.");
    link = next;
    handlers["link.state"]?.(next);
  };
  methods.set("link.state", setLink);

  const open = () => {
    port = chrome.runtime.connect({ name: PORT });
    port.onMessage.addListener((message) => peer.receive(message));
    port.onDisconnect.addListener(() => {
      const reason = chrome.runtime.lastError?.message ?? "Chrome stopped the extension's service worker.";
      peer.abandon(reason);
      if (link?.state === "connected") setLink({ ...link, state: "lost", reason, nextRetry: Date.now() + REOPEN_MS });
      setTimeout(open, REOPEN_MS);
    });
  };
  open();
  addEventListener("focus", () => peer.notify("link.retry"));
  return peer;
}
