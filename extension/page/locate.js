// Finding elements by selector, role or text.
import { contentOf, controlRoles, describe, isShown, nameOf, roleOf, unrendered } from "./aria.js";
import { activeElement, collapseSpace, encloses, nearest, Refusal, selectAll, shorten } from "./dom.js";
import { hintOf } from "./hints.js";
import { lineOf } from "./line.js";
import { frameIdOf } from "./probe.js";
import { holdsText } from "./secrets.js";
import { uniqueSelector } from "./selector.js";
import { controlOf, elementById, factsOf, formOf, idFor, target } from "./targets.js";
import { watch, watchValidation } from "./watch.js";

/**
 * @typedef {object} Query
 * @property {string} [selector]
 * @property {string} [role]
 * @property {string} [name] Alone, it also finds the text that an element shows.
 * @property {boolean} [exact]
 * @property {string} [text]
 * @property {number} [within]
 * @property {boolean} [field] Whether a field is wanted, rather than a button of the same name.
 */

/** Every element that fits all the parts of a query. @param {Query} query */
export function matching({ selector, role, name, exact, text, within }) {
  let found = selectAll(selector || "body *, :host *");
  if (within) found = found.filter((element) => belongsTo(element, within));
  if (role) found = found.filter((element) => roleOf(element) === role.toLowerCase());
  if (name) found = named(found, collapseSpace(name), exact, !selector && !role);
  return text ? withText(found, collapseSpace(text).toLowerCase(), !selector && !role) : found;
}

/** @param {Element} element @param {number} id */
function belongsTo(element, id) {
  const scope = elementById(id);
  return scope !== undefined && (encloses(scope, element) || formOf(element) === scope);
}

/** How well an element has a name, from the best. */
const fit = { exact: 0, exactButForCase: 1, part: 2, hint: 3, none: 4 };

/** @param {Element} element @param {string} name @param {boolean} byText */
function fitOf(element, name, byText) {
  const own = nameOf(element);
  const texts = byText ? [own, collapseSpace(contentOf(element))] : [own];
  if (texts.includes(name)) return fit.exact;
  const wanted = name.toLowerCase();
  const lowered = texts.map((text) => text.toLowerCase());
  if (lowered.includes(wanted)) return fit.exactButForCase;
  if (lowered.some((text) => text.includes(wanted))) return fit.part;
  const nameless = !/[^\p{Co}\s]/u.test(own) && (controlRoles.has(roleOf(element)) || element.matches("[onclick]"));
  return nameless && hintOf(element) === name ? fit.hint : fit.none;
}

/** @param {Element[]} elements @param {string} name @param {boolean | undefined} exact @param {boolean} byText */
function named(elements, name, exact, byText) {
  const found = elements.filter((element) => fitOf(element, name, byText) <= (exact ? fit.exact : fit.hint));
  if (!byText) return found;
  const outer = new Set();
  for (const element of found.filter(isShown)) nearest(element, (each) => each !== element && !outer.add(each));
  return [...new Set(found.filter((element) => !outer.has(element)).map(usedThrough))];
}

/** The control that a piece of text stands for, or else the text's own element. @param {Element} element */
function usedThrough(element) {
  const pressed = (/** @type {Element} */ each) =>
    each instanceof HTMLLabelElement || (controlRoles.has(roleOf(each)) && !/^(listbox|textbox)$/.test(roleOf(each)));
  const control = controlRoles.has(roleOf(element)) ? element : nearest(element, pressed);
  return controlOf(control ?? element);
}

/** Lower is better: by the name's fit, and then a control before plain text. @param {Element} element @param {Query} query */
function rankOf(element, { selector, role, name, field }) {
  if (!name) return 0;
  const byText = !selector && !role;
  const isField = holdsText(element) || element.matches("select, input:is([type=checkbox], [type=radio], [type=file])");
  const kind = controlRoles.has(roleOf(element)) ? 0 : 1;
  const fits = Math.min(fitOf(element, collapseSpace(name), byText), fit.hint);
  return (
    (byText && field && !isField ? 100 : 0) + Math.max(fits, fit.exactButForCase) * 10 + kind * 2 + Math.min(fits, 1)
  );
}

/** @param {Element[]} elements @param {string} text @param {boolean} innermost */
function withText(elements, text, innermost) {
  const found = elements.filter((element) => {
    if (unrendered.has(element.localName)) return false;
    return `${nameOf(element)}\n${collapseSpace(contentOf(element))}`.toLowerCase().includes(text);
  });
  if (!innermost) return found;
  const outer = new Set(found.map((element) => element.parentElement));
  return found.filter((element) => !outer.has(/** @type {HTMLElement} */ (element)));
}

/**
 * The candidates for one target. Hidden ones count only when none is shown, and those behind a dialog
 * only when none is in front. Of the rest, those whose name fits best count.
 * @param {Query} query
 */
export function locate(query) {
  const all = matching(query);
  const shown = all.filter(isShown);
  const inFront = shown.length > 1 ? inOpenDialogs(shown) : [];
  const candidates = [inFront, shown].find((some) => some.length > 0) ?? all;
  const byRank = Map.groupBy(candidates, (element) => rankOf(element, query));
  const rank = Math.min(1000, ...byRank.keys());
  const found = byRank.get(rank) ?? [];
  return { count: found.length, shown: shown.length > 0, rank, first: found.slice(0, 5).map(factsOf) };
}

/** The elements in a dialog that shuts the others out, if it does. @param {Element[]} elements */
function inOpenDialogs(elements) {
  const within = (/** @type {string} */ selector) =>
    new Set(elements.filter((element) => nearest(element, (each) => each.matches(selector))));
  const modal = within("dialog:modal");
  if (modal.size > 0) return [...modal];
  const [inDialog, shutOut] = [within("dialog, [role$=dialog]"), within("[inert], [aria-hidden=true]")];
  const open = elements.filter((element) => !shutOut.has(element));
  return open.every((element) => inDialog.has(element)) ? open : [];
}

/** @param {Query & {limit: number}} query */
export function search(query) {
  const found = matching(query);
  const lines = found.slice(0, query.limit).map((element) => {
    const { text, after } = lineOf(element);
    const content = nameOf(element) ? "" : shorten(collapseSpace(contentOf(element)), 100);
    const notes = [after, isShown(element) ? "" : "[hidden]", `selector: ${uniqueSelector(element)}`];
    if (content) notes.push(`text: ${content}`);
    return { text, id: idFor(element), after: notes.filter(Boolean).join(" ") };
  });
  return { lines, total: found.length };
}

/** The element that keys would go to, or the frame that has it. */
export function focused() {
  const element = activeElement() ?? document.documentElement;
  const facts = factsOf(element);
  if (element === document.body) facts.label = "the page";
  return { element: facts, isFrame: element.matches("iframe, frame, object, embed"), frame: frameIdOf(element) };
}

/** Checks that a key would still go to the element, and watches what it does. @param {import("./targets.js").Handle & {submits?: boolean}} handle */
export function keepFocus(handle) {
  const element = activeElement() ?? document.documentElement;
  if (element !== target(handle)) {
    throw new Refusal(
      `The focus has moved to ${describe(element)}. No key was pressed. Check the page, then try again.`,
    );
  }
  watch(element);
  const form = formOf(element);
  if (form && handle.submits) watchValidation(form);
}
