// A document for the page script, without a browser. jsdom lays nothing out, so here every rendered element has one
// box; what depends on real layout or real input is tested in test/e2e/browser.
import { JSDOM } from "jsdom";

const { window } = new JSDOM("", { url: "https://shop.test/cart" });
for (const name of Object.getOwnPropertyNames(window)) {
  if (/^(HTML|Element$|Text$|Node|ShadowRoot$|Event$|MutationObserver$|AbortController$)/.test(name)) {
    globalThis[name] = window[name];
  }
}
Object.assign(globalThis, {
  self: window,
  document: window.document,
  location: window.location,
  CSS: { escape: (text) => text.replace(/[^\w-]|^\d/g, (char) => `\\${char.codePointAt(0).toString(16)} `) },
  getComputedStyle(element) {
    const { display, visibility, cursor } = window.getComputedStyle(element);
    return { display, visibility, cursor, getPropertyValue: () => "none" };
  },
});
Object.assign(window.Element.prototype, {
  checkVisibility() {
    return getComputedStyle(this).display !== "none" && (this.parentElement?.checkVisibility() ?? true);
  },
  getBoundingClientRect: () => new window.DOMRect(0, 0, 10, 10),
});
// Node 20 lacks it.
Map.groupBy ??= (items, keyOf) =>
  [...items].reduce((groups, item) => groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]), new Map());

const { call } = await import("../../extension/page/main.js");
const hello = await call("hello", {});

/** Replaces the page's content. @param {string} html */
export function show(html) {
  document.body.innerHTML = html;
}

/** Calls a method as the runner does, and throws its refusal. @param {string} method @param {object} [args] */
export async function run(method, args) {
  const { value, refusal } = await call(method, { document: hello.value.id, with: args });
  if (refusal) throw new Error(refusal);
  return value;
}

/** The facts about the one element that a selector matches. @param {string} selector */
export async function find(selector) {
  const { count, first } = await run("locate", { selector });
  if (count !== 1) throw new Error(`${selector} matches ${count} elements`);
  return first[0];
}

/** A snapshot's lines, indented, without refs. @param {object} [request] */
export async function outline(request) {
  const { lines } = await run("snapshot", { mode: "all", offset: 0, maxElements: 500, maxBytes: 50_000, ...request });
  const words = ({ text, after, parts = [] }) => [text, after, ...parts.map(words)].filter(Boolean).join(" ");
  return lines.map((line) => "  ".repeat(line.depth) + words(line));
}

export { call };
