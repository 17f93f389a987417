// A new runner rewrites the unpacked extension's files, but Chrome goes on running the old worker.
/** @import { Link } from "./link.js" */
import { DRAFT, RESTORED } from "./protocol.js";

/** @param {Link} link */
export function startUpgrades(link) {
  chrome.runtime.onInstalled.addListener(async ({ reason }) => {
    if (reason === "install" || reason === "update") await chrome.storage.local.set({ build: await buildOnDisk() });
  });
  link.watch(({ state }, wasConnected) => {
    if (state === "connected" && !wasConnected) void reloadIfRewritten(link);
  });
}

/** @param {Link} link */
async function reloadIfRewritten(link) {
  const [build, stored] = await Promise.all([buildOnDisk(), chrome.storage.local.get("build")]);
  if (build === stored.build) return;
  await chrome.storage.local.set({ build });
  if (stored.build === undefined) return;
  // A reload empties session storage. The runner holds the unsent tasks meanwhile, so that they never reach the disk.
  const drafts = Object.entries(await chrome.storage.session.get())
    .filter(([key, draft]) => key.includes(DRAFT) && (Object(draft).text || Object(draft).attachment))
    .map(([key, draft]) => [key.startsWith(RESTORED) ? key : RESTORED + key, draft]);
  await link.runner?.call("ttw.link.keep", Object.fromEntries(drafts)).catch(() => {}); // an older runner cannot
  chrome.runtime.reload();
}

/** @returns {Promise<string>} The digest of the files. It is empty unless the runner wrote them. */
export async function buildOnDisk() {
  const response = await fetch(chrome.runtime.getURL("build.txt"), { cache: "no-store" }).catch(() => null);
  return (await response?.text()) ?? "";
}
