import { el } from "./dom.js";

/**
 * Says which keys toggle the panel. Chrome may have refused the ones that the manifest suggests.
 * @param {HTMLElement} element
 */
export async function showShortcut(element) {
  const commands = await chrome.commands.getAll();
  const keys = commands.find(({ name }) => name === "_execute_action")?.shortcut;
  if (keys) element.replaceChildren(el("kbd", {}, keys), " opens and closes the side panel.");
  else element.replaceChildren("The side panel has no shortcut. Set one at chrome://extensions/shortcuts.");
}
