/** @import { LinkState } from "../worker/protocol.js" */
import { connect } from "../worker/client.js";
import { parsePairing } from "../worker/protocol.js";
import { ignoreDoubleClicks } from "./clicks.js";
import { byId, showError, withCode } from "./dom.js";
import { GrantList } from "./grants.js";
import { showShortcut } from "./shortcut.js";

let connected = false;

const peer = connect({
  /** @param {LinkState} link */
  "link.state"(link) {
    connected = link.state === "connected";
    const line = byId("link", HTMLElement);
    line.classList.toggle("warn", !connected);
    line.replaceChildren(...withCode(describeLink(link)));
    grants.show(connected);
  },
});
const grants = new GrantList(peer);
if (location.hash === "#connect") peer.notify("link.connect"); // a terminal has no other way to reach a disconnected extension

/**
 * @param {LinkState} link
 * @returns {string}
 */
function describeLink({ state, runnerVersion, transport, profile, reason, fix }) {
  if (state === "connecting") return "Connecting…";
  if (state !== "connected") return `Not connected. ${reason} ${fix}`;
  const way = transport === "native" ? "native messaging" : "WebSocket";
  return `Connected to runner ${runnerVersion} by ${way}, as the profile \`${profile}\`.`;
}

const form = byId("settings", HTMLFormElement);
const inputs = [...form.querySelectorAll("input")];
const saved = byId("saved", HTMLElement);

/** An input's default value is what is stored. Only a field that was edited in this tab differs from it. */
async function showStored() {
  const stored = await chrome.storage.local.get(inputs.map(({ id }) => id));
  for (const input of inputs) {
    const edited = input.value.trim() !== input.defaultValue;
    input.defaultValue = String(stored[input.id] ?? "");
    if (!edited) input.value = input.defaultValue;
  }
}

/**
 * Finds what is wrong with new settings. Only the runner knows its machine's programs, and the other profiles.
 * @param {Record<string, string>} changes
 * @returns {Promise<Record<string, string | undefined>>} By setting.
 */
async function findProblems({ pairing, profileName, cliPath }) {
  if (pairing && !parsePairing(pairing)) {
    return { pairing: "This is no pairing code. Paste the whole line that `runner pair` prints: it starts with ws://" };
  }
  if (!connected || !(profileName || cliPath)) return {};
  return peer.call("ttw.options.check", { profileName, cliPath });
}

/** @param {Record<string, string | undefined>} problems */
function showProblems(problems) {
  for (const input of inputs) {
    showError(byId(`${input.id}-error`, HTMLElement), problems[input.id]);
    input.ariaInvalid = String(input.id in problems);
  }
  inputs.find(({ id }) => id in problems)?.focus();
}

async function save() {
  const edited = inputs.filter(({ value, defaultValue }) => value.trim() !== defaultValue);
  const changes = Object.fromEntries(edited.map(({ id, value }) => [id, value.trim()]));
  const unchecked = !connected && Boolean(changes.profileName || changes.cliPath);
  const problems = await findProblems(changes);
  showProblems(problems);
  if (Object.keys(problems).length > 0) return "Nothing was saved.";
  await chrome.storage.local.set(changes);
  // To save a pairing code, even the same one again, is to ask for a connection.
  if (byId("pairing", HTMLInputElement).value.trim() && (changes.pairing || edited.length === 0))
    peer.notify("link.connect");
  return unchecked ? "Saved, but not checked: the runner is not connected." : "Saved.";
}

form.oninput = () => saved.replaceChildren();
form.onsubmit = async (event) => {
  event.preventDefault();
  saved.textContent = await save().catch((error) => `Nothing was saved: ${error.message}`);
};
chrome.storage.local.onChanged.addListener(showStored);

byId("shortcuts", HTMLElement).onclick = () => chrome.tabs.create({ url: "chrome://extensions/shortcuts" });
byId("site-access", HTMLElement).onclick = () =>
  chrome.tabs.create({ url: `chrome://extensions/?id=${chrome.runtime.id}` });
showShortcut(byId("shortcut", HTMLElement));
ignoreDoubleClicks();
showStored();
