/**
 * What the extension's pages and its service worker say to each other.
 *
 * A page opens one port named {@link PORT} (client.js does it) and speaks JSON-RPC 2.0 on it.
 * The worker gives each page a connection of its own to the runner, so every `ttw.*` method
 * and notification of docs/rpc.md works as written. The rest is the worker's own:
 *
 * - From a page, as notifications: `link.connect` (also after a disconnect), `link.retry`
 *   (only when the link is lost), `link.disconnect`, and from a side panel `link.panel` with its `windowId`.
 * - To a page: `link.state` with a {@link LinkState}, at once and on every change. Each time that
 *   it turns to "connected" the page's connection is new, and the page must attach again.
 *
 * A context menu entry opens the side panel and leaves a {@link MenuContext} in
 * `chrome.storage.session` under {@link MENU_CONTEXT}. The panel of that window takes it and removes it.
 * A panel keeps its unsent task there too, under {@link DRAFT} and its window's id. After an upgrade
 * the worker puts that back, with {@link RESTORED} before the key, to be taken in the same way.
 */

export const PORT = "ttw";
export const MENU_CONTEXT = "menuContext";
export const DRAFT = "draft-";
export const RESTORED = "restored-";

/**
 * @typedef {object} LinkState
 * @property {"connecting" | "connected" | "lost" | "disconnected"} state
 *   "connecting" is the first try; it stays "lost" through the retries; "disconnected" was asked for.
 * @property {string} reason Why it is lost or disconnected, as a sentence; otherwise empty.
 * @property {string} fix What to do about it; may be empty.
 * @property {boolean} installed False when Chrome finds no native host, as on a first run.
 * @property {number} attempt Retries made since the link was lost.
 * @property {number} maxAttempts After so many, an alarm tries once a minute.
 * @property {number | null} nextRetry When the next try is due, as from `Date.now()`; null during a try.
 * @property {"native" | "websocket"} transport
 * @property {string} profile The name for `--profile`; empty until connected.
 * @property {number} protocolVersion 2 when the V2 tools were negotiated, otherwise 1.
 * @property {string} runnerVersion
 */

/**
 * The keys of `chrome.storage.local` that pages may write. The worker passes a change on to the
 * runner, and reconnects for a new `pairing`.
 * @typedef {object} Settings
 * @property {string} [profileName] Empty lets the runner choose a name.
 * @property {string} [cliPath] The agent's program. The panel passes it to `ttw.prompt`.
 * @property {string} [pairing] The code from `runner pair`; see {@link parsePairing}. Empty means native messaging.
 */

/**
 * @typedef {object} MenuContext
 * @property {number} windowId
 * @property {number} tabId
 * @property {string} title
 * @property {string} url
 * @property {string} [selection]
 */

/**
 * One JSON-RPC 2.0 message.
 * @typedef {object} Message
 * @property {"2.0"} jsonrpc
 * @property {number | string | null} [id]
 * @property {string} [method]
 * @property {any} [params]
 * @property {any} [result]
 * @property {{code: number, message: string}} [error]
 */

/**
 * Reads a pairing code, which has the form `ws://127.0.0.1:PORT/#TOKEN`.
 * @param {string} code
 * @returns {{host: string, token: string} | null} Null unless the code is whole and names this machine.
 */
export function parsePairing(code) {
  const match = /^ws:\/\/((?:127\.0\.0\.1|localhost):\d{1,5})\/#([A-Z2-7]{26})$/.exec(code.trim());
  return match?.[1] && match[2] ? { host: match[1], token: match[2] } : null;
}
