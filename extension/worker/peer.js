/** @import { Message } from "./protocol.js" */

const METHOD_NOT_FOUND = -32601;
export const FAILED = -32000;

/**
 * @param {unknown} error
 * @returns {string}
 */
export function describe(error) {
  return error instanceof Error ? error.message : String(error);
}

/** One end of a JSON-RPC 2.0 connection. */
export class Peer {
  #post;
  #methods;
  #lastId = 0;
  /** @type {Map<Message["id"], {resolve: (result: any) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();

  /**
   * @param {(message: Message) => void} post Sends a message, and throws when it cannot.
   * @param {Map<string, (params: any) => unknown>} methods Serves requests and notifications.
   */
  constructor(post, methods) {
    this.#post = post;
    this.#methods = methods;
  }

  /**
   * @param {string} method
   * @param {object} [params]
   * @returns {Promise<any>}
   */
  call(method, params = {}) {
    const id = ++this.#lastId;
    return new Promise((resolve, reject) => {
      this.#post({ jsonrpc: "2.0", id, method, params });
      this.#waiting.set(id, { resolve, reject });
    });
  }

  /**
   * Sends a notification. One that cannot be sent is dropped: the connection's end is reported elsewhere.
   * @param {string} method
   * @param {object} [params]
   */
  notify(method, params = {}) {
    this.#tryPost({ jsonrpc: "2.0", method, params });
  }

  /** @param {Message} message */
  receive(message) {
    if (message.method !== undefined) {
      void this.#serve(message.method, message);
      return;
    }
    const call = this.#waiting.get(message.id);
    this.#waiting.delete(message.id);
    if (message.error) call?.reject(Object.assign(new Error(message.error.message), { code: message.error.code }));
    else call?.resolve(message.result);
  }

  /**
   * Fails every call that waits. None is sent again.
   * @param {string} reason
   */
  abandon(reason) {
    for (const call of this.#waiting.values()) call.reject(new Error(reason));
    this.#waiting.clear();
  }

  /**
   * @param {string} method
   * @param {Message} request
   */
  async #serve(method, { id, params }) {
    const handler = this.#methods.get(method);
    try {
      if (!handler && id !== undefined) throw new Error(`unknown method "${method}"`);
      const result = (await handler?.(params ?? {})) ?? null;
      // A result over Chrome's size limit makes this throw, and the caller gets that error.
      if (id !== undefined) this.#post({ jsonrpc: "2.0", id, result });
    } catch (cause) {
      const error = { code: handler ? FAILED : METHOD_NOT_FOUND, message: describe(cause) };
      if (id === undefined) console.error(method, cause);
      else this.#tryPost({ jsonrpc: "2.0", id, error });
    }
  }

  /** @param {Message} message */
  #tryPost(message) {
    try {
      this.#post(message);
    } catch (error) {
      console.debug("not sent:", message.method, describe(error));
    }
  }
}
