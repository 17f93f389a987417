/** @import { ApprovalRequest } from "./types.js" */
import { el, showBidiMarks } from "../dom.js";

/**
 * Draws what a person needs to judge a request, the most telling first.
 * @param {ApprovalRequest} request
 * @returns {HTMLElement[]} The terms and descriptions of a list.
 */
export function renderFacts({ context = {}, values = [] }) {
  const { site = "", page = "", method, destination } = context;
  const sends = values.length > 0 || method;
  const siteIsInPage = page.startsWith(`${site}/`) || page.slice(page.lastIndexOf(" ") + 1).startsWith(`(${site}/`);
  return [
    ...renderRequests([method, destination].filter(Boolean).join(" "), values),
    ...fact("Page", "page", page),
    ...fact("Site", "site", siteIsInPage ? "" : site),
    ...fact("Element", "element", context.element),
    ...fact("Call", "input", sends ? "" : context.input),
    ...fact("Why", "reason", context.reason),
    ...fact("Rule", "rule", context.rule),
  ];
}

/** @typedef {NonNullable<ApprovalRequest["values"]>[number]} Value */

/**
 * Draws the requests of a card, each with its values.
 * @param {string} first Its method and address.
 * @param {Value[]} values
 * @returns {HTMLElement[]}
 */
function renderRequests(first, values) {
  /** @type {{to: string, values: Value[]}[]} */
  const requests = [{ to: first, values: [] }];
  for (const value of values) {
    if (value.request) requests.push({ to: value.value, values: [] });
    else requests.at(-1)?.values.push(value);
  }
  return requests.flatMap(({ to, values }, i) => [
    ...fact(i === 0 ? "Goes to" : "And to", "destination", to),
    ...(values.length > 0 ? [el("dt", {}, "Sends"), renderValues(values)] : []),
  ]);
}

/**
 * @param {Value[]} values
 * @returns {HTMLElement}
 */
function renderValues(values) {
  const folded = values.filter((value) => value.folded).map(renderValue);
  return el(
    "dd",
    { className: "values" },
    ...values.filter((value) => !value.folded).map(renderValue),
    folded.length > 0 && el("details", {}, el("summary", {}, "Show the rest"), ...folded),
  );
}

/**
 * @param {string} label
 * @param {string} key
 * @param {string | undefined} text
 * @returns {HTMLElement[]}
 */
function fact(label, key, text) {
  if (!text) return [];
  return [el("dt", {}, label), el("dd", { className: key, tabIndex: key === "input" ? 0 : -1 }, showBidiMarks(text))];
}

/**
 * @param {Value} sent
 * @returns {HTMLElement}
 */
function renderValue({ name, value }) {
  const label = name !== "" && el("span", { className: "name" }, `${showBidiMarks(name)} `);
  return el("div", {}, label, value === "" ? el("i", {}, "empty") : el("strong", {}, showBidiMarks(value)));
}
