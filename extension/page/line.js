// One element as a line of a snapshot.
import { controlRoles, nameOf, roleOf } from "./aria.js";
import { collapseSpace, isDisabled, shorten } from "./dom.js";
import { isCodeInput } from "./editors.js";
import { hintOf } from "./hints.js";
import { holdsText, shownValue } from "./secrets.js";

const longestValue = 300;
const longestCode = 4000;

/**
 * An element's line: its role and name, and after its ref its state.
 * @param {Element} element
 * @param {boolean} brief Whether to leave out a named link's address.
 */
export function lineOf(element, brief = false) {
  const role = roleOf(element);
  const name = nameOf(element);
  const notes = statesOf(element, role).map((state) => `[${state}]`);
  const pressed = element instanceof HTMLInputElement && !holdsText(element) && element.type !== "file";
  const value = pressed ? "" : shownValue(element);
  if (value) notes.push(`value=${JSON.stringify(shorten(value, isCodeInput(element) ? longestCode : longestValue))}`);
  if (element instanceof HTMLSelectElement) notes.push(`options: ${optionsOf(element)}`);
  const hint = isNameless(role, name) && hintOf(element);
  if (hint) notes.push(`hint: ${hint}`);
  const href = role === "link" ? shortHref(element) : "";
  if (href && href !== "#" && href !== name && !(brief && name)) notes.push(`url: ${href}`);
  return { text: name ? `${role} ${JSON.stringify(name)}` : role, after: notes.join(" ") };
}

/** An icon font's character is no name. @param {string} role @param {string} name */
function isNameless(role, name) {
  return (controlRoles.has(role) || role === "generic") && /^[\p{Co}\s]*$/u.test(name);
}

/** @param {Element} element @param {string} role */
function statesOf(element, role) {
  const states = [];
  if (
    element instanceof HTMLInputElement &&
    /^(file|password|date|time|month|week|color|datetime-local)$/.test(element.type)
  ) {
    states.push(element.type);
  }
  if (role === "dialog" && element.matches(":modal, [aria-modal=true]")) states.push("modal");
  if (role === "heading") states.push(`level=${element.getAttribute("aria-level") ?? element.localName.slice(1)}`);
  if (element.matches("select[multiple]")) states.push("multiple");
  if (element.matches("[aria-sort=ascending], [aria-sort=descending]")) states.push(`sorted ${element.ariaSort}`);
  if (Number(element.ariaRowCount) > 0) states.push(`rows=${Number(element.ariaRowCount)}`);
  if (element.matches("input:checked, [aria-checked=true]")) states.push("checked");
  if (element.matches("input[type=checkbox]:indeterminate, [aria-checked=mixed]")) states.push("mixed");
  if (element.matches("[aria-expanded=true], details[open] > summary")) states.push("expanded");
  if (element.matches("[aria-expanded=false], details:not([open]) > summary")) states.push("collapsed");
  for (const state of ["selected", "pressed", "required", "readonly", "invalid"]) {
    if (element.hasAttribute(state) || element.getAttribute(`aria-${state}`) === "true") states.push(state);
  }
  if (controlRoles.has(role) && isDisabled(element)) states.push("disabled");
  return states;
}

/** @param {HTMLSelectElement} select */
export function optionsOf(select) {
  const labels = [...select.options].slice(0, 20).map((option) => JSON.stringify(shorten(option.label, 60)));
  if (select.options.length > labels.length) labels.push(`and ${select.options.length - labels.length} more`);
  return labels.join(", ");
}

/** A long address loses its query rather than half of it. @param {Element} link */
function shortHref(link) {
  const href = collapseSpace(link.getAttribute("href"));
  return href.length <= 160 ? href : `${href.split(/[?#]/)[0]?.slice(0, 160)}…`;
}
