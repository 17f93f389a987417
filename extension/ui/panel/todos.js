/** @import { Todo } from "./types.js" */
import { byId, el, icon } from "../dom.js";

const STATUSES = { pending: "To do", in_progress: "Doing", completed: "Done" };

/**
 * Shows the agent's to-do list, which folds to its progress and the item in hand.
 * @param {Todo[]} todos
 */
export function showTodos(todos) {
  const done = todos.filter(({ status }) => status === "completed").length;
  byId("todos", HTMLElement).hidden = todos.length === 0;
  byId("todos-count", HTMLElement).textContent = `${done} of ${todos.length} done`;
  byId("todos-current", HTMLElement).textContent = todos.find(({ status }) => status === "in_progress")?.text ?? "";
  byId("todos-list", HTMLElement).replaceChildren(...todos.map(renderTodo));
}

/**
 * @param {Todo} todo
 * @returns {HTMLElement}
 */
function renderTodo({ text, status }) {
  return el(
    "li",
    { className: status },
    icon(status === "completed" ? "done" : status),
    el("span", { className: "visually-hidden" }, `${STATUSES[status]}: `),
    text,
  );
}
