// What is different from the page that the agent was last shown.
import { nearest, rootsOf } from "./dom.js";
import { needsProbe } from "./probe.js";
import { commonItems } from "./sequence.js";
import { sizeOf, walk, withIds, wordsOf } from "./snapshot.js";
import { idFor } from "./targets.js";

/** @typedef {import("./snapshot.js").Entry} Entry */

/** @type {import("./snapshot.js").Request} */
const wholePage = { mode: "all", offset: 0, maxElements: Infinity, maxBytes: Infinity, maxLines: 10_000 };
/** The runner gets more than it shows, as it has to mask secrets before it cuts. */
const handedBytes = 8000;
const mostRedrawn = 10;
/** A longer text counts as prose. */
const longestLabel = 80;
/** In lines. */
const longPage = 1000;

/** Null until the document has been shown or acted on. @type {Entry[] | null} */
let lastShown = null;
/** Set while a long page has given no sign of change. @type {AbortController | null} */
let untouched = null;

/** @param {import("./snapshot.js").Request} request */
export function snapshot(request) {
  const { entries, next } = walk(request);
  const whole = request.mode === "all" && !request.query && !request.within && request.offset === 0 && next < 0;
  if (whole) remember(joinTexts(entries));
  return { lines: entries.map(withIds), next };
}

/** Notes the page before an action, unless it is known. */
export function rememberPage() {
  if (!lastShown) remember(joinTexts(walk(wholePage).entries));
}

/** A long page takes too long to walk after each action, so it is watched for a sign of change. @param {Entry[]} entries */
function remember(entries) {
  lastShown = entries;
  untouched?.abort();
  if (entries.length < longPage) return;
  const watch = new AbortController();
  const observer = new MutationObserver(() => watch.abort());
  for (const root of rootsOf(document)) {
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  }
  for (const type of ["input", "reset", "toggle", "resize"]) {
    addEventListener(type, () => watch.abort(), { capture: true, signal: watch.signal });
  }
  watch.signal.addEventListener("abort", () => {
    observer.disconnect();
    untouched = null;
  });
  untouched = watch;
}

/**
 * The lines that have appeared (+), changed or moved (~) and gone (-). Of a new document, all lines.
 * @param {{hovered?: boolean, probed?: boolean}} args
 */
export function changes({ hovered, probed }) {
  if (!probed && needsProbe()) return { needsProbe: true };
  if (untouched && !hovered) return {};
  const { entries, next } = walk(wholePage);
  const [before, now] = [lastShown, joinTexts(entries)];
  remember(now);
  if (!before) return { fresh: true, ...handOver(now), tooLong: next >= 0 };
  const { shown, gone, covered, redrawn } = compare(before, now);
  lastShown = [...covered, ...now];
  return {
    ...handOver(shown),
    gone: firstOf(outermost(gone)).map((entry) => ({ text: wordsOf(entry) })),
    goneCount: gone.length,
    redrawn,
    tooLong: next >= 0,
  };
}

/** The most useful entries, in the page's order. The runner shows those of the lowest rank that fit. @param {Entry[]} entries */
function handOver(entries) {
  const chosen = new Set(firstOf(entries.toSorted((a, b) => usefulness(a) - usefulness(b))));
  const lines = entries.flatMap((entry) => (chosen.has(entry) ? { ...withIds(entry), rank: usefulness(entry) } : []));
  return { lines, count: entries.length };
}

/** Zero is best: dialogs, then the main part. Prose and nameless icons come later, and what has only moved last. @param {Entry} entry */
function usefulness({ line, place, element, parts, stirred }) {
  const isProse = !element && !parts && line.text.length > longestLabel;
  const isIcon = /\b(button|link|generic)$/.test(line.text);
  return place.rank + (place.rank > 0 && (isProse || isIcon) ? 2 : 0) + (stirred ? 4 : 0);
}

/** @param {Entry[]} entries */
function firstOf(entries) {
  let bytes = 0;
  const end = entries.findIndex((entry) => {
    const full = bytes > handedBytes;
    bytes += sizeOf(entry);
    return full;
  });
  return end < 0 ? entries : entries.slice(0, end);
}

/** A long text, or a key in PEM form, is compared whole: a part of a secret would not be known as one. @param {Entry[]} entries */
function joinTexts(entries) {
  /** @type {Entry[]} */
  const joined = [];
  for (const entry of entries) {
    const last = joined.at(-1);
    const text = last?.line.text ?? "";
    const inKey = text.lastIndexOf("-----BEGIN") > text.lastIndexOf("-----END") && !entry.element && !entry.parts;
    if (!last || !(entry.continues || inKey)) joined.push(entry);
    else if (text.length < 100_000) {
      const line = { ...last.line, text: `${text} ${entry.line.text.replace(/^text: /, "")}` };
      joined[joined.length - 1] = { ...last, line };
    }
  }
  return joined;
}

/** A draggable item is also known by the drop zone that it is in, so that it is the one that counts as moved. @param {Entry} entry */
function keyOf(entry) {
  const { zone } = entry.place;
  return zone && entry.line.after?.includes("[draggable]") ? `${idFor(zone)} ${wordsOf(entry)}` : wordsOf(entry);
}

/** @param {Entry[]} before @param {Entry[]} now */
function compare(before, now) {
  const pairs = commonItems(before.map(keyOf), now.map(keyOf));
  const kept = new Set(pairs.values());
  const missing = before.filter((_, index) => !kept.has(index));
  const byNode = Map.groupBy(missing, (entry) => entry.node);
  const byWords = Map.groupBy(missing, wordsOf);
  const shrunk = shrunkLists(before, kept);
  const isRedrawn = (/** @type {Entry} */ entry, /** @type {number} */ index) =>
    pairs.has(index) && hasOtherElements(entry, before[pairs.get(index) ?? -1]);
  const redrawn = now.filter(isRedrawn).length;

  /** The missing entries that another has taken the place of. @type {Set<Entry>} */
  const replaced = new Set();
  const takeFrom = (/** @type {Entry[]} */ candidates = []) => {
    while (candidates[0] && replaced.has(candidates[0])) candidates.shift();
    if (candidates[0]) replaced.add(candidates[0]);
    return candidates.length > 0;
  };
  /** @type {Map<number, string>} */
  const marks = new Map();
  /** @type {Set<number>} */
  const stirred = new Set();
  for (const [index, entry] of now.entries()) {
    const list = before[pairs.get(index) ?? -1]?.place.list;
    if (pairs.has(index)) {
      if (list && shrunk.has(list)) marks.set(index, " ");
      else if (isRedrawn(entry, index) && redrawn <= mostRedrawn) {
        marks.set(index, "~");
        stirred.add(index);
      }
    } else if (takeFrom(byWords.get(wordsOf(entry)))) {
      if (index > 0 && !marks.has(index - 1)) {
        marks.set(index - 1, " "); // which tells where it has moved to
        stirred.add(index - 1);
      }
      marks.set(index, "~");
      stirred.add(index);
    } else marks.set(index, takeFrom(byNode.get(entry.node)) ? "~" : "+");
  }
  const margin = Math.min(...[...marks.keys()].map((index) => now[index]?.line.depth ?? 0));
  const shown = now.flatMap((entry, index) =>
    marks.has(index) ? { ...marked(entry, marks.get(index), margin), stirred: stirred.has(index) } : [],
  );
  const left = missing.filter((entry) => !replaced.has(entry));
  const modal = now.some((entry) => entry.place.rank === 0 || /^(menu|listbox)\b/.test(entry.line.text));
  const covered = new Set(modal ? left.filter(isShutOut) : []);
  const gone = left.filter((entry) => !covered.has(entry));
  return { shown, gone, covered, redrawn: redrawn > mostRedrawn ? redrawn : 0 };
}

/** @param {Entry} entry @param {string | undefined} mark @param {number} margin The depth that all share. @returns {Entry} */
function marked(entry, mark, margin) {
  const { text, depth = 0 } = entry.line;
  return { ...entry, line: { ...entry.line, text: `${mark} ${" ".repeat(depth - margin)}${text}`, depth: 0 } };
}

/** @param {Entry} entry @param {Entry | undefined} old @returns {boolean} */
function hasOtherElements(entry, old) {
  return (
    entry.element !== old?.element || (entry.parts ?? []).some((part, i) => hasOtherElements(part, old?.parts?.[i]))
  );
}

/** Whether it is only behind a dialog, and will be back as it was. @param {Entry} entry */
function isShutOut({ node }) {
  return node.isConnected && nearest(node, (each) => each.matches("[aria-hidden=true], [inert]")) !== null;
}

/** The lists that have lost most of their lines, as to a filter. What they keep says more than what went. @param {Entry[]} before @param {Set<number>} kept */
function shrunkLists(before, kept) {
  /** @type {Map<Element | undefined, number>} */
  const lost = new Map();
  for (const [index, { place }] of before.entries()) {
    lost.set(place.list, (lost.get(place.list) ?? 0) + (kept.has(index) ? -1 : 1));
  }
  return new Set([...lost.keys()].filter((list) => (lost.get(list) ?? 0) > 0));
}

/** A dialog that has closed stands for all that was in it. @param {Entry[]} gone */
function outermost(gone) {
  /** @type {Entry | undefined} */
  let outer;
  return gone.filter((entry) => {
    const inside = outer?.element && outer.element !== entry.node && outer.element.contains(entry.node);
    if (!inside) outer = entry;
    return !inside;
  });
}
