// Forms as a whole. Methods come from the prototype, because a field named
// "reset" or "elements" hides the form's own.
import { describe, isEditor, isShown } from "./aria.js";
import { Refusal } from "./dom.js";
import { lineOf } from "./line.js";
import { matching } from "./locate.js";
import { refuseDisabled } from "./pointer.js";
import { isSecret } from "./secrets.js";
import { uniqueSelector } from "./selector.js";
import { factsOf, formOf, idFor, isSubmitter, submittersOf, target } from "./targets.js";
import { watch } from "./watch.js";

/** @typedef {import("./targets.js").Handle} Handle */

/**
 * The form that an element is, is in, or wraps; else the element, as fields need no form.
 * With `submitter`, the button that would submit it, if it has just one.
 * @param {Handle & {submitter?: boolean}} args
 */
export function formFacts(args) {
  const element = target(args);
  const inner = element.querySelectorAll("form");
  const form = formOf(element) ?? (inner.length === 1 ? inner[0] : null);
  if (!form || !args.submitter) return factsOf(form ?? element);
  if (isSubmitter(element)) return factsOf(element);
  const [only, ...others] = submittersOf(form);
  return factsOf(only && others.length === 0 ? only : form);
}

/** @param {Handle} handle */
function fieldsOf(handle) {
  target(handle);
  const selector =
    "input, select, textarea, button, [contenteditable], [role=checkbox], [role=switch], [role=combobox]";
  const fields = matching({ selector, within: handle.id });
  return fields.filter((field) => !field.hasAttribute("contenteditable") || isEditor(field));
}

/** Why the browser would refuse a field's value, or "". @param {Element} field */
function problemOf(field) {
  const input = /** @type {HTMLInputElement} */ (field);
  if (!input.willValidate || input.validity.valid) return "";
  // Some of the browser's messages quote the value.
  return isSecret(field) && !input.validity.valueMissing ? "The value has the wrong form." : input.validationMessage;
}

/** @param {Element} field */
function fieldLine(field) {
  const { text, after } = lineOf(field);
  const rules = ["name", "type", "pattern", "min", "max", "minlength", "maxlength", "accept"]
    .filter((name) => field.hasAttribute(name))
    .map((name) => `${name}=${JSON.stringify(field.getAttribute(name))}`);
  const problem = problemOf(field);
  const notes = [after, ...rules, isShown(field) ? "" : "[hidden]", problem && `invalid: ${problem}`];
  return { text, id: idFor(field), after: notes.filter(Boolean).join(" ") };
}

/** @param {Handle} handle */
export function inspectForm(handle) {
  const form = target(handle);
  const { submit } = factsOf(form);
  const route = submit ? `${(form.getAttribute("method") ?? "get").toUpperCase()} ${submit.destination} ` : "";
  const head = { text: lineOf(form).text, id: handle.id, after: `${route}selector: ${uniqueSelector(form)}` };
  return [head, ...fieldsOf(handle).map((field) => ({ ...fieldLine(field), depth: 1 }))];
}

/** The lines of the fields that are not valid. @param {Handle} handle */
export function validateForm(handle) {
  return fieldsOf(handle)
    .filter((field) => problemOf(field) || field.getAttribute("aria-invalid") === "true")
    .map(fieldLine);
}

/** @param {Handle} handle */
function realForm(handle) {
  const form = target(handle);
  if (form instanceof HTMLFormElement) return form;
  throw new Refusal(`${describe(form)} is not in a <form>. Click the page's own button instead.`);
}

/**
 * Validates, then calls requestSubmit once. It returns whether the submit event fired.
 * @param {Handle & {submitter: Handle}} args The submitter is the form itself if there is none.
 */
export function submitForm(args) {
  const form = realForm(args);
  const named = target(args.submitter);
  const submitter = isSubmitter(named) && named.form === form ? named : null;
  if (!submitter && named !== form) throw new Refusal(`${describe(named)} is not a submit button of this form.`);
  if (submitter) refuseDisabled(submitter);
  const unchecked = form.hasAttribute("novalidate") || submitter?.formNoValidate;
  const invalid = unchecked ? [] : fieldsOf(args).filter(problemOf);
  if (invalid.length > 0) {
    const problems = invalid.map((field) => `\n${describe(field)}: ${problemOf(field)}`).join("");
    throw new Refusal(`The form is not valid, so it was not submitted. Fix these fields:${problems}`);
  }
  let fired = false;
  const note = () => {
    fired = true;
  };
  const root = form.getRootNode();
  watch(form);
  root.addEventListener("submit", note, true);
  HTMLFormElement.prototype.requestSubmit.call(form, submitter);
  root.removeEventListener("submit", note, true);
  return fired;
}

/** @param {Handle} handle */
export function resetForm(handle) {
  const form = realForm(handle);
  watch(form);
  HTMLFormElement.prototype.reset.call(form);
}
