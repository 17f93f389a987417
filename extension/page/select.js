// Choosing options of a <select>.
import { describe } from "./aria.js";
import { collapseSpace, Refusal, shorten } from "./dom.js";
import { fireInputEvents } from "./edit.js";
import { optionsOf } from "./line.js";
import { clickablePoint, refuseDisabled } from "./pointer.js";
import { isSecret, rawValue } from "./secrets.js";
import { controlOf, target } from "./targets.js";
import { watch } from "./watch.js";

/**
 * @typedef {import("./targets.js").Handle} Handle
 * @typedef {{value?: string, label?: string, index?: number}} Choice
 */

/**
 * Finds the options that are to be selected. A list of them is the whole selection; a single one is added to that
 * of a <select multiple>.
 * @param {Handle & Choice & {options?: Choice[]}} args
 */
export function chooseOption(args) {
  const select = controlOf(target(args));
  if (!(select instanceof HTMLSelectElement)) {
    throw new Refusal(`${describe(select)} is not a <select>. Click it to open it, then click the option.`);
  }
  refuseDisabled(select);
  const chosen = (args.options ?? [args]).map((choice) => findOption(select, choice));
  const kept = select.multiple && !args.options ? [...select.selectedOptions] : [];
  const indexes = [...new Set([...kept, ...chosen].map((option) => option.index))];
  if (!select.multiple && indexes.length !== 1) throw new Refusal(`${describe(select)} takes exactly one option.`);
  const point = clickablePoint(select);
  watch(select);
  return { point, indexes, labels: indexes.map((index) => select.options[index]?.label) };
}

/** @param {HTMLSelectElement} select @param {Choice} choice */
function findOption(select, { value, label, index }) {
  const fits = (/** @type {HTMLOptionElement} */ option) =>
    (value === undefined || option.value === value) &&
    (label === undefined || collapseSpace(option.label).toLowerCase() === collapseSpace(label).toLowerCase()) &&
    (index === undefined || option.index === index);
  const [option, ...others] = [...select.options].filter(fits);
  if (!option) throw new Refusal(`${describe(select)} has no such option. Its labels are ${optionsOf(select)}.`);
  if (others.some((other) => other.value !== option.value)) {
    throw new Refusal(`The option is ambiguous: ${describe(select)} has several like it. Choose by value or index.`);
  }
  if (option.matches(":disabled")) throw new Refusal(`The option ${JSON.stringify(option.label)} is disabled.`);
  return option;
}

/** Selects the options that chooseOption found, and returns what the field then shows. @param {Handle & {indexes: number[]}} args */
export function setOption(args) {
  const select = /** @type {HTMLSelectElement} */ (controlOf(target(args)));
  const wanted = new Set(args.indexes);
  select.focus();
  select.selectedIndex = args.indexes[0] ?? -1;
  for (const option of select.options) if (wanted.has(option.index)) option.selected = true;
  fireInputEvents(select);
  const kept = [...select.options].every((option) => option.selected === wanted.has(option.index));
  return { kept, label: isSecret(select) ? "" : shorten(rawValue(select), 100) };
}
