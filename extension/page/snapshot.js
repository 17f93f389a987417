// The page as lines of text, by one walk that stops when it has enough.
import {
  cellRoles,
  contentOf,
  controlRoles,
  isEditor,
  isShown,
  namedByContent,
  nameOf,
  roleOf,
  unrendered,
  wordSet,
} from "./aria.js";
import { childrenOf, collapseSpace, isVisible, shorten } from "./dom.js";
import { dropZoneLine, dropZones, isDraggable } from "./dragging.js";
import { codeInputOf, isCodeEditor, isCodeInput, isCodeLine } from "./editors.js";
import { lineOf } from "./line.js";
import { columnsOf, isLongTable, joinRow } from "./rows.js";
import { isSecret, shownValue } from "./secrets.js";
import { uniqueSelector } from "./selector.js";
import { idFor, target } from "./targets.js";

/**
 * @typedef {object} Line A ref for id goes between text and after, and the parts follow on the same line.
 * @property {string} text
 * @property {number} [id]
 * @property {string} [after]
 * @property {number} [depth]
 * @property {Line[]} [parts]
 *
 * @typedef {object} Request
 * @property {"all" | "controls" | "text"} mode
 * @property {number} offset How many lines of the walk to pass over.
 * @property {number} maxElements
 * @property {number} maxBytes
 * @property {number} [maxLines]
 * @property {string} [query]
 * @property {number} [within] The id of the only element to show.
 * @property {boolean} [selectors] Whether to give each element's selector.
 *
 * @typedef {object} Entry A line that has no ids yet.
 * @property {number} index
 * @property {Line} line
 * @property {Place} place
 * @property {Element} node Where it is in the page.
 * @property {Element} [element] What its ref is for.
 * @property {Entry[]} [parts]
 * @property {boolean} [stirred] Whether a change has only moved it, or drawn it anew.
 * @property {boolean} [continues] Whether it is the rest of the text before it.
 *
 * @typedef {object} Place
 * @property {number} depth
 * @property {boolean} textInName
 * @property {boolean} pointer
 * @property {number} rank How soon what is here is shown when not all of it fits. Zero is first.
 * @property {boolean} [longTable]
 * @property {Map<Element, number>} [columns] Of the cells of a long table.
 * @property {Element} [list] The list or table around it.
 * @property {Element} [zone] The drop zone around it.
 * @property {Entry} [holder] The nearest element around it that takes a click.
 */

const sectionRoles = wordSet(
  "form dialog alertdialog alert status navigation main search table grid treegrid menu tablist tabpanel",
);
const listRoles = wordSet("list listbox table grid treegrid tree");
const ranks = new Map(
  Object.entries({
    ...{ dialog: 0, alertdialog: 0, alert: 0, status: 0, main: 1, form: 1 },
    ...{ navigation: 3, complementary: 3, contentinfo: 3 },
  }),
);
/** @type {Place} */
const topPlace = { depth: 0, textInName: false, pointer: false, rank: 2 };
const refBytes = 16;
const longestLine = 1000;
const longestRow = 5000;
const utf8 = new TextEncoder();

/** Walks the page, or an element of it. @param {Request} request */
export function walk(request) {
  const outline = new Outline(request);
  const top = request.within ? target({ id: request.within }) : (document.body ?? document.documentElement);
  if (top) outline.visit(top, topPlace);
  outline.endText(topPlace);
  return { entries: outline.entries, next: outline.next };
}

/** @param {Entry} entry @returns {Line} */
export function withIds({ line, element, parts }) {
  return { ...line, ...(element && { id: idFor(element) }), ...(parts && { parts: parts.map(withIds) }) };
}

/** An entry's words, without its refs. @param {Entry} entry @returns {string} */
export function wordsOf({ line, parts = [] }) {
  return [line.text, line.after, ...parts.map(wordsOf)].filter(Boolean).join(" ");
}

/** About how many bytes an entry takes in a result. @param {Entry} entry */
export function sizeOf(entry) {
  const refs = [entry, ...(entry.parts ?? [])].filter((each) => each.element).length;
  return utf8.encode(wordsOf(entry)).length + (entry.line.depth ?? 0) + refs * refBytes + 1;
}

/** The text that an element shows, with no secret field's value. @param {Element} element */
export function textOf(element) {
  const outline = new Outline({ mode: "text", offset: 0, maxElements: Infinity, maxBytes: Infinity });
  outline.visit(element, topPlace);
  outline.endText(topPlace);
  return outline.entries.map(wordsOf).join(" ");
}

class Outline {
  /** @param {Request} request */
  constructor(request) {
    this.request = request;
    this.query = collapseSpace(request.query).toLowerCase();
    this.isDropZone = request.mode === "text" ? () => false : dropZones();
    /** @type {Entry[]} */
    this.entries = [];
    /** The lines of the row being walked: a query keeps or drops a row whole. @type {Entry[] | null} */
    this.row = null;
    /** Where the cells start in a row that becomes one line. @type {number[] | null} */
    this.cells = null;
    this.text = "";
    /** The element that the text starts in, or that has the query. @type {Element | null} */
    this.textIn = null;
    this.seen = 0;
    this.elements = 0;
    this.bytes = 0;
    /** The offset of the first line that did not fit, or -1. */
    this.next = -1;
  }

  /** @param {Element} element @param {Place} place */
  visit(element, place) {
    if (unrendered.has(element.localName) || isCodeLine(element)) return;
    const style = getComputedStyle(element);
    const { display } = style;
    const role = roleOf(element);
    const textOnly = this.request.mode === "text";
    if (display === "none") {
      // Pages hide these behind a styled label or button.
      const used = element instanceof HTMLInputElement && (element.type === "file" || isShown(element));
      if (used && !textOnly) this.addElement(element, place);
      return;
    }
    if (!textOnly && (element.getAttribute("aria-hidden") === "true" || element.hasAttribute("inert"))) return;
    if (textOnly && isCodeEditor(element)) {
      this.text += ` ${shownValue(codeInputOf(element) ?? element)} `;
      return;
    }
    const cell = cellRoles.has(role);
    const block = element.localName === "br" || !(cell || display.startsWith("inline") || display === "contents");
    if (block || (cell && this.cells)) this.endText(place);
    if (cell && this.text.trim()) this.text += " | ";
    if (cell) this.startCell(place.columns?.get(element) ?? 0);

    const visible = style.visibility === "visible";
    const inner = this.placeIn(element, role, place);
    inner.pointer = !textOnly && /^(pointer|grab|move)$/.test(style.cursor);
    const joins = place.longTable && role === "row";
    const startsRow = (joins || this.query !== "") && !this.row && isPlainRow(element, role);
    if (startsRow) {
      this.endText(place);
      this.row = [];
      this.cells = joins ? [] : null;
    }
    if (visible && !textOnly) this.enter(element, role, inner, inner.pointer && !place.pointer ? style.cursor : "");
    if (showsChildren(element, textOnly) && style.contentVisibility !== "hidden") this.descend(element, inner, visible);
    if (block || startsRow) this.endText(inner);
    if (startsRow) this.endRow(element, place);
  }

  /** The columns that other cells span become empty cells. @param {number} column */
  startCell(column) {
    const { cells, row } = this;
    if (!cells || !row) return;
    do cells.push(row.length);
    while (cells.length <= column);
  }

  /** @param {Element} element @param {string} role @param {Place} outer @returns {Place} */
  placeIn(element, role, outer) {
    const place = { ...outer };
    if (outer.rank > 0) place.rank = ranks.get(role) ?? outer.rank;
    if (listRoles.has(role) && !this.row) {
      place.list = element;
      place.longTable = this.request.mode === "all" && !this.query && isLongTable(element, role);
      place.columns = place.longTable ? columnsOf(element) : undefined;
    }
    return place;
  }

  /** @param {Element} element @param {Place} place @param {boolean} visible */
  descend(element, place, visible) {
    for (const child of inReadingOrder(childrenOf(element))) {
      if (this.next >= 0) return;
      if (child instanceof Element) this.visit(child, place);
      else if (child instanceof Text && visible && !place.textInName) this.addText(child.data, element);
    }
  }

  /** @param {string} text @param {Element} parent */
  addText(text, parent) {
    this.text += text;
    if (this.query ? text.toLowerCase().includes(this.query) : !this.textIn && text.trim()) this.textIn = parent;
  }

  /**
   * Adds the element's own line, if it has one, and sets how its children are shown.
   * @param {Element} element @param {string} role @param {Place} inner
   * @param {string} cursor The mouse's shape over it, if that starts here and says that it can be used.
   */
  enter(element, role, inner, cursor) {
    if (element instanceof HTMLLabelElement && element.control) {
      inner.textInName ||= !element.control.hasAttribute("aria-label"); // else the control's name repeats it
      return;
    }
    if (this.cells && /^(row|cell|gridcell)$/.test(role)) return; // the row's one ref stands for them
    const control = controlRoles.has(role) || isEditor(element) || isGridCell(element, role);
    const draggable = isDraggable(element, cursor);
    const clickable = !control && (cursor === "pointer" || isMarkedClickable(element));
    const numberedRow = role === "row" && element.hasAttribute("aria-rowindex");
    if (numberedRow && (!clickable || element.querySelector("[role=gridcell], [role=columnheader]"))) {
      this.addRow(element, inner);
      inner.depth++;
      return;
    }
    const landmark = this.request.mode === "all" && isLandmark(element, role, inner.textInName);
    const usable = (draggable || (clickable && !inner.textInName)) && isVisible(element);
    if (!control && !usable && this.isDropZone(element)) {
      this.addElement(element, inner, () => dropZoneLine(element));
      inner.zone = element;
      inner.depth++;
      return;
    }
    if (!control && !landmark && !usable) return;
    const entry = this.addElement(element, inner, () => {
      const { text, after } = lineOf(element, this.cells !== null);
      return { text, after: [clickable && "[clickable]", draggable && "[draggable]", after].filter(Boolean).join(" ") };
    });
    if (control || usable) inner.holder = entry;
    inner.depth++;
    const named = namedByContent.has(role) || role === "generic";
    inner.textInName ||=
      named && !element.hasAttribute("aria-label") && collapseSpace(contentOf(element)).length <= 160;
  }

  /** @param {Element} element @param {Place} place @param {() => Line} makeLine */
  addElement(element, place, makeLine = () => lineOf(element)) {
    this.endText(place);
    if (this.seen++ < this.request.offset) return undefined;
    const line = { ...makeLine(), depth: place.depth };
    const entry = { index: this.seen - 1, line, element, node: element, place: { ...place } };
    this.offer(entry);
    return entry;
  }

  /** The line of a row that says which of many it is. Its cells have the text. @param {Element} row @param {Place} place */
  addRow(row, place) {
    this.endText(place);
    if (this.seen++ < this.request.offset) return;
    const text = `row ${Number(row.getAttribute("aria-rowindex"))}${row.ariaSelected === "true" ? " [selected]" : ""}`;
    this.offer({ index: this.seen - 1, line: { text, depth: place.depth }, node: row, place });
  }

  /** Ends the run of text so far, as one line or, if it is long, several. @param {Place} place */
  endText(place) {
    if (this.text === "") return;
    let rest = collapseSpace(this.text).replace(/^\| | \|$|^\|$/g, "");
    const node = this.textIn;
    this.text = "";
    this.textIn = null;
    for (let continues = false; rest && this.request.mode !== "controls" && this.next < 0; continues = true) {
      const longest = Math.max(Math.min(longestLine, this.request.maxBytes), 40);
      const part = rest.length > longest ? shorten(rest, longest).slice(0, -1) : rest;
      rest = rest.slice(part.length).trimStart();
      if (this.seen++ < this.request.offset) continue;
      const line = { text: this.request.mode === "text" || this.cells ? part : `text: ${part}`, depth: place.depth };
      // A script may listen for clicks on anything, and leave no sign of it.
      const element = this.query && !place.holder && node && node !== document.body ? node : undefined;
      this.offer({
        index: this.seen - 1,
        line,
        element,
        node: node ?? document.documentElement,
        place: { ...place },
        continues,
      });
    }
  }

  /** @param {Entry} entry */
  offer(entry) {
    if (this.row) this.row.push(entry);
    else if (this.matches(entry)) this.keepFound([entry]);
  }

  /** @param {Element} element @param {Place} place */
  endRow(element, place) {
    const { row, cells } = this;
    this.row = null;
    this.cells = null;
    if (!row?.some((entry) => this.matches(entry))) return;
    if (cells) this.keep(joinRow(element, place, row, cells));
    else this.keepFound(row);
  }

  /** @param {Entry} entry */
  matches(entry) {
    return !this.query || wordsOf(entry).toLowerCase().includes(this.query);
  }

  /** Keeps entries, and for a query the element around them that takes the click. @param {Entry[]} entries */
  keepFound(entries) {
    const holder = entries[0]?.place.holder;
    if (this.query && holder && !this.entries.includes(holder)) this.keep(holder);
    for (const entry of entries) this.keep(entry);
  }

  /** @param {Entry} entry */
  keep(entry) {
    if (this.next >= 0) return;
    const { maxBytes, maxElements, maxLines = Infinity, selectors } = this.request;
    if (entry.element && selectors) entry.line.after += ` selector: ${uniqueSelector(entry.element)}`;
    if (maxBytes !== Infinity) this.bytes += sizeOf(entry);
    if (entry.element || entry.parts?.some((part) => part.element)) this.elements++;
    const full = this.bytes > maxBytes || this.elements > maxElements || this.entries.length >= maxLines;
    if (this.entries.length > 0 && full) this.next = entry.index;
    else this.entries.push(entry);
  }
}

/** A grid that draws only what is in view keeps its rows and cells in any order, and numbers them. @param {Iterable<Node>} children */
function inReadingOrder(children) {
  const place = (/** @type {Node | undefined} */ node) =>
    node instanceof Element ? Number(node.getAttribute("aria-colindex") ?? node.getAttribute("aria-rowindex")) : 0;
  const nodes = [...children];
  const elements = place(nodes.find((node) => node instanceof Element))
    ? nodes.filter((node) => node instanceof Element)
    : [];
  return elements.length > 0 && elements.every(place) ? elements.sort((a, b) => place(a) - place(b)) : nodes;
}

/** The page's own listener, or a pane that takes the focus in order to scroll, does not count. @param {Element} element */
function isMarkedClickable(element) {
  if (element.hasAttribute("onclick")) return element !== document.body;
  return element.getAttribute("tabindex") === "0" && !element.querySelector("h1, h2, h3, table, form, [role=grid]");
}

/** A cell that a person can select or edit, and that is not just the frame of a control. @param {Element} element @param {string} role */
function isGridCell(element, role) {
  if (!cellRoles.has(role)) return false;
  return element.hasAttribute("tabindex") || (role === "gridcell" && !element.querySelector("a, button, input"));
}

/** A row of data. Those of a layout table hold other rows, or much of a page. @param {Element} element @param {string} role */
function isPlainRow(element, role) {
  if (role === "listitem") return !element.querySelector("tr, li");
  return role === "row" && !element.querySelector("tr") && collapseSpace(element.textContent).length <= longestRow;
}

/** @param {Element} element @param {string} role @param {boolean} textInName */
function isLandmark(element, role, textInName) {
  if (role === "img") return !textInName && nameOf(element) !== "";
  if (role === "iframe") return isVisible(element);
  if (role === "group" || role === "radiogroup" || role === "region") return nameOf(element) !== "";
  return sectionRoles.has(role) || (role === "heading" && !textInName);
}

/** @param {Element} element @param {boolean} textOnly */
function showsChildren(element, textOnly) {
  if (isCodeInput(element)) return false;
  if (isEditor(element)) return textOnly && !isSecret(element);
  return !/^(select|textarea|iframe|video|audio|title|desc)$/.test(element.localName);
}
