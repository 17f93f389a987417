/** @import { Runner, ToolCall } from "./types.js" */
import { el, icon, inOrder, prose } from "../dom.js";

/**
 * Draws a tool call as a row that opens to its output. A block's reason and a screenshot always show.
 * @param {number} entryId
 * @param {ToolCall} call
 * @param {Runner} runner
 * @param {HTMLElement} [old] The row that this one replaces.
 * @returns {HTMLElement}
 */
export function drawToolCall(entryId, call, runner, old) {
  const denied = call.status === "denied";
  const blocked = denied && call.verdict === "deny" && Boolean(call.reason);
  const why = el(
    "div",
    {},
    call.reason && el("p", {}, ...prose(call.reason)),
    call.hint && el("p", { className: "muted" }, ...prose(call.hint)),
  );
  const details = el(
    "details",
    { open: Boolean(old?.querySelector("details")?.open) },
    drawSummary(call),
    el("div", { className: "more stack" }, !blocked && why, call.output && el("pre", {}, call.output)),
  );
  const shown = [
    blocked ? why : denied && el("p", {}, "Not approved."),
    call.allowOnce && drawAllowOnce(entryId, call, runner),
    call.image && (old?.querySelector("img") ?? drawScreenshot(call.image, runner)),
  ];
  return el(
    "div",
    { className: `tool ${call.status}` },
    details,
    shown.some(Boolean) && el("div", { className: "more stack" }, ...shown),
  );
}

/**
 * @param {ToolCall} call
 * @returns {HTMLElement}
 */
function drawSummary({ name, summary, status, verdict, rule }) {
  const ruling = [verdict, rule].filter(Boolean).join(" · ");
  return el(
    "summary",
    {},
    icon(status),
    el("strong", { className: "clip", title: name }, name.replace(/^browser_/, "")),
    ruling && el("span", { className: `verdict clip ${verdict}`, title: ruling }, ruling),
    el("span", { className: "unseen" }, status),
    summary && el("span", { className: "call clip" }, inOrder(summary)),
  );
}

/**
 * @param {number} entryId
 * @param {ToolCall} call
 * @param {Runner} runner
 * @returns {HTMLElement}
 */
function drawAllowOnce(entryId, call, runner) {
  if (call.allowOnce === "granted") return el("p", {}, "Allowed once. Ask the agent to try it again.");
  const onclick = () => runner.attempt("ttw.allowOnce", { entryId });
  return el("div", { className: "buttons" }, el("button", { type: "button", onclick }, "Allow once"));
}

/**
 * @param {string} id
 * @param {Runner} runner
 * @returns {HTMLImageElement}
 */
function drawScreenshot(id, runner) {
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
