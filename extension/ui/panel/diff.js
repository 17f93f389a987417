import { el, showBidiMarks } from "../dom.js";

/** So many lines show at first. A button gives the rest. */
const FIRST_LINES = 200;

/** The head of a hunk: where it starts and how many lines it has, before and after. A missing count is 1. */
const HUNK = /^@@ -\d+(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;

/** Git's lines above a file's first hunk that tell a person nothing. */
const BOILERPLATE = /^(diff |index |(new|deleted) file mode 100644)/;

/** @typedef {{kind: "file" | "place" | "added" | "removed" | "same" | "remark", text: string}} Line */

/** @type {Record<string, Line["kind"] | undefined>} */
const SIGNS = { "+": "added", "-": "removed", " ": "same" };

/**
 * Draws a unified diff of one or more files. A line that is no part of one, such as "Binary files differ", shows as it is.
 * @param {string} text
 * @param {{names?: boolean, lines?: number}} [options] Whether to name the files, and how many lines show at first.
 * @returns {HTMLElement}
 */
export function renderDiff(text, { names = true, lines = FIRST_LINES } = {}) {
  const all = parseDiff(text).filter(({ kind }) => names || kind !== "file");
  const view = el("div", { className: "diff" }, ...all.slice(0, lines).map(renderLine));
  const rest = all.slice(lines);
  if (rest.length === 0) return view;
  const more = el("button", { type: "button", className: "link" }, `Show all ${all.length} lines`);
  more.onclick = () => {
    more.remove();
    for (const line of rest) view.append(renderLine(line));
  };
  view.append(more);
  return view;
}

/**
 * Only a hunk's counts say where it ends: "--- x" may also be the removal of the line "-- x".
 * @param {string} text
 * @returns {Line[]}
 */
export function parseDiff(text) {
  /** @type {Line[]} */
  const lines = [];
  let left = 0; // of the hunk's lines, where an unchanged one counts on both sides
  let oldName = "";
  for (const line of text.split("\n")) {
    const kind = SIGNS[line.charAt(0)];
    const hunk = HUNK.exec(line);
    if (left > 0 && kind) {
      lines.push({ kind, text: line.slice(1) });
      left -= kind === "same" ? 2 : 1;
    } else if (hunk) {
      const [, before = "1", start, after = "1"] = hunk;
      left = Number(before) + Number(after);
      if (Number(start) > 1) lines.push({ kind: "place", text: `Line ${start}` });
    } else if (line.startsWith("--- ")) {
      oldName = line.slice(4);
    } else if (line.startsWith("+++ ")) {
      lines.push({ kind: "file", text: describeFile(oldName, line.slice(4)) });
    } else if (line && !BOILERPLATE.test(line)) {
      lines.push({ kind: "remark", text: line.replace(/^\\ /, "") });
    }
  }
  return lines;
}

/**
 * @param {string} oldName
 * @param {string} newName
 * @returns {string}
 */
function describeFile(oldName, newName) {
  const [before, after] = [oldName, newName].map((name) => name.replace(/^[ab]\//, "").trimEnd());
  if (before === "/dev/null") return `${after} (new)`;
  if (after === "/dev/null") return `${before} (deleted)`;
  return before === after ? `${after}` : `${before} → ${after}`;
}

/**
 * @param {Line} line
 * @returns {HTMLElement}
 */
function renderLine({ kind, text }) {
  const shown = showBidiMarks(text);
  if (kind === "added") return el("ins", {}, shown);
  if (kind === "removed") return el("del", {}, shown);
  return el("div", { className: kind }, shown);
}
