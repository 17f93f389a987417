// Chrome does not make a new tab wait for an extension's debugger, so a form that is posted to one would leave unjudged.
// A network rule therefore blocks such a post from the sites of attached tabs. It is sent again once its tab is watched.

const RULE = 1;

/** The hosts of each attached tab's frames. @type {Map<number, Set<string>>} */
const hosts = new Map();
/** The tabs that the rule leaves alone. @type {Set<number>} */
const exempt = new Set();
/** The tabs that have come under the rule, and have not been reloaded for it. @type {Set<number>} */
const caught = new Set();
/** Whether the requests of a tab that an attached one has opened are paused. @type {Map<number, Promise<boolean>>} */
const watches = new Map();
/** @type {Promise<unknown>} Changes to the rule are made in turn. */
let updated = Promise.resolve();

/** @param {(tabId: number) => Promise<void>} sendAgain */
export function startNewTabs(sendAgain) {
  chrome.webNavigation.onCommitted.addListener(({ tabId, frameId, url }) => {
    if (frameId === 0) void exemptTab(tabId);
    if (addHost(tabId, url)) void updateRule();
  });
  chrome.webNavigation.onErrorOccurred.addListener(async ({ tabId, frameId, error }) => {
    if (frameId !== 0 || !(await exemptTab(tabId))) return;
    if (error === "net::ERR_BLOCKED_BY_CLIENT" && caught.delete(tabId)) await sendAgain(tabId);
  });
  chrome.tabs.onRemoved.addListener((tabId) => {
    for (const tabs of [hosts, exempt, caught, watches]) tabs.delete(tabId);
  });
}

/**
 * Puts the sites of an attached tab under the rule, and waits until that holds.
 * @param {number} tabId
 */
export async function guardPostsFrom(tabId) {
  if (hosts.size === 0) updated = chrome.tabs.query({}).then((tabs) => tabs.map(({ id }) => exempt.add(Number(id))));
  if (!hosts.has(tabId)) hosts.set(tabId, new Set());
  const frames = await chrome.webNavigation.getAllFrames({ tabId });
  const added = frames?.filter(({ url }) => addHost(tabId, url)) ?? [];
  await (added.length > 0 ? updateRule() : updated);
}

/** @param {number} [tabId] With none, all tabs. */
export function stopGuarding(tabId) {
  if (tabId === undefined) hosts.clear();
  else for (const tabs of [hosts, watches]) tabs.delete(tabId);
  void updateRule();
}

/**
 * Keeps a new tab under the rule until its requests are paused.
 * @param {number} tabId
 * @param {Promise<unknown>} pausing
 */
export function holdUntil(tabId, pausing) {
  const paused = pausing.then(() => true).catch(() => false);
  watches.set(tabId, paused);
}

/**
 * @param {number} tabId
 * @param {string} url
 * @returns {boolean} Whether the rule has to change.
 */
function addHost(tabId, url) {
  const known = hosts.get(tabId);
  const host = url.startsWith("http") && new URL(url).hostname;
  if (!known || !host || known.has(host)) return false;
  known.add(host);
  return true;
}

/**
 * @param {number} tabId
 * @returns {Promise<boolean>} Whether the tab may post now.
 */
async function exemptTab(tabId) {
  const paused = await watches.get(tabId);
  if (!paused && watches.has(tabId) && !hosts.has(tabId)) return false;
  if (hosts.size > 0 && !exempt.has(tabId)) {
    exempt.add(tabId);
    caught.add(tabId);
    void updateRule();
  }
  await updated;
  return true;
}

function updateRule() {
  const update = () => {
    const initiatorDomains = [...hosts.values()].flatMap((known) => [...known]);
    /** @type {chrome.declarativeNetRequest.Rule} */
    const rule = {
      id: RULE,
      action: { type: "block" },
      condition: {
        initiatorDomains,
        resourceTypes: ["main_frame"],
        requestMethods: ["post"],
        excludedTabIds: [chrome.tabs.TAB_ID_NONE, ...exempt],
      },
    };
    const addRules = initiatorDomains.length > 0 ? [rule] : [];
    return chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds: [RULE], addRules });
  };
  updated = updated.then(update, update);
  return updated;
}
