// A new runner rewrites the unpacked extension's files, but Chrome goes on running the old worker.
/** @import { Link } from "./link.js" */

/** @param {Link} link */
export function startUpgrades(link) {
  chrome.runtime.onInstalled.addListener(async ({ reason }) => {
    if (reason === "install" || reason === "update") await chrome.storage.local.set({ build: await buildOnDisk() });
  });
  link.watch(({ state }, wasConnected) => {
    if (state === "connected" && !wasConnected) void reloadIfRewritten();
  });
}

async function reloadIfRewritten() {
  const [build, stored] = await Promise.all([buildOnDisk(), chrome.storage.local.get("build")]);
  if (build === stored.build) return;
  await chrome.storage.local.set({ build });
  if (stored.build !== undefined) chrome.runtime.reload();
}

/** @returns {Promise<string>} Empty unless the runner wrote these files. */
async function buildOnDisk() {
  const response = await fetch(chrome.runtime.getURL("build.txt"), { cache: "no-store" }).catch(() => null);
  return (await response?.text()) ?? "";
}
