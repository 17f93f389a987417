/** @import { Runner, ToolCall } from "./types.js" */
import { oneAtATime } from "../clicks.js";
import { el, icon, showBidiMarks, withCode } from "../dom.js";
import { renderDiff } from "./diff.js";
import { renderChanges } from "./undo.js";

/** So many lines of an edit show on its row at first. */
const DIFF_LINES = 14;

/** A badge's words and colour, by how the call was approved or else by its verdict. @type {Record<string, string[] | undefined>} */
const BADGES = {
  waiting: ["waiting for you", "ask"],
  allowed: ["allowed by you", "allow"],
  granted: ["allowed earlier", "allow"],
  full_auto: ["allowed by Full-auto", "allow"],
  denied: ["denied by you", "deny"],
  timed_out: ["timed out", "deny"],
  unasked: ["nobody to ask", "deny"],
  answered: ["answered", "allow"],
  skipped: ["skipped", ""],
  allow: ["allowed", "allow"],
  deny: ["blocked", "deny"],
  cancelled: ["stopped", ""],
  agent: ["allowed by the agent", ""],
};

/**
 * Draws a tool call as a row that opens to its output. Why it was blocked or failed, an edit, an answer and a screenshot always show.
 * @param {number} entryId
 * @param {ToolCall} call
 * @param {Runner} runner
 * @param {HTMLElement} [old] The row that this one replaces.
 * @returns {HTMLElement}
 */
export function renderToolCall(entryId, call, runner, old) {
  const done = call.status === "done";
  const answered = call.approval === "answered";
  const blocked = call.status === "denied" && call.verdict === "deny" && Boolean(call.reason);
  const why = el(
    "div",
    {},
    call.reason && el("p", {}, ...withCode(call.reason)),
    call.hint && el("p", { className: "muted" }, ...withCode(call.hint)),
  );
  const diff = call.diff && renderDiff(call.diff, { names: !namesOnly(call.diff, call.summary), lines: DIFF_LINES });
  const output = !answered && !(done && diff) && call.output; // beside an edit, it only says that it was made
  const details = el(
    "details",
    { open: Boolean(old?.querySelector("details")?.open) },
    renderSummary(call),
    el("div", { className: "more stack" }, !blocked && why, !done && diff, output && el("pre", {}, output)),
  );
  const shown = [
    blocked ? why : call.status === "denied" && !call.approval && el("p", {}, "Not approved."),
    done && diff,
    answered && el("p", { className: "reply" }, call.output),
    call.status === "failed" && call.output && el("p", { className: "failure" }, call.output),
    call.allowOnce && renderAllowOnce(entryId, call, runner),
    call.changes && renderChanges(entryId, call.changes, runner),
    call.image && (old?.querySelector("img") ?? renderScreenshot(call.image, runner)),
  ];
  return el(
    "div",
    { className: `tool ${call.status}` },
    details,
    shown.some(Boolean) && el("div", { className: "more stack" }, ...shown),
  );
}

/**
 * Reports whether a diff is about one file, which the row names already.
 * @param {string} diff
 * @param {string} summary
 */
function namesOnly(diff, summary) {
  return diff.split("\n+++ ").length === 2 && diff.includes(`\n+++ b/${summary}\n`);
}

/**
 * Says who let a call run, or kept it from running. What the guard defers, an agent may run unasked.
 * @param {ToolCall} call
 * @returns {HTMLElement | undefined}
 */
function renderBadge({ status, approval, verdict = "", rule }) {
  const byAgent = verdict === "defer" && status === "done" && "agent";
  const stopped = status === "cancelled" && status;
  const by = verdict === "deny" && approval !== "denied" ? verdict : approval || stopped || byAgent || verdict;
  const [words, colour] = BADGES[by] ?? [];
  if (!words) return undefined;
  const withRule = [words, rule].filter(Boolean).join(" · ");
  return el("span", { className: `verdict clip ${colour}`, title: withRule }, by === verdict ? withRule : words);
}

/**
 * @param {ToolCall} call
 * @returns {HTMLElement}
 */
function renderSummary(call) {
  const { name, summary, status } = call;
  return el(
    "summary",
    {},
    icon(status),
    el("strong", { className: "clip", title: name }, name.replace(/^browser_/, "")),
    renderBadge(call),
    el("span", { className: "visually-hidden" }, status),
    summary && el("span", { className: "call clip" }, showBidiMarks(summary)),
  );
}

/**
 * @param {number} entryId
 * @param {ToolCall} call
 * @param {Runner} runner
 * @returns {HTMLElement}
 */
function renderAllowOnce(entryId, call, runner) {
  if (call.allowOnce === "granted") return el("p", {}, "Allowed once. Ask the agent to try it again.");
  if (call.allowOnce === "used") return el("p", { className: "muted" }, "You allowed it once, and it has run since.");
  if (call.allowOnce === "expired") return el("p", { className: "muted" }, "You allowed it once; that has expired.");
  const onclick = oneAtATime(() => runner.tryCall("ttw.allowOnce", { entryId }));
  return el("div", { className: "buttons" }, el("button", { type: "button", onclick }, "Allow once"));
}

/**
 * @param {string} id
 * @param {Runner} runner
 * @returns {HTMLImageElement}
 */
function renderScreenshot(id, runner) {
  const image = el("img", { alt: "Screenshot of the page" });
  runner.call("ttw.image.get", { id }).then(
    ({ mimeType, data }) => {
      image.src = `data:${mimeType};base64,${data}`;
    },
    (error) => {
      image.alt = `The screenshot could not be loaded: ${error.message}`;
    },
  );
  return image;
}
