// The tree as it is rendered: through shadow roots and slots.

/** An error whose message is meant for the model. */
export class Refusal extends Error {}

/** Closed shadow roots that the debugger has handed over. @type {WeakMap<Element, ShadowRoot>} */
export const closedRoots = new WeakMap();

/** @param {Element} element @returns {ShadowRoot | null} */
export function shadowOf(element) {
  const known = element.shadowRoot ?? closedRoots.get(element);
  if (known) return known;
  const reveal = globalThis.chrome?.dom?.openOrClosedShadowRoot; // only a content script has it
  return typeof reveal === "function" && element instanceof HTMLElement ? reveal(element) : null;
}

/** @param {Element} element @returns {Iterable<Node>} */
export function childrenOf(element) {
  if (element instanceof HTMLSlotElement) {
    const assigned = element.assignedNodes();
    if (assigned.length > 0) return assigned;
  }
  if (element instanceof HTMLDetailsElement && !element.open) return element.querySelectorAll(":scope > summary");
  const children = [];
  for (let node = (shadowOf(element) ?? element).firstChild; node; node = node.nextSibling) children.push(node);
  return children;
}

/** @param {Element} element @returns {Element | null} */
function parentOf(element) {
  const parent = element.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  const slots = [...(shadowOf(parent)?.querySelectorAll("slot") ?? [])];
  return slots.find((slot) => slot.assignedElements().includes(element)) ?? parent;
}

/**
 * The element or its nearest ancestor that passes a test.
 * @param {Element | null} element
 * @param {(element: Element) => unknown} test
 */
export function nearest(element, test) {
  let current = element;
  while (current && !test(current)) current = parentOf(current);
  return current;
}

/** @param {Element} outer @param {Element | null} inner */
export function encloses(outer, inner) {
  return nearest(inner, (element) => element === outer) !== null;
}

/**
 * A scope and every shadow root under it.
 * @param {Document | ShadowRoot | Element} scope
 * @returns {(Document | ShadowRoot | Element)[]}
 */
export function rootsOf(scope) {
  const roots = [scope];
  const own = scope instanceof Element ? shadowOf(scope) : null;
  if (own) roots.push(own);
  for (const root of roots) {
    for (const element of root.querySelectorAll("*")) {
      const shadow = shadowOf(element);
      if (shadow) roots.push(shadow);
    }
  }
  return roots;
}

/** @param {string} selector @param {Document | Element} scope */
export function selectAll(selector, scope = document) {
  const roots = rootsOf(scope);
  try {
    return roots.flatMap((root) => [...root.querySelectorAll(selector)]);
  } catch {
    throw new Refusal(
      `${JSON.stringify(selector)} is not a valid CSS selector. Fix it, or find the element by its role or text.`,
    );
  }
}

/** @param {Element} element @returns {boolean} */
export function isVisible(element) {
  if (element.checkVisibility({ visibilityProperty: true })) {
    const box = element.getBoundingClientRect();
    if (box.width > 0 && box.height > 0) return true;
  } else if (getComputedStyle(element).display !== "contents") {
    return false;
  }
  // With no box of its own, it may still show floating or positioned children.
  return [...childrenOf(element)].some((child) => child instanceof Element && isVisible(child));
}

/** @param {Element} element */
export function isDisabled(element) {
  return nearest(element, (each) => each.matches(":disabled:not(fieldset), [aria-disabled=true], [inert]")) !== null;
}

/** The element with the keyboard focus, however deep in shadow roots. */
export function activeElement() {
  let element = document.activeElement;
  while (element) {
    const inner = shadowOf(element)?.activeElement;
    if (!inner) break;
    element = inner;
  }
  return element;
}

/** The element that a click at this point would hit. @param {number} x @param {number} y */
export function elementAt(x, y) {
  let element = document.elementFromPoint(x, y);
  while (element) {
    const inner = shadowOf(element)?.elementFromPoint(x, y);
    if (!inner || inner === element) break;
    element = inner;
  }
  return element;
}

/** @param {string | null | undefined} text */
export function collapseSpace(text) {
  return (text ?? "").replace(/\s+/g, " ").trim();
}

/**
 * Cuts between words where it can: half a secret would no longer be known as one.
 * @param {string} text
 * @param {number} limit
 */
export function shorten(text, limit) {
  if (text.length <= limit) return text;
  const space = text.lastIndexOf(" ", limit);
  return `${text.slice(0, space > 0 ? space : limit).toWellFormed()}…`;
}
