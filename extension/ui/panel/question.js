/** @import { ApprovalRequest } from "./types.js" */
import { el } from "../dom.js";

/**
 * Draws a question of the agent's as a form: its choices, and a line for any other answer.
 * @param {ApprovalRequest} request
 * @param {(decision: string, text?: string) => void} answer
 * @returns {HTMLElement}
 */
export function renderQuestion({ options, select }, answer) {
  const type = select === "many" ? "checkbox" : "radio";
  const choices = options.filter(({ id }) => id !== "deny");
  const other = el("input", { name: "answer", placeholder: "Another answer", ariaLabel: "Another answer" });
  const form = el(
    "form",
    { className: "question", autocomplete: "off" },
    el(
      "div",
      { className: "choices stack" },
      ...choices.map(({ label, description }) =>
        el(
          "label",
          {},
          el("input", { type, name: "answer", value: label }),
          el("strong", {}, label),
          description && el("span", { className: "muted" }, description),
        ),
      ),
      other,
    ),
    el(
      "div",
      { className: "buttons" },
      el("button", { type: "submit", className: "answer primary" }, "Answer"),
      el("button", { type: "button", className: "answer", onclick: () => answer("deny") }, "Skip"),
    ),
  );
  form.oninput = ({ target }) => {
    other.setCustomValidity("");
    if (type === "checkbox") return;
    if (target !== other) other.value = "";
    else for (const radio of form.querySelectorAll("input")) radio.checked = false;
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    const answers = new FormData(form).getAll("answer").filter((text) => String(text).trim());
    if (answers.length > 0) return answer("once", answers.join(", "));
    other.setCustomValidity("Choose an answer, or write one.");
    other.reportValidity();
  };
  return form;
}
