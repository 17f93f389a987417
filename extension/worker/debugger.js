// Passes CDP between the runner and chrome.debugger. The runner asks the guard before it sends anything.
/** @import { Link } from "./link.js" */
import { clearOverrides, setOverrides } from "./overrides.js";
import { describe } from "./peer.js";

const OWN_PAGES = chrome.runtime.getURL("");

/** @type {Set<number>} */
const attached = new Set();
/** @type {Promise<unknown>} No tab is attached while the last connection's tabs are being let go. */
let released = Promise.resolve();
/** The requests that wait for the runner, by id. @type {Map<string, chrome.debugger.DebuggerSession>} */
const paused = new Map();
/** By tab, an address that the runner has judged and is loading. @type {Map<number, string>} */
const passes = new Map();
/** By tab, the last batch of input, and what waits for it. @type {Map<number, {taken: Promise<unknown>, next?: Command[]}>} */
const inputs = new Map();
/** The events that the runner uses; an older one does not say. @type {Set<string> | undefined} */
let wanted;

/**
 * @typedef {{method: string, params?: Record<string, unknown>}} Command
 * @typedef {{tab: number, session?: string, commands: Command[], pass?: string, afterInput?: boolean}} Batch
 */

export const debuggerMethods = {
  "ttw.browser.attach": attach,

  /** @param {{tab: number}} params */
  "ttw.browser.detach": async ({ tab }) => {
    setOverrides({ tab });
    if (attached.delete(tab)) await chrome.debugger.detach({ tabId: tab });
  },

  "ttw.browser.send": send,
  "ttw.browser.sendBatch": sendBatch,

  /** @param {Batch} batch One whose outcome is of no interest, such as a request that may be gone. */
  "ttw.browser.post": (batch) => sendBatch(batch).catch(() => {}),

  /** @param {{origin: string}} params */
  "ttw.browser.withheld": async ({ origin }) => !(await chrome.permissions.contains({ origins: [`${origin}/*`] })),

  "ttw.browser.overrides": setOverrides,

  "ttw.browser.runScript": runScript,
};

/** @param {Link} link */
export function startDebugger(link) {
  const report = (/** @type {object} */ event) => link.runner?.notify("ttw.browser.event", event);
  chrome.debugger.onEvent.addListener((source, method, params) => {
    if (wanted?.has(method) === false) return;
    if (method === "Fetch.requestPaused" && !holdRequest(source, Object(params))) return;
    report({ kind: "cdp", tab: source.tabId, session: source.sessionId, method, params });
  });
  chrome.debugger.onDetach.addListener(({ tabId }, reason) => {
    if (tabId === undefined || !attached.delete(tabId)) return;
    setOverrides({ tab: tabId });
    report({ kind: "detached", tab: tabId, reason });
  });
  chrome.tabs.onRemoved.addListener((tab) => report({ kind: "closed", tab }));
  chrome.webNavigation.onCreatedNavigationTarget.addListener(({ tabId, sourceTabId }) => {
    report({ kind: "opened", tab: tabId, opener: sourceTabId });
  });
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
 * The runner pipelines input, so nothing may be awaited before the command is sent.
 * @param {{tab: number, session?: string} & Command} command
 */
async function send({ tab, session, method, params }) {
  if (method.startsWith("Fetch.")) paused.delete(String(params?.requestId));
  const target = session ? { tabId: tab, sessionId: session } : { tabId: tab };
  return (await chrome.debugger.sendCommand(target, method, params)) ?? {};
}

/** @param {Batch} batch */
async function sendBatch({ tab, session, commands, pass, afterInput }) {
  if (afterInput) await inputTaken(tab, commands);
  if (pass) passes.set(tab, pass);
  const answers = Promise.all(commands.map((command) => send({ tab, session, ...command })));
  if (commands[0]?.method.startsWith("Input.")) inputs.set(tab, { taken: answers });
  try {
    return (await answers).at(-1);
  } finally {
    if (pass) passes.delete(tab);
  }
}

/**
 * @param {number} tab
 * @param {Command[]} commands They take the place of any that wait already.
 */
async function inputTaken(tab, commands) {
  const input = inputs.get(tab);
  if (input) input.next = commands;
  await input?.taken;
  if (inputs.get(tab)?.next !== commands) throw new Error("the commands were withdrawn");
  inputs.delete(tab);
}

/**
 * Keeps a paused request for the runner, unless that has let it through beforehand.
 * @param {chrome.debugger.DebuggerSession} source
 * @param {{requestId: string, request: {method: string, url: string}}} event
 * @returns {boolean} Whether it is held.
 */
function holdRequest(source, { requestId, request }) {
  const tab = source.tabId ?? 0;
  if (request.method !== "GET" || passes.get(tab) !== request.url) {
    paused.set(requestId, source);
    return true;
  }
  passes.delete(tab);
  chrome.debugger.sendCommand(source, "Fetch.continueRequest", { requestId }).catch(() => {}); // it may be gone
  return false;
}

async function releaseAll() {
  attached.clear();
  inputs.clear();
  clearOverrides();
  // Detaching would let them go, with nobody's approval.
  const stopping = [...paused].map(([requestId, source]) =>
    chrome.debugger.sendCommand(source, "Fetch.failRequest", { requestId, errorReason: "Aborted" }),
  );
  paused.clear();
  await Promise.allSettled(stopping);
  const targets = await chrome.debugger.getTargets();
  // This fails for a tab that another debugger holds, as it should.
  await Promise.allSettled(
    targets.filter((t) => t.attached && t.tabId).map(({ tabId }) => chrome.debugger.detach({ tabId })),
  );
}

/** @param {{tab: number, events?: string[]}} params */
async function attach({ tab, events }) {
  wanted = events && new Set(events);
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
  return { batches: true, afterInput: true };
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
