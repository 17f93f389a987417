// The calls that CDP lacks under chrome.debugger: tabs, groups and downloads.

const BLANK = "about:blank";

export const tabMethods = {
  "ttw.browser.tabs": listTabs,
  "ttw.browser.openTab": openTab,
  /** @param {{tab: number}} params */
  "ttw.browser.blankTab": ({ tab }) => chrome.tabs.update(tab, { url: BLANK }),
  /** @param {{tab: number}} params */
  "ttw.browser.closeTab": ({ tab }) => chrome.tabs.remove(tab),
  /** @param {{tab: number}} params */
  "ttw.browser.activateTab": ({ tab }) => chrome.tabs.update(tab, { active: true }),
  "ttw.browser.groups": () => chrome.tabGroups.query({}),
  "ttw.browser.groupTabs": groupTabs,
  "ttw.browser.capture": capture,
  "ttw.browser.savePNG": savePNG,
  "ttw.browser.downloadPath": downloadPath,
};

async function listTabs() {
  const [tabs, current] = await Promise.all([chrome.tabs.query({}), lastWindow()]);
  return tabs.map((tab) => ({
    id: tab.id,
    window: tab.windowId,
    group: Math.max(tab.groupId, 0),
    url: tab.url || tab.pendingUrl,
    pending: !tab.url,
    title: tab.title,
    active: tab.active && tab.windowId === current,
  }));
}

/** @returns {Promise<number | undefined>} The ordinary window that the person used last, if one is open. */
async function lastWindow() {
  return (await chrome.windows.getLastFocused({ windowTypes: ["normal"] }).catch(() => undefined))?.id;
}

/** @param {{window: number, active: boolean}} params */
async function openTab({ window, active }) {
  const windowId = window || (await lastWindow());
  if (windowId !== undefined) return (await chrome.tabs.create({ url: BLANK, active, windowId })).id;
  return (await chrome.windows.create({ url: BLANK, focused: active }))?.tabs?.[0]?.id;
}

/**
 * @param {{tabs: [number, ...number[]], group: {id: number, title: string, color: chrome.tabGroups.Color | "", collapsed: boolean}}} params
 */
async function groupTabs({ tabs: tabIds, group: { id, title, color, collapsed } }) {
  const exists = (await chrome.tabGroups.query({})).some((group) => group.id === id);
  // Left to itself, Chrome would move a new group's tabs to the current window.
  const place = exists
    ? { groupId: id }
    : { createProperties: { windowId: (await chrome.tabs.get(tabIds[0])).windowId } };
  const groupId = await chrome.tabs.group({ tabIds, ...place });
  await chrome.tabGroups.update(groupId, { collapsed, ...(title && { title }), ...(color && { color }) });
  return groupId;
}

/**
 * @param {{tab: number}} params
 * @returns {Promise<string>} A PNG in base64.
 */
async function capture({ tab }) {
  const inFront = async () => {
    const { active, windowId } = await chrome.tabs.get(tab);
    if (!active) throw new Error("without the debugger, only the tab in front can be captured");
    return windowId;
  };
  const image = await chrome.tabs.captureVisibleTab(await inFront(), { format: "png" });
  await inFront(); // or the image may show another tab
  return image.slice(image.indexOf(",") + 1);
}

/**
 * @param {{name: string, image: string}} params
 * @returns {Promise<string>} The file's path.
 */
async function savePNG({ name, image }) {
  const url = `data:image/png;base64,${image}`;
  const id = await chrome.downloads.download({ url, filename: name, conflictAction: "uniquify", saveAs: false });
  const { promise, resolve, reject } = /** @type {PromiseWithResolvers<string>} */ (Promise.withResolvers());
  const check = async () => {
    const [item] = await chrome.downloads.search({ id });
    if (item?.state === "complete") resolve(item.filename);
    else if (item?.state !== "in_progress") reject(new Error(`Chrome did not save the file: ${item?.error}`));
  };
  chrome.downloads.onChanged.addListener(check);
  void check();
  return promise.finally(() => chrome.downloads.onChanged.removeListener(check));
}

/** @param {{url: string}} params */
async function downloadPath({ url }) {
  const recent = await chrome.downloads.search({ orderBy: ["-startTime"], limit: 50 });
  const newest = recent.find((item) => item.finalUrl === url || item.url === url);
  return newest?.state === "complete" ? newest.filename : "";
}
