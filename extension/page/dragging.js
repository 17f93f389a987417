// What can be dragged, and where it can be dropped. A script's listeners cannot be seen, so this goes by the markup.
import { roleOf } from "./aria.js";
import { isVisible } from "./dom.js";
import { hintOf } from "./hints.js";

const draggables = `[draggable=true], .ui-draggable, .ui-sortable > *, [aria-roledescription=sortable],
  [aria-roledescription=draggable], [data-rbd-draggable-id], [data-rfd-draggable-id]`;
const statedZones = `[ondrop], [ondragover], [dropzone], [aria-dropeffect], [data-rbd-droppable-id],
  [data-rfd-droppable-id], .ui-droppable, .ui-sortable`;
const zoneWords = /drop[-_]?(zone|area|target)|droppable/i;

/** @type {WeakSet<Element>} */
const knownDropZones = new WeakSet();

/** @param {Element} element @param {string} cursor */
export function isDraggable(element, cursor) {
  return cursor === "grab" || cursor === "move" || element.matches(draggables);
}

/**
 * A test for drop zones, good for one walk. What holds mostly draggable items is one, and so are its empty likes.
 * @returns {(element: Element) => boolean}
 */
export function dropZones() {
  const parents = Map.groupBy(document.querySelectorAll(draggables), (item) => item.parentElement);
  /** @type {Set<Element>} */
  const holders = new Set([...parents].flatMap(([parent, items]) => (isMostly(parent, items) ? parent : [])));
  const kindOf = (/** @type {Element | null} */ each) =>
    each?.classList[0] ? `${each.localName}.${each.classList[0]}` : each?.parentElement;
  const kinds = new Map([...holders].map((holder) => [kindOf(holder), holder?.localName]));
  return (element) => {
    const stated =
      element.matches(statedZones) || zoneWords.test(`${element.getAttribute("id")} ${element.getAttribute("class")}`);
    const like = kinds.size > 0 && kinds.get(kindOf(element)) === element.localName && element.childElementCount <= 1;
    return (stated || like || holders.has(element)) && element !== document.body && isVisible(element);
  };
}

/** A pane with one handle to resize it is no list of items. @param {Element | null} parent @param {Element[]} items @returns {parent is Element} */
function isMostly(parent, items) {
  return parent !== null && items.length * 2 >= parent.childElementCount;
}

/** Whether a snapshot has shown the element as a drop zone. @param {Element} element */
export function isKnownDropZone(element) {
  return knownDropZones.has(element);
}

/** Its items have lines of their own, so they are no part of its name. @param {Element} zone */
export function dropZoneLine(zone) {
  knownDropZones.add(zone);
  const name = zone.getAttribute("aria-label")?.slice(0, 160);
  const hint = name ? "" : hintOf(zone, false);
  return {
    text: name ? `${roleOf(zone)} ${JSON.stringify(name)}` : roleOf(zone),
    after: hint ? `[drop zone] hint: ${hint}` : "[drop zone]",
  };
}
