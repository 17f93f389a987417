// Puts OpenCode's tool calls, their results and its prompts before ttw's guard.
// `ttw-guard install --agent opencode` writes this file anew.
import { exec } from "node:child_process";
import { fileURLToPath } from "node:url";

/** @type {Record<string, string>} The hook's shell command for each event. */
const commands = "HOOK_COMMANDS";

/**
 * @typedef {{tool: string, sessionID: string, callID: string, args?: unknown}} Call
 * @typedef {{id: string, type: string, text?: string, url?: string, synthetic?: boolean, state?: any} & Call} Part
 * @param {{directory: string}} project
 */
export const Guard = async ({ directory }) => {
  /** @type {Set<string>} The calls that were let through, and have not ended. */
  const open = new Set();
  /** @type {Map<string, string>} The masked error of each failed call, by its part. */
  const errors = new Map();

  /**
   * Runs a hook, and returns its JSON. A block or a failure throws.
   * @param {string} event
   * @param {Partial<Call>} call
   * @param {object} more
   */
  function ask(event, call, more) {
    const input = JSON.stringify({
      hook_event_name: event,
      session_id: call.sessionID,
      tool_use_id: call.callID,
      cwd: directory,
      tool_name: call.tool,
      tool_input: call.args,
      ...more,
    });
    const shell = process.platform === "win32" ? "powershell.exe" : "/bin/sh";
    return new Promise((resolve, reject) => {
      const hook = exec(commands[event], { shell, timeout: 300_000, maxBuffer: 1 << 26 }, (failure, stdout, stderr) => {
        if (failure) reject(new Error(stderr || `Blocked by ttw: its hook gave no answer (${failure}).`));
        else resolve(stdout);
      });
      hook.stdin?.on("error", () => {}).end(input); // a hook that reads nothing has failed, and says so
    }).then((stdout) => JSON.parse(stdout || "{}"));
  }

  /**
   * Reports a result, and returns it masked. For a call that is not open, it only masks.
   * @template T
   * @param {Call} call
   * @param {T} result
   * @param {object} more
   * @returns {Promise<T>}
   */
  async function masked(call, result, more = {}) {
    const answer = await ask("tool.execute.after", call, {
      tool_response: result,
      running: !open.delete(call.callID),
      ...more,
    });
    if (answer.reason) throw new Error(answer.reason);
    return answer.result ?? result;
  }

  /** @param {Part} part */
  async function maskedError(part) {
    try {
      return await masked({ ...part, args: part.state.input }, part.state.error, { failed: true });
    } catch (failure) {
      const blocked = /Blocked by ttw|ttw could not check this call/.test(part.state.error);
      return blocked ? part.state.error : String(failure);
    }
  }

  return {
    /** @type {(config: {shell?: string}) => Promise<void>} */
    config: async (config) => {
      if (process.env.TTW_SHELL) config.shell = process.env.TTW_SHELL; // from `ttw-guard run`
    },

    /** @type {(call: Call, given: {args: unknown}) => Promise<void>} */
    "tool.execute.before": async (call, given) => {
      await ask("tool.execute.before", { ...call, args: given.args }, {});
      open.add(call.callID);
    },

    /** @type {(call: Call, result: any) => Promise<void>} */
    "tool.execute.after": async (call, result) => {
      const { output, content, structuredContent, metadata } = result ?? {};
      Object.assign(result ?? {}, await masked(call, { output, content, structuredContent }, { exit: metadata?.exit }));
    },

    /**
     * A tool that throws passes no hook, so its error is masked on the way to the model.
     * @type {(_: unknown, history: {messages: {parts: Part[]}[]}) => Promise<void>}
     */
    "experimental.chat.messages.transform": async (_, { messages }) => {
      for (const part of messages.flatMap((message) => message.parts)) {
        if (part.state?.status !== "error") continue;
        if (!errors.has(part.id)) errors.set(part.id, await maskedError(part));
        part.state.error = errors.get(part.id);
      }
    },

    /** @type {(call: Call, message: {parts: Part[]}) => Promise<void>} */
    "chat.message": async ({ sessionID }, { parts }) => {
      const files = parts.flatMap(({ url }) => (url?.startsWith("file:") ? [fileURLToPath(url)] : []));
      const prompt = parts.map((part) => (part.synthetic ? "" : part.text)).join("\n");
      const { additionalContext: text } = await ask("chat.message", { sessionID }, { prompt, files });
      for (const part of parts.filter((part) => part.synthetic && part.text)) {
        part.text = await masked({ sessionID, callID: part.id, tool: "prompt" }, part.text);
      }
      const last = parts.at(-1);
      if (text && last) parts.push({ ...last, id: `${last.id}t`, type: "text", text, synthetic: true });
    },

    /** @type {(bus: {event: {type: string, properties: {sessionID: string}}}) => Promise<void>} */
    event: async ({ event }) => {
      if (event.type === "session.idle") await ask(event.type, event.properties, {});
    },
  };
};
