// Passes CDP between the runner and chrome.debugger. The runner asks the guard before it sends anything.
/** @import { Link } from "./link.js" */
import { guardPostsFrom, holdUntil, startNewTabs, stopGuarding } from "./new-tabs.js";
import { clearOverrides, setOverrides } from "./overrides.js";
import { describe } from "./peer.js";

const OWN_PAGES = chrome.runtime.getURL("");
/** The most of a request's body that is passed on, in base64. Chrome drops a message of over 64 MiB. */
const MAX_BODY = 12 << 20;

/** @type {Set<number>} */
const attached = new Set();
/** @type {Promise<unknown>} No tab is attached while the last connection's tabs are being let go. */
let released = Promise.resolve();
/** The requests that wait for the runner, by id. @type {Map<string, chrome.debugger.DebuggerSession>} */
const paused = new Map();
/** The shared workers that are attached, by target, with the tab that each counts as a child of. @type {Map<string, number>} */
const workers = new Map();
/** Chrome lists these with the shared workers, but attaches them with their pages. @type {Set<string>} */
const serviceWorkers = new Set();
/** The events that the runner uses. @type {Set<string>} */
let wanted = new Set();

export const debuggerMethods = {
  "ttw.browser.attach": attach,

  "ttw.browser.attachWorkers": attachWorkers,

  /** @param {{tab: number}} params */
  "ttw.browser.detach": async ({ tab }) => {
    setOverrides({ tab });
    releaseWorkers(tab);
    stopGuarding(tab);
    if (attached.delete(tab)) await chrome.debugger.detach({ tabId: tab });
  },

  "ttw.browser.send": send,

  /** @param {{origin: string}} params */
  "ttw.browser.withheld": async ({ origin }) => !(await chrome.permissions.contains({ origins: [`${origin}/*`] })),

  "ttw.browser.overrides": setOverrides,

  "ttw.browser.runScript": runScript,
};

/** @param {Link} link */
export function startDebugger(link) {
  const report = (/** @type {object} */ event) => link.runner?.notify("ttw.browser.event", event);
  chrome.debugger.onEvent.addListener((source, method, params) => {
    if (!wanted.has(method)) return;
    if (method === "Fetch.requestPaused") {
      paused.set(Object(params).requestId, source);
      trimBody(Object(params).request);
    }
    const child = method === "Target.attachedToTarget" && Object(params).targetInfo;
    if (child?.type === "service_worker") serviceWorkers.add(child.targetId);
    const { targetId = "", tabId = workers.get(targetId), sessionId = targetId } = source;
    report({ kind: "cdp", tab: tabId, session: sessionId, method, params });
  });
  chrome.debugger.onDetach.addListener(({ tabId, targetId = "" }, reason) => {
    workers.delete(targetId);
    if (tabId === undefined || !attached.delete(tabId)) return;
    releaseWorkers(tabId);
    stopGuarding(tabId);
    setOverrides({ tab: tabId });
    report({ kind: "detached", tab: tabId, reason });
  });
  chrome.tabs.onRemoved.addListener((tab) => report({ kind: "closed", tab }));
  chrome.webNavigation.onCreatedNavigationTarget.addListener(({ tabId, sourceTabId }) => {
    if (attached.has(sourceTabId)) watchAtOnce(tabId);
    report({ kind: "opened", tab: tabId, opener: sourceTabId });
  });
  startNewTabs(sendAgain);
  for (const change of [chrome.permissions.onAdded, chrome.permissions.onRemoved]) {
    change.addListener(() => link.runner?.notify("ttw.browser.accessChanged"));
  }

  // Chrome keeps tabs attached when the port closes, and when it stops the worker.
  released = releaseAll();
  link.watch(({ state }, wasConnected) => {
    if (wasConnected && state !== "connected") released = releaseAll();
  });
}

/**
 * Pauses the requests of a tab that an attached one has opened. Its page would not wait for the runner to ask.
 * @param {number} tabId
 */
function watchAtOnce(tabId) {
  attached.add(tabId);
  chrome.debugger.attach({ tabId }, "1.3").catch(() => attached.delete(tabId));
  // A failure shows when the runner attaches.
  holdUntil(tabId, chrome.debugger.sendCommand({ tabId }, "Fetch.enable"));
  chrome.debugger.sendCommand({ tabId }, "Page.enable").catch(() => {});
}

/**
 * Reloads a form's page, which only the debugger can do with no question from Chrome. The tab may be the person's.
 * @param {number} tabId
 */
async function sendAgain(tabId) {
  const borrowed = !attached.has(tabId);
  if (borrowed) await chrome.debugger.attach({ tabId }, "1.3");
  await chrome.debugger.sendCommand({ tabId }, "Page.reload").catch(() => {}); // it was closed or detached meanwhile
  if (borrowed && !attached.has(tabId)) await chrome.debugger.detach({ tabId });
}

/**
 * Takes out the second copy of a body, and the parts that are too large. The runner knows a part with no bytes as unseen.
 * @param {{postData?: string, postDataEntries?: {bytes?: string}[]}} request
 */
function trimBody(request) {
  delete request.postData;
  let size = 0;
  for (const entry of request.postDataEntries ?? []) {
    const length = entry.bytes?.length ?? 0;
    if (size + length > MAX_BODY) delete entry.bytes;
    else size += length;
  }
}

/**
 * @param {{tab: number, origin: string}} params
 * @returns {Promise<string[]>} The targets, whose ids stand for their sessions.
 */
async function attachWorkers({ tab, origin }) {
  // The runner calls this before it first acts on a page, which is when the page can first open a tab.
  const [all] = await Promise.all([chrome.debugger.getTargets(), guardPostsFrom(tab)]);
  const shared = all.filter(({ type, id }) => type === "worker" && !serviceWorkers.has(id));
  const found = shared.filter(({ url }) => URL.parse(url)?.origin === origin);
  const attaching = found.map(async ({ id }) => {
    if (!workers.has(id)) await chrome.debugger.attach({ targetId: id }, "1.3");
    workers.set(id, tab);
  });
  await Promise.allSettled(attaching); // one may have ended meanwhile
  return found.map(({ id }) => id).filter((id) => workers.has(id));
}

/** @param {number} tab */
function releaseWorkers(tab) {
  for (const [targetId, parent] of workers) {
    if (parent === tab && workers.delete(targetId)) chrome.debugger.detach({ targetId }).catch(() => {});
  }
}

/**
 * The runner pipelines input, so nothing may be awaited before the command is sent.
 * @param {{tab: number, session: string, commands: {method: string, params?: Record<string, unknown>}[]}} batch
 * @returns {Promise<object>} The result of the last command.
 */
async function send({ tab, session, commands }) {
  const ofTab = session ? { tabId: tab, sessionId: session } : { tabId: tab };
  const target = workers.has(session) ? { targetId: session } : ofTab;
  const answers = commands.map(({ method, params }) => {
    if (method.startsWith("Fetch.")) paused.delete(String(params?.requestId));
    return chrome.debugger.sendCommand(target, method, params);
  });
  return (await Promise.all(answers)).at(-1) ?? {};
}

async function releaseAll() {
  attached.clear();
  workers.clear();
  clearOverrides();
  stopGuarding();
  // Detaching would let them go, with nobody's approval.
  const stopping = [...paused].map(([requestId, source]) =>
    chrome.debugger.sendCommand(source, "Fetch.failRequest", { requestId, errorReason: "Aborted" }),
  );
  paused.clear();
  await Promise.allSettled(stopping);
  const targets = await chrome.debugger.getTargets();
  // This fails for a tab that another debugger holds, as it should.
  await Promise.allSettled(
    targets
      .filter((t) => t.attached)
      .map(({ tabId, id }) => chrome.debugger.detach(tabId ? { tabId } : { targetId: id })),
  );
}

/** @param {{tab: number, events: string[]}} params */
async function attach({ tab, events }) {
  wanted = new Set(events);
  await released;
  const { url = "" } = await chrome.tabs.get(tab);
  if (url.startsWith(OWN_PAGES)) throw new Error("no tool can act on ttw's own pages");
  // Chrome uses the same words for another extension's page as for its frame in a web page.
  if (url.startsWith("chrome-extension:")) throw new Error("Cannot access another extension's page");
  try {
    await chrome.debugger.attach({ tabId: tab }, "1.3");
  } catch (error) {
    if (!describe(error).includes("already attached")) throw error;
  }
  attached.add(tab);
}

/**
 * Runs the page script as a content script, in a tab where Chrome refuses the debugger.
 * @param {{tab: number, method: string, json: string}} params
 * @returns {Promise<string>} The value, as JSON.
 */
async function runScript({ tab, method, json }) {
  const [injection] = await chrome.scripting.executeScript({
    target: { tabId: tab },
    injectImmediately: true,
    args: [method, json],
    // Chrome reports no error of an injected function, so it is returned.
    func: async (method, json) => {
      try {
        const script = await import(chrome.runtime.getURL("page/main.js"));
        return { json: JSON.stringify((await script.call(method, JSON.parse(json || "null"))) ?? null) };
      } catch (error) {
        return { error: error instanceof Error ? error.message : String(error) };
      }
    },
  });
  if (injection?.result?.json === undefined) throw new Error(injection?.result?.error ?? "the page was left");
  return injection.result.json;
}
