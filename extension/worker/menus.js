// The context menu entries, which hand the page or the selection to the side panel.
/** @import { MenuContext } from "./protocol.js" */
import { MENU_CONTEXT } from "./protocol.js";

const documentUrlPatterns = ["http://*/*", "https://*/*"];

export function startMenus() {
  chrome.runtime.onInstalled.addListener(async () => {
    await chrome.contextMenus.removeAll();
    chrome.contextMenus.create({
      id: "page",
      title: "Ask ttw about this page",
      contexts: ["page"],
      documentUrlPatterns,
    });
    chrome.contextMenus.create({
      id: "selection",
      title: "Ask ttw about the selection",
      contexts: ["selection"],
      documentUrlPatterns,
    });
  });

  chrome.contextMenus.onClicked.addListener(({ selectionText, pageUrl }, tab) => {
    if (tab?.id === undefined) return;
    /** @type {MenuContext} */
    const context = { windowId: tab.windowId, tabId: tab.id, title: tab.title ?? "", url: tab.url ?? pageUrl ?? "" };
    if (selectionText) context.selection = selectionText;
    // The panel opens only in the very turn of the click.
    void chrome.sidePanel.open({ windowId: tab.windowId });
    void chrome.storage.session.set({ [MENU_CONTEXT]: context });
  });
}
