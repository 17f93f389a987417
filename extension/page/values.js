// What a form would send, for the person who approves it.
import { nameOf } from "./aria.js";
import { selectAll } from "./dom.js";
import { isSecret, redacted } from "./secrets.js";
import { controlOf, formOf, isSubmitter, submittersOf, target } from "./targets.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement | HTMLButtonElement} Control */

/**
 * It does not use FormData, which would run the page's `formdata` listeners before anything is approved.
 * @param {import("./targets.js").Handle} handle The form, a field of it, or its submit button.
 */
export function formValues(handle) {
  const element = controlOf(target(handle));
  const button = controlOf(element.closest("button, label") ?? element);
  const form = formOf(button);
  if (!form) return { addressed: false, fields: [] };
  const submitter = isSubmitter(button) ? button : element === form ? undefined : submittersOf(form)[0];
  const root = /** @type {Document | ShadowRoot} */ (form.getRootNode());
  const controls = /** @type {Control[]} */ ([...root.querySelectorAll("input, select, textarea, button")]);
  const fields = controls
    .filter((control) => control.form === form && !control.matches(":disabled"))
    .filter((control) => (control === submitter ? control.name : !/^(submit|image|button|reset)$/.test(control.type)))
    .filter((control) => control.name || control.getAttribute("aria-hidden") !== "true") // a widget's own helper
    .flatMap((control) => {
      const hidden = control.type === "hidden";
      const name = control.name || nameOf(control) || control.id || "(no name)";
      if (!control.name && !control.value) return [];
      const masked = !hidden && isSecret(control); // a hidden amount must show; the runner masks a hidden token
      return valuesSentBy(control).map((value) => ({ name, value: masked && value ? redacted : value, hidden }));
    });
  const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  return { addressed: !/^\s*($|#|javascript:)/i.test(action), fields };
}

/** @param {Control} control @returns {string[]} */
function valuesSentBy(control) {
  if (control instanceof HTMLSelectElement) return [...control.selectedOptions].map(({ value }) => value);
  if (!(control instanceof HTMLInputElement)) return [control.value];
  if (control.files) return [...control.files].map(({ name }) => `(file ${name})`);
  return /^(checkbox|radio)$/.test(control.type) && !control.checked ? [] : [control.value];
}

/** What the secret fields hold, so that a request which carries it under another name is shown masked. */
export function secretValues() {
  const fields = /** @type {HTMLInputElement[]} */ (selectAll("input:not([type=hidden i]), textarea"));
  return fields.filter((field) => field.value && isSecret(field)).map(({ value }) => value);
}
