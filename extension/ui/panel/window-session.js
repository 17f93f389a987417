// Each window's panel has a session of its own, and finds it again when it is reopened.

export const { id: windowId } = await chrome.windows.getCurrent();

const PREFIX = "session-";

/** @param {string} sessionId The one that this window shows now. */
export function rememberSession(sessionId) {
  return chrome.storage.local.set({ [PREFIX + windowId]: sessionId, lastSession: sessionId });
}

/**
 * Finds this window's session. A new window takes up the last one, unless another window has it.
 * @returns {Promise<{sessionId?: string, alone: boolean}>} Alone means that no other window has a session.
 */
export async function recallSession() {
  const [stored, windows] = await Promise.all([chrome.storage.local.get(), chrome.windows.getAll()]);
  const open = windows.map(({ id }) => PREFIX + id);
  await chrome.storage.local.remove(Object.keys(stored).filter((key) => key.startsWith(PREFIX) && !open.includes(key)));
  const taken = open
    .filter((key) => key !== PREFIX + windowId)
    .map((key) => stored[key])
    .filter(Boolean);
  const last = taken.includes(stored.lastSession) ? undefined : stored.lastSession;
  const sessionId = /** @type {string | undefined} */ (stored[PREFIX + windowId] ?? last);
  return { sessionId, alone: taken.length === 0 };
}
