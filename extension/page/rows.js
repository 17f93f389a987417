// A row of a long or wide table as one line.
import { roleOf } from "./aria.js";

/** @typedef {import("./snapshot.js").Entry} Entry */

const longestShortTable = 10;
const widestNarrowTable = 3;

/** @param {Element} element @param {string} role */
export function isLongTable(element, role) {
  if (!/table|grid/.test(role)) return false;
  const columns = element.querySelectorAll(":scope > thead > tr > th").length;
  return columns > widestNarrowTable || element.querySelectorAll("tr, [role=row]").length > longestShortTable;
}

/**
 * The column of each cell, in a table where some span several rows or columns.
 * @param {Element} table
 */
export function columnsOf(table) {
  if (!(table instanceof HTMLTableElement) || !table.querySelector("[colspan], [rowspan]")) return undefined;
  /** @type {Map<Element, number>} */
  const columns = new Map();
  /** By column, the first row that no cell above reaches. @type {number[]} */
  const freeFrom = [];
  for (const [index, row] of [...table.rows].entries()) {
    let column = 0;
    for (const cell of row.cells) {
      while ((freeFrom[column] ?? 0) > index) column++;
      columns.set(cell, column);
      for (let spanned = 0; spanned < cell.colSpan; spanned++) freeFrom[column++] = index + cell.rowSpan;
    }
  }
  return columns;
}

/**
 * @param {Element} row
 * @param {import("./snapshot.js").Place} place
 * @param {Entry[]} entries Those of its text and its controls.
 * @param {number[]} cells The index in entries at which each cell starts.
 * @returns {Entry}
 */
export function joinRow(row, place, entries, cells) {
  const index = entries[0]?.index ?? 0;
  const several = entries.filter((entry) => entry.element).length > 1;
  const parts = entries.flatMap((entry, at) => {
    const bars = cells.slice(1).filter((start) => start === at);
    const line = { text: several ? briefly(entry) : entry.line.text, after: entry.line.after };
    return [...bars.map(() => ({ index, line: { text: "|" }, node: row, place })), { ...entry, line }];
  });
  const number = Number(row.getAttribute("aria-rowindex"));
  const text = `row${number ? ` ${number}` : ""}${row.ariaSelected === "true" ? " [selected]" : ""}`;
  const line = { text: isUsable(row) ? text : `${text}:`, depth: place.depth };
  return { index, line, parts, node: row, place, element: isUsable(row) ? row : undefined };
}

/** In a row, a name with a ref is known to be something to click. @param {Entry} entry */
function briefly({ line, element }) {
  if (!element) return line.text;
  if (roleOf(element) === "checkbox") return line.text.replace(/ "(select|press space).*/i, "");
  return line.text.replace(/^(generic|columnheader) (?=")/, "");
}

/** Whether the row, or a cell of it, takes a click or a drag. @param {Element} row */
function isUsable(row) {
  const marks = "[onclick], [tabindex], [draggable=true], [role=gridcell]";
  const cells = [...row.querySelectorAll("td, [role=cell], [role=gridcell]")];
  return [row, ...cells].some((each) => each.matches(marks) || getComputedStyle(each).cursor === "pointer");
}
