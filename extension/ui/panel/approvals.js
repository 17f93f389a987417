/** @import { ApprovalRequest, Runner } from "./types.js" */
import { disableBriefly, oneAtATime } from "../clicks.js";
import { byId, el } from "../dom.js";
import { renderDiff } from "./diff.js";
import { renderQuestion } from "./question.js";
import { renderFacts } from "./request-facts.js";

/**
 * The classes of the two plain answers. Every other option grants a site, and is drawn more quietly.
 * @type {Record<string, string | undefined>}
 */
const ANSWERS = { once: "answer primary", deny: "answer" };

/**
 * The cards of the requests that wait for an answer, one in sight at a time. A card never takes the
 * focus, so that a key meant for the task box cannot approve anything.
 */
export class Approvals {
  #list = byId("approvals", HTMLElement);
  /** @type {Map<string, HTMLElement>} */
  #cards = new Map();
  #next = byId("next-approval", HTMLButtonElement);
  /** @type {HTMLElement | undefined} */
  #shown;
  #runner;

  /** @param {Runner} runner */
  constructor(runner) {
    this.#runner = runner;
    this.#next.onclick = () => {
      const cards = [...this.#cards.values()];
      this.#show(cards.find((_, i) => cards[i - 1] === this.#shown));
    };
  }

  /**
   * @param {ApprovalRequest} request
   * @param {boolean} fromOtherSession It comes from a session other than the one on show.
   */
  add(request, fromOtherSession) {
    const { requestId, tool, description, select } = request;
    if (this.#cards.has(requestId)) return;
    const answer = oneAtATime((/** @type {string} */ decision, text = "") =>
      this.#runner.tryCall("ttw.permissionResponse", { requestId, decision, text }),
    );
    const card = el(
      "div",
      { className: "approval", hidden: true, role: "group", ariaLabel: `Answer needed: ${description || tool}` },
      el("h2", {}, description || tool),
      fromOtherSession && el("p", { className: "muted" }, "Asked by another session."),
      ...(select ? [renderQuestion(request, answer)] : renderApproval(request, answer)),
    );
    this.#cards.set(requestId, card);
    this.#list.append(card);
    this.#show(this.#shown);
  }

  /** @param {string} requestId */
  remove(requestId) {
    const card = this.#cards.get(requestId);
    if (card?.contains(document.activeElement)) byId("message", HTMLElement).focus();
    card?.remove();
    this.#cards.delete(requestId);
    this.#show(card === this.#shown ? undefined : this.#shown);
  }

  /** @param {HTMLElement | undefined} card The oldest, if none is given. */
  #show(card = this.#cards.values().next().value) {
    const cards = [...this.#cards.values()];
    for (const each of cards) each.hidden = each !== card;
    if (card && card !== this.#shown) disableBriefly(card.querySelectorAll("button"));
    this.#shown = card;
    this.#next.hidden = cards.length < 2;
    this.#next.textContent = card ? `Request ${cards.indexOf(card) + 1} of ${cards.length}. Show the next` : "";
  }

  clear() {
    for (const requestId of this.#cards.keys()) this.remove(requestId);
  }
}

/**
 * @param {ApprovalRequest} request
 * @param {(decision: string) => void} answer
 * @returns {(HTMLElement | false)[]} What a card has under its title.
 */
function renderApproval(request, answer) {
  const { diff, context, options } = request;
  const facts = renderFacts(diff ? { ...request, context: { ...context, input: "" } } : request);
  if (diff)
    facts.push(el("dt", { className: "visually-hidden" }, "Change"), el("dd", { className: "edit" }, renderDiff(diff)));
  /** @param {{id: string, label: string}} option */
  const renderButton = ({ id, label }) =>
    el(
      "button",
      { type: "button", className: ANSWERS[id] ?? "grant link", value: id, onclick: () => answer(id) },
      label,
    );
  const answers = options.filter(({ id }) => ANSWERS[id]).map(renderButton);
  const grants = options.filter(({ id }) => !ANSWERS[id]).map(renderButton);
  const folds = options.some(({ id }) => id === "reload"); // what is sent needs the room
  return [
    facts.length > 0 && el("dl", { tabIndex: 0 }, ...facts),
    el("div", { className: "buttons" }, ...answers),
    grants.length > 0 && el(folds ? "details" : "div", {}, folds && el("summary", {}, "More answers"), ...grants),
  ];
}
