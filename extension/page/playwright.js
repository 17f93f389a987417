// How a Playwright test finds an element, as code. Roles and names come first, as they outlast a page's markup.
import { contentOf, isEditor, nameOf, roleOf, surfacesOf, wordSet } from "./aria.js";
import { collapseSpace, encloses, isVisible, nearest, selectAll } from "./dom.js";
import { isCodeInput } from "./editors.js";
import { frameIdOf } from "./probe.js";
import { holdsText, rawValue } from "./secrets.js";
import { selectorOf, uniqueSelector } from "./selector.js";
import { controlOf, fieldOf, target } from "./targets.js";
import { isSearchField } from "./wait.js";

const scopeRoles = wordSet("row listitem dialog alertdialog form navigation main region group tabpanel");
const quote = JSON.stringify;

/** @param {import("./targets.js").Handle & {field?: boolean}} args With field, of the field that the element stands for. */
export function playwrightLocator(args) {
  const named = target(args);
  const element = args.field ? (fieldOf(named) ?? controlOf(named)) : drawnBy(named);
  const all = selectAll("*");
  const code = byRole(element, all) ?? byScope(element, all) ?? byMarkup(element, all);
  const { width, height } = element.getBoundingClientRect();
  return { code, width, height, entry: entryOf(element), empty: rawValue(element) === "" };
}

/** A styled checkbox is hidden behind its label, and Playwright would wait for it to show. @param {Element} element */
function drawnBy(element) {
  if (!element.matches("input:is([type=checkbox i], [type=radio i])")) return element;
  const shows = element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const label = surfacesOf(element).find((each) => each instanceof HTMLLabelElement && isVisible(each));
  return shows && element.getBoundingClientRect().width > 2 ? element : (label ?? element);
}

/** How a value gets into an element. Outside a form, and in a search field, a page may listen only for keys. @param {Element} element */
function entryOf(element) {
  if (isCodeInput(element)) return "paste";
  if (!(element instanceof HTMLInputElement)) return holdsText(element) ? "fill" : "";
  if (element.type === "file") return "files";
  if (!/^(text|search|email|tel|url|number)$/.test(element.type)) return "fill";
  const listens = element.matches("[maxlength='1'], [onkeyup], [onkeydown], [onkeypress]") || isSearchField(element);
  return listens || !element.form ? "keys" : "fill";
}

/** @param {{frame: string}} args */
export function frameLocator({ frame }) {
  const owner = selectAll("iframe, frame").find((each) => frameIdOf(each) === frame);
  return `locator(${quote(owner ? uniqueSelector(owner) : "iframe")}).contentFrame()`;
}

/** Whether the document's text nodes, run together, have a text. @param {{text: string}} args */
export function markupHas({ text }) {
  return collapseSpace(document.body?.textContent).includes(collapseSpace(text));
}

/** The role that Playwright gives an element, or "" if it may give none or another. @param {Element} element */
function playwrightRole(element) {
  if (element.hasAttribute("role")) return roleOf(element).replace("generic", "");
  if (element instanceof HTMLInputElement && element.list) return "combobox";
  const differs = "summary, th, td, iframe, p, header, footer, form:not([aria-label]), input[type=color i]";
  return element.matches(differs) || isEditor(element) ? "" : roleOf(element).replace("generic", "");
}

/** Those that getByRole would find. @param {Element[]} all @param {string} role */
function withRole(all, role) {
  const isExposed = (/** @type {Element} */ each) =>
    each.checkVisibility({ visibilityProperty: true }) && !nearest(each, (outer) => outer.ariaHidden === "true");
  return all.filter((each) => playwrightRole(each) === role && isExposed(each));
}

/** @param {string} text @param {string} part */
function hasPart(text, part) {
  return text.toLowerCase().includes(part.toLowerCase());
}

/** @param {Element} element @param {Element[]} all @returns {string | undefined} */
function byRole(element, all) {
  const role = playwrightRole(element);
  const likes = role ? withRole(all, role) : [];
  if (!likes.includes(element)) return undefined;
  const name = nameOf(element).replace(/…$/, "");
  if (!name) return likes.length === 1 ? `getByRole(${quote(role)})` : undefined;
  const names = likes.map(nameOf).filter((each) => hasPart(each, name));
  if (names.length === 1) return `getByRole(${quote(role)}, { name: ${quote(name)} })`;
  if (names.filter((each) => each === name).length !== 1 || name !== nameOf(element)) return undefined;
  // Playwright counts an icon font's characters as a part of the name.
  const hasIcon = [element, ...element.querySelectorAll("*")].some((each) =>
    ["::before", "::after"].some((side) => /^"[^"]/.test(getComputedStyle(each, side).content)),
  );
  if (!hasIcon) return `getByRole(${quote(role)}, { name: ${quote(name)}, exact: true })`;
  return `getByRole(${quote(role)}, { name: /^\\W*${name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")}\\W*$/ })`;
}

/** By the row, dialog or other part that it is alone in. @param {Element} element @param {Element[]} all */
function byScope(element, all) {
  const outerScope = (/** @type {Element} */ inner) =>
    nearest(inner, (each) => each !== inner && scopeRoles.has(playwrightRole(each)));
  for (let scope = outerScope(element); scope; scope = outerScope(scope)) {
    const inner = byRole(element, selectAll("*", scope));
    const outer = inner && (/^(row|listitem)$/.test(roleOf(scope)) ? byOwnText(scope, all) : byRole(scope, all));
    if (outer) return `${outer}.${inner}`;
  }
  return undefined;
}

/** A row, by a text that no other has. Words come before numbers, which are often ids. @param {Element} row @param {Element[]} all */
function byOwnText(row, all) {
  const others = withRole(all, roleOf(row)).filter((each) => each !== row);
  const texts = [row, ...row.querySelectorAll(":not(script, style, textarea, [contenteditable], [contenteditable] *)")]
    .flatMap((each) => [...each.childNodes].filter((node) => node instanceof Text))
    .map((node) => collapseSpace(node.data))
    .filter((text) => text && text.length <= 80);
  const words = texts.filter((text) => /\p{L}/u.test(text));
  const own = [...words, ...texts].find(
    (text) => !others.some((each) => hasPart(collapseSpace(each.textContent), text)),
  );
  return own && `getByRole(${quote(roleOf(row))}).filter({ hasText: ${quote(own)} })`;
}

/** @param {Element} element @param {Element[]} all */
function byMarkup(element, all) {
  const testId = element.getAttribute("data-testid");
  if (testId && all.filter((each) => each.getAttribute("data-testid") === testId).length === 1) {
    return `getByTestId(${quote(testId)})`;
  }
  const text = collapseSpace(contentOf(element));
  if (text && text.length <= 80 && text === collapseSpace(element.textContent)) {
    const likes = all.filter((each) => each.childElementCount < 9 && collapseSpace(each.textContent) === text);
    const others = likes.filter((each) => !encloses(each, element) && !encloses(element, each));
    const code = `getByText(${quote(text)}, { exact: true })`;
    if (others.length === 0) return code;
    if (!others.some(isVisible)) return `${code}.filter({ visible: true })`;
  }
  // Playwright's selectors reach into every shadow root.
  const selector = element.getRootNode() === document ? uniqueSelector(element) : selectorOf(element);
  const matches = all.filter((each) => each.matches(selector));
  return `locator(${quote(selector)})${matches.length > 1 ? `.nth(${matches.indexOf(element)})` : ""}`;
}
