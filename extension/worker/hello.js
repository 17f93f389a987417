/** @import { Peer } from "./peer.js" */
import { buildOnDisk } from "./upgrade.js";

const PROTOCOL_VERSION = 2;

/** The V2 tools that this extension can carry. They run in the runner. */
const V2_TOOLS = `
  batch export_test
  click close_tab drag extract_links fill_form get_runtime_state get_selected_text go_back go_forward group_tabs
  handle_dialog hover inspect_form open_tab read_page_all read_page_interactive reload reset_form select_option
  snapshot submit_form switch_tab type upload_file validate_form wait_for wait_for_download`
  .trim()
  .split(/\s+/)
  .map((name) => `browser_${name}`);

/**
 * Agrees on a protocol. An older runner does not know the method, and gets the legacy tools.
 * @param {Peer} runner
 * @returns {Promise<number>} The version to use.
 */
export async function negotiate(runner) {
  const extensionVersion = chrome.runtime.getManifest().version;
  const offer = { protocolVersion: PROTOCOL_VERSION, extensionVersion, tools: V2_TOOLS };
  const agreed = await runner.call("ttw.browserCapabilities.set", offer).catch(() => ({ protocolVersion: 1 }));
  return agreed.protocolVersion;
}

/**
 * Tells the runner which browser profile this is.
 * @param {Peer} runner
 * @param {"ttw.link.hello" | "ttw.link.update"} method The second is for a change of its options.
 * @returns {Promise<{profile: string, runnerVersion: string, kept?: Record<string, unknown>}>}
 */
export async function introduce(runner, method = "ttw.link.hello") {
  const stored = await chrome.storage.local.get(["profileId", "profileName", "cliPath", "build"]);
  const { profileId = crypto.randomUUID(), profileName = "", cliPath = "", build = await buildOnDisk() } = stored;
  await chrome.storage.local.set({ profileId });
  return runner.call(method, { id: profileId, name: profileName, browser: browserName(), cliPath, build });
}

/** @returns {string} */
function browserName() {
  const { userAgentData } = /** @type {{userAgentData?: {brands: {brand: string}[]}}} */ (navigator);
  const brands = userAgentData?.brands.map(({ brand }) => brand.toLowerCase()).join() ?? "";
  return ["edge", "brave", "chrome"].find((name) => brands.includes(name)) ?? "chromium";
}
