// Ids for elements, and the facts about an element that the guard judges.
import { describe, isEditor, nameOf, roleOf } from "./aria.js";
import { collapseSpace, nearest, Refusal, selectAll } from "./dom.js";
import { isKnownDropZone } from "./dragging.js";
import { codeInputOf, isCodeInput } from "./editors.js";
import { holdsText, isSecret } from "./secrets.js";

/**
 * @typedef {{act: "act" | "navigate" | "submit" | "reset", destination?: string, method?: string, search?: boolean, fields?: string}} Effect
 * @typedef {{id: number, seal?: string}} Handle The seal is that of the facts that were judged.
 */

/** @type {Map<number, {element: WeakRef<Element>, identity: string}>} */
const elementsById = new Map();
/** @type {WeakMap<Element, number>} */
const idsByElement = new WeakMap();
const forgetCollected = new FinalizationRegistry((/** @type {number} */ id) => elementsById.delete(id));
let lastId = 0;

/** An id that lasts as long as the element and its identity do. @param {Element} element */
export function idFor(element) {
  const identity = identityOf(element);
  const known = idsByElement.get(element) ?? 0;
  if (elementsById.get(known)?.identity === identity) return known;
  elementsById.set(++lastId, { element: new WeakRef(element), identity });
  idsByElement.set(element, lastId);
  forgetCollected.register(element, lastId);
  return lastId;
}

/**
 * Lists reuse their elements, so a "Delete" button is also known by the first words of its row.
 * @param {Element} element
 */
function identityOf(element) {
  if (element === document.body) return "the page";
  if (isCodeInput(element)) return "a code editor"; // its name may follow the cursor
  if (isKnownDropZone(element)) return "a drop zone"; // its text is that of the items in it
  const own = `${roleOf(element)} ${JSON.stringify(nameOf(element))}`;
  const row = holdsText(element) ? null : rowOf(element);
  if (!row) return own;
  const numbered = row.matches("tr, [role=row]"); // only an id may tell it from the next
  const texts = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  let start = "";
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    const part = collapseSpace(text.nodeValue);
    if (!part || element.contains(text) || text.parentElement?.closest("button, textarea, [contenteditable]")) continue;
    if (/\p{L}/u.test(part)) return `${own}\n${start}${part}`;
    if (numbered) start ||= part;
  }
  return `${own}\n${start}`;
}

/** @type {WeakMap<Element, Element>} Remembered, so that a card stays one when its neighbours go. */
const cards = new WeakMap();
const CARD_DEPTH = 4;

/**
 * The row or list item of a control, or else its card: an ancestor whose neighbour has the same control.
 * @param {Element} element
 */
function rowOf(element) {
  const row = element.parentElement?.closest("tr, li, [role=row], [role=listitem]") ?? cards.get(element);
  if (row) return row;
  /** @param {Element} other */
  const isTwin = (other) => other.textContent === element.textContent && nameOf(other) === nameOf(element);
  let card = element.parentElement;
  for (let depth = 0; card && depth < CARD_DEPTH; depth++, card = card.parentElement) {
    for (const neighbour of [card.previousElementSibling, card.nextElementSibling]) {
      if (neighbour?.localName !== card.localName || neighbour.classList[0] !== card.classList[0]) continue;
      if (![...neighbour.getElementsByTagName(element.localName)].some(isTwin)) continue;
      cards.set(element, card);
      return card;
    }
  }
  return null;
}

/** The element with an id, whatever has become of it. @param {number} id */
export function elementById(id) {
  return elementsById.get(id)?.element.deref();
}

/** The element of a handle, if it is still what it was. @param {Handle} handle */
export function target({ id, seal }) {
  const element = elementById(id);
  const next = "Nothing was done. Take a new snapshot.";
  if (!element?.isConnected) throw new Refusal(`The target is stale: its element is gone from the page. ${next}`);
  if (identityOf(element) !== elementsById.get(id)?.identity) {
    throw new Refusal(
      `The target is stale: its role, name or row has changed; it is now ${describe(element)}. ${next}`,
    );
  }
  if (seal && seal !== factsOf(element).seal) {
    throw new Refusal(`The target is stale: what ${describe(element)} would do has changed. ${next}`);
  }
  return element;
}

/** Refuses if the document, or the element if one is named, is no longer the same. @param {Handle} handle */
export function verify(handle) {
  if (handle.id) target(handle);
}

/** @param {Element} element */
export function factsOf(element) {
  const form = formOf(element);
  const effects = {
    click: clickEffect(element),
    enter: enterEffect(element),
    submit: form && submitEffect(form, element),
  };
  const field = fieldOf(element);
  return {
    id: idFor(element),
    label: describe(element),
    secret: field !== null && isSecret(field),
    ...effects,
    seal: JSON.stringify(effects),
  };
}

/** The text field that typing on an element means: itself, its label's, its editor's, or the one in it. @param {Element} element */
export function fieldOf(element) {
  const own = element instanceof HTMLLabelElement ? element.control : nearest(element, holdsText);
  if (own && holdsText(own)) return own;
  const all = selectAll("input:not([type=hidden i]), textarea, [contenteditable], [role=textbox]", element).filter(
    holdsText,
  );
  const inner = all.length > 1 ? all.filter((each) => each.checkVisibility() && each.ariaHidden !== "true") : all;
  return codeInputOf(element) ?? (inner.length === 1 ? (inner[0] ?? null) : null);
}

/** The control that a label stands for; any other element stands for itself. @param {Element} element */
export function controlOf(element) {
  return (element instanceof HTMLLabelElement && element.control) || element;
}

/** @param {Element} element @returns {HTMLFormElement | null} */
export function formOf(element) {
  const owner = "form" in element && element.form instanceof HTMLFormElement ? element.form : null;
  return owner ?? /** @type {HTMLFormElement | null} */ (nearest(element, (each) => each instanceof HTMLFormElement));
}

/** @param {Element} element @returns {element is HTMLButtonElement | HTMLInputElement} */
export function isSubmitter(element) {
  const button = element instanceof HTMLButtonElement || element instanceof HTMLInputElement;
  return button && (element.type === "submit" || element.type === "image");
}

/** The buttons that submit a form. @param {HTMLFormElement} form */
export function submittersOf(form) {
  const root = /** @type {Document | ShadowRoot} */ (form.getRootNode());
  return [...root.querySelectorAll("button, input")].filter(isSubmitter).filter((each) => each.form === form);
}

/** @param {HTMLFormElement} form @param {Element | undefined} submitter @returns {Effect} */
function submitEffect(form, submitter) {
  // Attributes, not properties: a field named "action" hides the form's property.
  const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const method = submitter?.getAttribute("formmethod") ?? form.getAttribute("method") ?? "";
  const fields = [...form.querySelectorAll("input:not([type=hidden i]), textarea")].filter(holdsText);
  return {
    act: "submit",
    destination: (action && URL.parse(action, document.baseURI)?.href) || location.href,
    method: /^(post|dialog)$/i.test(method) ? method.toUpperCase() : "GET",
    search:
      Boolean(form.closest("search, [role=search]")) ||
      (fields.length === 1 && fields[0]?.getAttribute("type") === "search"),
    fields: fields.map((field) => field.getAttribute("name")?.trim() || "-").join(" "),
  };
}

/** What the browser itself does on a click. @param {Element} element @returns {Effect} */
export function clickEffect(element) {
  const active = nearest(element, (each) =>
    each.matches("a[href], area[href], button, input, select, textarea, label"),
  );
  const control = active instanceof HTMLLabelElement ? active.control : active;
  if (!control) return { act: "act" };
  if ((control instanceof HTMLButtonElement || control instanceof HTMLInputElement) && control.form) {
    if (control.type === "reset") return { act: "reset" };
    if (isSubmitter(control)) return submitEffect(control.form, control);
  }
  const link = nearest(control, (each) => each.matches("a[href], area[href]"));
  const url = link && URL.parse(link.getAttribute("href") ?? "", document.baseURI);
  if (!link || !url || url.protocol === "javascript:") return { act: "act" };
  const savesOwnData = link.hasAttribute("download") && /^(blob|data):$/.test(url.protocol);
  const staysOnPage = url.href.includes("#") && url.href.split("#")[0] === location.href.split("#")[0];
  return savesOwnData || staysOnPage ? { act: "act" } : { act: "navigate", destination: url.href };
}

/** What the browser itself does on Enter. @param {Element} element @returns {Effect} */
function enterEffect(element) {
  if (element instanceof HTMLTextAreaElement || isEditor(element)) return { act: "act" };
  const field = element.matches("select, input:not([type=button i], [type=reset i])") && !isSubmitter(element);
  const form = field ? formOf(element) : null;
  return form ? submitEffect(form, submittersOf(form)[0]) : clickEffect(element);
}
