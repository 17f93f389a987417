// Roles and names, after the parts of the ARIA rules that pages rely on.
import { childrenOf, collapseSpace, isVisible, shorten } from "./dom.js";
import { codeEditorOf, isCodeInput, isCodeLine } from "./editors.js";
import { selectorOf } from "./selector.js";

/** @param {string} list */
export function wordSet(list) {
  return new Set(list.split(" "));
}

/** @type {Map<string, string>} */
const tagRoles = new Map(
  Object.entries({
    ...{ button: "button", summary: "button", textarea: "textbox", option: "option", img: "img" },
    ...{ h1: "heading", h2: "heading", h3: "heading", h4: "heading", h5: "heading", h6: "heading" },
    ...{ form: "form", dialog: "dialog", nav: "navigation", main: "main", aside: "complementary" },
    ...{ header: "banner", footer: "contentinfo", article: "article", fieldset: "group", search: "search" },
    ...{ table: "table", tr: "row", td: "cell", th: "columnheader", ul: "list", ol: "list", li: "listitem" },
    ...{ iframe: "iframe", frame: "iframe", progress: "progressbar", output: "status", p: "paragraph" },
  }),
);

/** @type {Map<string, string>} */
const inputRoles = new Map(
  Object.entries({
    ...{ button: "button", submit: "button", reset: "button", image: "button", file: "button" },
    ...{ checkbox: "checkbox", radio: "radio", range: "slider", number: "spinbutton", search: "searchbox" },
    hidden: "generic",
  }),
);

const pressedRoles = "button link checkbox radio switch tab option menuitem menuitemcheckbox menuitemradio treeitem";
export const controlRoles = wordSet(`${pressedRoles} textbox searchbox combobox listbox slider spinbutton`);
export const namedByContent = wordSet(`${pressedRoles} heading cell gridcell columnheader rowheader row tooltip`);
export const cellRoles = wordSet("cell gridcell columnheader rowheader");
export const unrendered = wordSet("script style noscript template head datalist");

/** @param {Element} element @returns {string} */
export function roleOf(element) {
  const stated = element.getAttribute("role")?.trim().split(" ")[0];
  if (stated && stated !== "none" && stated !== "presentation")
    return /^[a-z-]{1,30}$/.test(stated) ? stated : "generic";
  if (element instanceof HTMLInputElement) return inputRoles.get(element.type) ?? "textbox";
  if (element instanceof HTMLSelectElement) return element.multiple || element.size > 1 ? "listbox" : "combobox";
  if (element.localName === "a" && element.hasAttribute("href")) return "link";
  if (isEditor(element)) return "textbox";
  if (!stated && element.localName === "section" && element.matches("[aria-label], [aria-labelledby]")) return "region";
  return (stated ? undefined : tagRoles.get(element.localName)) ?? "generic";
}

/** Whether the element is the top of an editable region. @param {Element} element */
export function isEditor(element) {
  return element.hasAttribute("contenteditable") && element instanceof HTMLElement && element.isContentEditable;
}

/** @type {Map<Node, Map<Element | null, HTMLLabelElement[]>>} */
const labelIndex = new Map();

/** Drops the index of labels, which is good for one call. */
export function forgetLabels() {
  labelIndex.clear();
}

/** Like `element.labels`, which would search the whole document each time. @param {Element} element */
export function labelsOf(element) {
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const index = labelIndex.get(root) ?? Map.groupBy(root.querySelectorAll("label"), (label) => label.control);
  labelIndex.set(root, index);
  return index.get(element) ?? [];
}

/** Whether a person can see the element, or what stands in for it. @param {Element} element */
export function isShown(element) {
  return isVisible(element) || surfacesOf(element).some(isVisible);
}

/** What a person clicks to use an element: itself, a label, or the widget that draws it. @param {Element} element */
export function surfacesOf(element) {
  const widget = widgetOf(element);
  return [element, ...labelsOf(element), ...(widget ? [widget] : [])];
}

/**
 * The element that draws a field which is there only for the keyboard, as a slider's thumb or a code editor does.
 * @param {Element} field
 */
export function widgetOf(field) {
  if (isCodeInput(field)) return codeEditorOf(field);
  const widget = field.parentElement;
  if (!widget || !field.matches("input, textarea, [role=textbox]") || field.ariaHidden === "true") return null;
  if (!field.checkVisibility({ visibilityProperty: true }) || widget.matches("body, form")) return null;
  const { opacity, clip, clipPath } = getComputedStyle(field);
  const { width, height } = field.getBoundingClientRect();
  const unpainted =
    opacity === "0" || clip?.startsWith("rect") || clipPath?.startsWith("inset") || Math.min(width, height) <= 1;
  const alone = () =>
    ![...widget.querySelectorAll("*")].some((each) => each !== field && controlRoles.has(roleOf(each)));
  return unpainted && alone() ? widget : null;
}

/** @param {Element} element */
export function nameOf(element) {
  return shorten(
    collapseSpace(statedName(element)) || collapseSpace(nativeName(element)) || collapseSpace(hintedName(element)),
    160,
  );
}

/** @param {Element} element */
function statedName(element) {
  const ids = element.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const labels = ids.flatMap((id) => root.getElementById(id) ?? []);
  return labels.map(contentOf).join(" ").trim() || element.getAttribute("aria-label");
}

/** @param {Element} element */
function nativeName(element) {
  const label = labelsOf(element).map(contentOf).join(" ");
  if (label.trim()) return label;
  if (element instanceof HTMLInputElement) {
    if (element.type === "submit") return element.value || "Submit";
    if (element.type === "reset") return element.value || "Reset";
    return element.type === "button" ? element.value : element.alt;
  }
  if (element.matches("fieldset, table")) {
    const caption = element.querySelector(":scope > :is(legend, caption)");
    return caption && contentOf(caption);
  }
  const role = roleOf(element);
  return namedByContent.has(role) || role === "generic" ? contentOf(element) : element.getAttribute("alt");
}

/** @param {Element} element */
function hintedName(element) {
  return (
    element.getAttribute("title") || element.getAttribute("placeholder") || element.getAttribute("aria-placeholder")
  );
}

/**
 * The start of the text that an element shows. What is in a field is left out:
 * it may be secret, and typing must not change a name.
 * @param {Element} element
 * @returns {string}
 */
export function contentOf(element) {
  let text = "";
  if (unrendered.has(element.localName)) return text;
  for (const child of childrenOf(element)) {
    if (text.length > 2000) break;
    if (child instanceof Text) text += child.data;
    if (!(child instanceof Element) || unrendered.has(child.localName)) continue;
    if (child.matches("input, select, textarea, [aria-hidden=true]") || isEditor(child) || isCodeLine(child)) continue;
    const { display } = getComputedStyle(child);
    if (display === "none") continue;
    const part = child.getAttribute("aria-label") || child.getAttribute("alt") || contentOf(child);
    text += display === "inline" && child.localName !== "br" ? part : ` ${part} `;
  }
  return text;
}

/** How messages name an element: `button "Save"`, or `<div#id.class> "text"`. @param {Element} element */
export function describe(element) {
  const role = roleOf(element);
  const name = shorten(nameOf(element), 80);
  if (name && (controlRoles.has(role) || cellRoles.has(role))) return `${role} ${JSON.stringify(name)}`;
  return name ? `<${selectorOf(element)}> ${JSON.stringify(name)}` : `<${selectorOf(element)}>`;
}
