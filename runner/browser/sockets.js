// Holds WebSocket messages until the runner has judged them, as CDP cannot. It runs among the page's own
// scripts, and in its workers. Each socket's messages leave in their order.
(() => {
  const name = Symbol.for("ttw.sockets");
  const scope = /** @type {any} */ (globalThis);
  const binding = scope.ttwSocket;
  delete scope.ttwSocket;
  if (!binding || !globalThis.WebSocket) return;
  if (scope[name]) return scope[name].resume(binding);

  /** The most of a message that the runner is shown, in bytes or characters. */
  const maxShown = 1 << 20;
  /** After this many seconds with no word from the runner, the debugger counts as gone. */
  const maxSilence = 8;

  /**
   * @typedef {object} Held
   * @property {WebSocket} socket
   * @property {() => void} leave
   * @property {boolean} [pass] The verdict.
   * @property {boolean} [heard] The runner has it, so it never leaves without a verdict.
   */

  /** @type {Map<number, Held>} */
  const held = new Map();
  const { send, close } = WebSocket.prototype;
  const { stringify } = JSON;
  let report = binding;
  let watched = true;
  let lastId = 0;
  let silence = 0;
  let timer = 0;

  function flush() {
    const blocked = new Set();
    for (const [id, message] of held) {
      if (message.pass === undefined) blocked.add(message.socket);
      if (blocked.has(message.socket) && message.pass !== false) continue;
      held.delete(id);
      if (message.pass) message.leave();
    }
    if (held.size > 0) return;
    clearInterval(timer);
    timer = silence = 0;
  }

  function stop() {
    watched = false;
    for (const message of held.values()) message.pass ??= !message.heard;
    flush();
  }

  function askIfWatched() {
    if (++silence > maxSilence) stop();
    else report("{}");
  }

  /** A copy, as the page may use its buffer again. @param {unknown} data */
  function copyOf(data) {
    if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice();
    if (data instanceof ArrayBuffer) return new Uint8Array(data).slice();
    return data instanceof Blob ? data : String(data);
  }

  /** @param {string | Blob | Uint8Array} data */
  function describe(data) {
    if (data instanceof Blob || data.length > maxShown) return { incomplete: true };
    if (typeof data === "string") return { text: data };
    return { bytes: btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join("")) };
  }

  WebSocket.prototype.send = new Proxy(send, {
    apply(_, /** @type {WebSocket} */ socket, args) {
      if (!watched) report("{}"); // a runner that was only slow takes up the watch again
      if (!watched || socket.readyState !== WebSocket.OPEN) return Reflect.apply(send, socket, args);
      const data = copyOf(args[0]);
      held.set(++lastId, { socket, leave: () => send.call(socket, data) });
      timer ||= setInterval(askIfWatched, 1000);
      report(stringify({ id: lastId, url: socket.url, origin, ...describe(data) }));
    },
  });

  WebSocket.prototype.close = new Proxy(close, {
    apply(_, /** @type {WebSocket} */ socket, args) {
      const leave = () => Reflect.apply(close, socket, args);
      if (![...held.values()].some((message) => message.socket === socket)) return leave();
      held.set(++lastId, { socket, leave, pass: true });
    },
  });

  const control = {
    stop,
    resume(/** @type {unknown} */ fresh = report) {
      report = fresh;
      watched = true;
      silence = 0;
      for (const message of held.values()) message.heard = true;
    },
    /**
     * @param {number} id
     * @param {boolean} pass
     * @param {boolean} first It need not wait for earlier messages: a heartbeat keeps the socket open while a person thinks.
     * @returns {boolean} Whether the message was still there to send.
     */
    settle(id, pass, first) {
      const message = held.get(id);
      silence = 0;
      if (!message) return false;
      const open = message.socket.readyState === WebSocket.OPEN;
      message.pass = pass && open;
      if (first && message.pass && held.delete(id)) message.leave();
      flush();
      return open;
    },
  };
  Object.defineProperty(globalThis, name, { value: control });
})();
