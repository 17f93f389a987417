/** @import { Runner, ToolCall } from "./types.js" */
import { oneAtATime } from "../clicks.js";
import { el, showBidiMarks, withCode } from "../dom.js";
import { renderDiff } from "./diff.js";

/**
 * @typedef {object} Preview What an undo would do.
 * @property {{ path: string, action: string, details?: string[] }[]} files
 * @property {{ path: string, reason: string }[]} left
 * @property {string[]} unsure
 * @property {string} diff
 * @property {boolean} [clipped]
 * @property {number} inTurn
 */

/** @typedef {{ entryId: number, turn?: boolean }} UndoRequest */

/**
 * Shows what a call did to the workspace's files, with the button that offers to take it back.
 * @param {number} entryId
 * @param {NonNullable<ToolCall["changes"]>} changes
 * @param {Runner} runner
 * @returns {HTMLElement}
 */
export function renderChanges(entryId, { files, count, undone, partly }, runner) {
  if (undone) return el("p", { className: "changes" }, ...withCode(showBidiMarks(undone)));
  const more = count > files.length ? ` and ${count - files.length} more` : "";
  const onclick = oneAtATime(() => offer({ entryId }, runner));
  return el(
    "div",
    { className: "changes" },
    el("p", { className: "muted" }, ...withCode(showBidiMarks(partly ?? files.join(", ") + more))),
    el("button", { type: "button", onclick }, "Undo…"),
  );
}

/**
 * Opens a dialog with every file and its difference. Nothing changes until the person says so there.
 * @param {UndoRequest} request
 * @param {Runner} runner
 */
async function offer(request, runner) {
  const dialog = el("dialog", { id: "undo" });
  dialog.setAttribute("aria-labelledby", "undo-title");
  dialog.setAttribute("closedby", "any");
  dialog.onclose = () => dialog.remove();
  await fill(dialog, request, runner);
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {UndoRequest} request
 * @param {Runner} runner
 */
async function fill(dialog, request, runner) {
  const title = el("h2", { id: "undo-title" }, request.turn ? "Take this turn back?" : "Take this call back?");
  const cancel = el("button", { type: "button", autofocus: true, onclick: () => dialog.close() }, "Cancel");
  const failure = el("p", { className: "note bad", role: "alert", hidden: true });
  /** @param {unknown} error */
  const fail = (error) => {
    failure.replaceChildren(...withCode(error instanceof Error ? error.message : String(error)));
    failure.hidden = false;
  };
  /** @type {Preview} */
  let preview;
  try {
    preview = await runner.call("ttw.undo.preview", request);
  } catch (error) {
    fail(error);
    dialog.replaceChildren(title, failure, el("div", { className: "buttons" }, cancel));
    return;
  }

  const boxes = preview.files.map(({ path }) => el("input", { type: "checkbox", checked: true, value: path }));
  const chosen = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const takeBack = oneAtATime(async () => {
    const paths = chosen().length < boxes.length ? chosen() : undefined;
    await runner.call("ttw.undo", { ...request, paths }).then(() => dialog.close(), fail);
  });
  const confirm = el("button", { type: "button", className: "primary", onclick: takeBack }, "Undo");
  const refresh = () => {
    confirm.disabled = chosen().length === 0 && boxes.length + preview.left.length > 0;
  };
  refresh();
  const widen = oneAtATime(() => fill(dialog, { ...request, turn: !request.turn }, runner));
  const scope = request.turn ? "Only this call" : `Whole turn (${preview.inTurn} calls)`;
  const other = preview.inTurn > 1 && el("button", { type: "button", onclick: widen }, scope);
  const body = renderPreview(preview, boxes);
  body.onchange = refresh;
  dialog.replaceChildren(title, body, failure, el("div", { className: "buttons" }, confirm, other, cancel));
  cancel.focus();
}

/**
 * @param {Preview} preview
 * @param {HTMLInputElement[]} boxes One for each file.
 * @returns {HTMLElement}
 */
function renderPreview({ files, left, unsure, diff, clipped }, boxes) {
  const rows = files.map(({ path, action, details = [] }, i) =>
    el(
      "li",
      {},
      el("label", {}, boxes[i], el("span", { className: "muted" }, action), el("span", {}, showBidiMarks(path))),
      ...details.map((line) => el("p", { className: "muted" }, showBidiMarks(line))),
    ),
  );
  /** @param {string} text */
  const warn = (text) => el("p", { className: "note warn" }, ...withCode(showBidiMarks(text)));
  return el(
    "div",
    { className: "preview stack", tabIndex: 0, role: "group", ariaLabel: "What would change" },
    ...unsure.map((reason) => warn(`Unsure: ${reason}.`)),
    ...left.map(({ path, reason }) => warn(`Left alone: ${path} (${reason}).`)),
    files.length + left.length === 0 && el("p", {}, "Its files are already as they were."),
    files.length > 0 && el("ul", {}, ...rows),
    diff && renderDiff(diff),
    clipped && warn("The difference is cut short. `ttw-guard undo ID --show` has all of it."),
  );
}
