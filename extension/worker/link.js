/**
 * @import { Channel, Listener, Loss } from "./channel.js"
 * @import { LinkState, Settings } from "./protocol.js"
 */
import { openNative, openWebSocket, SEE_DOCTOR } from "./channel.js";
import { introduce, negotiate } from "./hello.js";
import { describe, Peer } from "./peer.js";

const MAX_ATTEMPTS = 10;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 15_000;
const HEARTBEAT_MS = 30_000;
const SILENCE_MS = 10_000;
const HELLO_MS = 25_000; // the host may have to start the service

const ALARM = "link";
const SLOW_ALARM_MINUTES = 1;
// Timers die with a stopped worker, and only an alarm wakes it. For a packed extension Chrome makes this 30 s.
const WAKE_ALARM_MINUTES = 5 / 60;

/** The connection to the runner: it is opened, watched, and opened again when it is lost. */
export class Link {
  /** @type {LinkState} */
  state = {
    state: "connecting",
    reason: "",
    fix: "",
    installed: true,
    attempt: 0,
    maxAttempts: MAX_ATTEMPTS,
    nextRetry: null,
    transport: "native",
    profile: "",
    protocolVersion: 1,
    runnerVersion: "",
  };

  #methods;
  /** @type {((state: LinkState, wasConnected: boolean) => void)[]} */
  #watchers = [];
  /** @type {{channel: Channel, peer: Peer} | undefined} The current try, and then the connection. */
  #current;
  /** @type {ReturnType<typeof setTimeout> | undefined} For the next retry or heartbeat. */
  #timer;
  /** @type {Promise<Peer | undefined> | undefined} The heartbeat that waits for its answer. */
  #confirming;
  /** @type {Settings} */
  #settings = {};
  /** Every command waits for the stored state, and so they keep their order. */
  #loaded = this.#load();

  /** @param {Record<string, (params: any) => unknown>} methods What the runner may call. */
  constructor(methods) {
    this.#methods = new Map(Object.entries(methods))
      .set("ttw.link.closing", ({ reason }) => this.#lose({ reason, fix: SEE_DOCTOR }))
      .set("ttw.link.revoked", () => chrome.storage.local.set({ revokedPairing: this.#settings.pairing }))
      .set("ttw.link.disconnect", () => this.disconnect("The runner closed the browser bridge."));
    chrome.alarms.onAlarm.addListener(async () => {
      await this.#loaded;
      if (this.state.state === "lost" && this.state.attempt >= MAX_ATTEMPTS) this.#open();
    });
    chrome.storage.local.onChanged.addListener((changes) => {
      if ("pairing" in changes) void this.#reconfigure();
      else if ("profileName" in changes || "cliPath" in changes) void this.#update();
    });
  }

  /** The runner, while it is connected. */
  get runner() {
    return this.state.state === "connected" ? this.#current?.peer : undefined;
  }

  /**
   * Gives the runner once it has answered a heartbeat. What a frozen one is sent, it carries out
   * when it thaws, long after the person has been told that it failed. Callers resume in order.
   * @returns {Promise<Peer | undefined>}
   */
  confirm() {
    const peer = this.runner;
    if (!peer) return Promise.resolve(undefined);
    this.#confirming ??= this.#heartbeat(peer);
    return this.#confirming;
  }

  /** @param {(state: LinkState, wasConnected: boolean) => void} watcher Called on every change. */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /** Connects now, also after a disconnect. */
  async connect() {
    await this.#loaded;
    if (this.state.state !== "disconnected") return this.retry();
    this.#set({ state: "connecting", reason: "", fix: "", attempt: 0 });
    this.#open();
    await chrome.storage.local.remove("disconnected");
  }

  /** Tries a lost link now, and starts the count of retries again. */
  async retry() {
    await this.#loaded;
    if (this.state.state !== "lost") return;
    this.#set({ attempt: 0 });
    this.#open();
  }

  /** @param {string} reason */
  async disconnect(reason) {
    await this.#loaded;
    this.runner?.notify("ttw.link.goodbye");
    this.#close();
    this.#set({ state: "disconnected", reason, fix: "", attempt: 0, nextRetry: null });
    await Promise.all([chrome.storage.local.set({ disconnected: reason }), chrome.alarms.clear(ALARM)]);
  }

  async #load() {
    const [stored, { link }] = await Promise.all([chrome.storage.local.get(), chrome.storage.session.get("link")]);
    this.#settings = stored;
    if (stored.disconnected) return this.#set({ state: "disconnected", reason: String(stored.disconnected) });
    // Chrome stops an idle worker between two alarms. The banner and the count must outlive that.
    const before = /** @type {LinkState | undefined} */ (link);
    if (before?.state === "lost") this.#set(before);
    this.#open();
  }

  /** Passes new options on over the open connection, so that a call that waits goes on. */
  async #update() {
    const peer = this.runner;
    const answer = peer && (await introduce(peer, "ttw.link.update").catch(() => undefined));
    if (!answer) return this.#reconfigure(); // it is not connected
    if (peer === this.runner) this.#set({ profile: answer.profile });
  }

  async #reconfigure() {
    await this.#loaded;
    this.#settings = await chrome.storage.local.get();
    if (this.state.state === "disconnected") return;
    this.#close();
    this.#set({ state: "connecting", reason: "", fix: "", installed: true, attempt: 0 });
    this.#open();
  }

  #open() {
    if (this.#current) return;
    clearTimeout(this.#timer);
    const peer = new Peer((message) => channel.post(message), this.#methods);
    const live = () => this.#current?.peer === peer;
    /** @type {Listener} */
    const listener = {
      ready: () => live() && void this.#greet(peer),
      receive: (message) => live() && peer.receive(message),
      lost: (loss) => live() && this.#lose(loss),
    };
    const { pairing } = this.#settings;
    const channel = pairing ? openWebSocket(pairing, listener) : openNative(listener);
    this.#current = { channel, peer };
    this.#expectAnswer(HELLO_MS);
    this.#set({ nextRetry: null, transport: pairing ? "websocket" : "native" });
  }

  /** @param {Peer} peer */
  async #greet(peer) {
    try {
      const protocolVersion = await negotiate(peer);
      const { profile, runnerVersion, kept } = await introduce(peer);
      if (kept) await chrome.storage.session.set(kept);
      if (this.#current?.peer !== peer) return;
      this.#set({
        state: "connected",
        reason: "",
        fix: "",
        installed: true,
        attempt: 0,
        profile,
        protocolVersion,
        runnerVersion,
      });
      this.#after(HEARTBEAT_MS, () => this.confirm());
      await chrome.alarms.create(ALARM, { periodInMinutes: WAKE_ALARM_MINUTES });
    } catch (error) {
      if (this.#current?.peer !== peer) return;
      this.#lose({
        reason: `The runner refused this extension: ${describe(error)}.`,
        fix: "Run `runner setup` again.",
      });
    }
  }

  /** @param {Peer} peer */
  async #heartbeat(peer) {
    const sent = Date.now();
    this.#expectAnswer(SILENCE_MS);
    await peer.call("ttw.link.heartbeat").catch(() => {}); // an error is an answer too
    this.#confirming = undefined;
    if (this.#current?.peer !== peer) return undefined;
    this.#after(HEARTBEAT_MS - (Date.now() - sent), () => this.confirm());
    return peer;
  }

  /** @param {number} limit */
  #expectAnswer(limit) {
    const reason = `The runner did not answer for ${limit / 1000} seconds.`;
    this.#after(limit, () => this.#lose({ reason, fix: "If it does not come back, run `runner stop` in a terminal." }));
  }

  /** @param {Loss} loss */
  #lose({ reason, fix, installed = true }) {
    this.#close();
    const { attempt } = this.state;
    const slow = attempt >= MAX_ATTEMPTS;
    const delay = slow ? SLOW_ALARM_MINUTES * 60_000 : Math.min(FIRST_RETRY_MS * 2 ** attempt, LONGEST_RETRY_MS);
    this.#set({ state: "lost", reason, fix, installed, nextRetry: Date.now() + delay });
    void chrome.alarms.create(ALARM, { periodInMinutes: SLOW_ALARM_MINUTES });
    if (slow) return;
    this.#after(delay, () => {
      this.#set({ attempt: attempt + 1 });
      this.#open();
    });
  }

  #close() {
    clearTimeout(this.#timer);
    const closing = this.#current;
    this.#current = undefined;
    closing?.channel.close();
    closing?.peer.abandon("the connection to the runner was lost");
  }

  /**
   * @param {number} delay
   * @param {() => unknown} action
   */
  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }

  /** @param {Partial<LinkState>} change */
  #set(change) {
    const wasConnected = this.state.state === "connected";
    this.state = { ...this.state, ...change };
    void chrome.storage.session.set({ link: this.state });
    for (const watcher of this.#watchers) watcher(this.state, wasConnected);
  }
}
