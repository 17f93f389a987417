import assert from "node:assert/strict";
import { test } from "node:test";
import { Link } from "../../../../extension/worker/link.js";

const event = () => {
  const listeners = [];
  return { addListener: (f) => listeners.push(f), fire: (...args) => listeners.map((f) => f(...args)) };
};

const area = () => {
  const data = {};
  const set = async (items) => Object.assign(data, items);
  return { get: async () => ({ ...data }), set, remove: async (key) => delete data[key], onChanged: event() };
};

/** Stands in for Chrome, with a runner that is "absent", "silent", "old" or "well". Times are in seconds. */
async function start(t, runner) {
  t.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  t.mock.method(console, "debug", () => {});
  const world = { runner, tries: [], heartbeats: [], alarm: undefined };
  const connectNative = () => {
    world.tries.push(Date.now() / 1000);
    const port = { onMessage: event(), onDisconnect: event(), disconnect() {} };
    port.postMessage = ({ id, method }) => {
      if (method === "ttw.link.heartbeat") world.heartbeats.push(Date.now() / 1000);
      const unknown = world.runner === "old" && method === "ttw.browserCapabilities.set";
      const reply = unknown ? { id, error: { code: -32601, message: "" } } : { id, result: { protocolVersion: 2 } };
      if (world.runner === "absent") queueMicrotask(port.onDisconnect.fire);
      else if (world.runner !== "silent") queueMicrotask(() => port.onMessage.fire(reply));
    };
    return port;
  };
  const create = async (_, { periodInMinutes }) => {
    world.alarm = periodInMinutes * 60;
  };
  const clear = async () => {
    world.alarm = undefined;
  };
  t.mock.method(globalThis, "fetch", async () => null);
  globalThis.navigator ??= {};
  globalThis.chrome = {
    runtime: { connectNative, getURL: (path) => path, getManifest: () => ({ version: "1" }) },
    storage: { local: area(), session: area() },
    alarms: { onAlarm: event(), create, clear },
  };
  world.pass = async (seconds) => {
    await new Promise(setImmediate);
    for (let i = 0; i < seconds; i++) {
      t.mock.timers.tick(1000);
      await new Promise(setImmediate);
    }
  };
  world.link = new Link({});
  await world.pass(0);
  return world;
}

test("ten retries back off, and then the alarm takes over", async (t) => {
  const world = await start(t, "absent");
  await world.pass(300);
  const gaps = world.tries.slice(1).map((time, i) => time - world.tries[i]);
  assert.deepEqual(gaps, [1, 2, 4, 8, 15, 15, 15, 15, 15, 15]);
  assert.deepEqual([world.link.state.state, world.link.state.attempt, world.alarm], ["lost", 10, 60]);

  const woken = new Link({}); // Chrome has stopped the idle worker meanwhile
  await world.pass(30);
  assert.deepEqual([woken.state.state, woken.state.attempt, world.tries.length], ["lost", 10, 12]);

  world.runner = "well";
  chrome.alarms.onAlarm.fire();
  await world.pass(0);
  assert.deepEqual([woken.state.state, woken.state.attempt], ["connected", 0]);
});

test("a retry by hand does not wait", async (t) => {
  const world = await start(t, "absent");
  await world.pass(20);
  world.runner = "well";
  await world.link.retry();
  await world.pass(0);
  assert.equal(world.link.state.state, "connected");
});

test("a heartbeat goes every 30 s, and 10 s of silence lose the link", async (t) => {
  const world = await start(t, "well");
  await world.pass(60);
  world.runner = "silent";
  await world.pass(39);
  assert.deepEqual([world.heartbeats, world.link.state.state], [[30, 60, 90], "connected"]);
  await world.pass(1);
  assert.match(world.link.state.reason, /did not answer for 10 seconds/);
  world.runner = "well";
  await world.pass(1);
  assert.equal(world.link.state.state, "connected");
});

test("nothing but the person ends a disconnect", async (t) => {
  const world = await start(t, "well");
  await world.link.disconnect("asked");
  await world.link.retry();
  chrome.alarms.onAlarm.fire();
  await world.pass(120);
  assert.deepEqual([world.tries.length, world.alarm], [1, undefined]);
  await world.link.connect();
  await world.pass(0);
  assert.equal(world.link.state.state, "connected");
});

test("an older runner gets protocol 1", async (t) => {
  const { link } = await start(t, "old");
  assert.deepEqual([link.state.state, link.state.protocolVersion], ["connected", 1]);
});
