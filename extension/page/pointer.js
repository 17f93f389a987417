// Where to click, so that the click reaches its target and nothing else.
import { controlRoles, describe, roleOf, surfacesOf, widgetOf } from "./aria.js";
import { elementAt, encloses, isDisabled, isVisible, nearest, Refusal, selectAll } from "./dom.js";
import { frameIdOf } from "./probe.js";
import { holdsText } from "./secrets.js";
import { clickEffect, controlOf, elementById, formOf, target } from "./targets.js";
import { nextFrame } from "./wait.js";
import { blockStrayClick, watch, watchRelease, watchValidation } from "./watch.js";

/** @typedef {{x: number, y: number}} Point */

/** Parts of a box's width and height: the middle first, then around it. */
const samples = [0.5, 0.15, 0.85].flatMap((y) => [0.5, 0.15, 0.85, 0.03, 0.97].map((x) => ({ x, y })));
/** A sticky header or footer may cover one position and not the next. @type {ScrollLogicalPosition[]} */
const scrollPositions = ["center", "end", "start"];

/**
 * Scrolls to the element if need be, and returns a point at which it is on top.
 * @param {import("./targets.js").Handle & {purpose: "click" | "hover" | "drag" | "drop", x?: number, y?: number}} args
 */
export function aim(args) {
  const element = target(args);
  if (args.purpose === "click") refuseUnclickable(element);
  const point = (args.x ?? args.y) == null ? clickablePoint(element) : pointWithin(element, args);
  if (args.purpose !== "drop") watch(element);
  if (args.purpose === "click" || args.purpose === "drag") blockStrayClick((hit) => reaches(element, hit));
  if (args.purpose === "click") {
    watchRelease(element, (at) => hasLeft(element, at));
    const form = clickEffect(element).act === "submit" && formOf(controlOf(element));
    if (form) watchValidation(form);
  }
  return point;
}

/** @param {Element} element @param {Partial<Point>} offset From its top left corner. @returns {Point} */
function pointWithin(element, offset) {
  const { width, height } = element.getBoundingClientRect();
  const [x, y] = [offset.x ?? width / 2, offset.y ?? height / 2];
  if (x >= width || y >= height) {
    const size = `${Math.round(width)}×${Math.round(height)}`;
    throw new Refusal(`The point is outside ${describe(element)}, which measures ${size}. Nothing was done.`);
  }
  const place = () => {
    const box = element.getBoundingClientRect();
    return { x: box.left + x, y: box.top + y };
  };
  const hit = () => elementAt(place().x, place().y);
  if (!reaches(element, hit())) element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  if (!hit()) scrollBy({ left: place().x - innerWidth / 2, top: place().y - innerHeight / 2, behavior: "instant" });
  if (!reaches(element, hit())) throw covered(element, hit());
  return place();
}

/** @param {Element} element */
function refuseUnclickable(element) {
  refuseDisabled(element);
  refuseDisabled(controlOf(element));
  if (element.matches("input[type=file i]")) {
    throw new Refusal(`${describe(element)} opens a file chooser. Use browser_upload_file on it instead.`);
  }
  if (element.matches("select option") && !isVisible(element)) {
    throw new Refusal(`${describe(element)} is in a <select>. Use browser_select_option on the <select> instead.`);
  }
}

/** Whether the element shows, but no longer at a point. One that is covered by the menu it opened has not left. @param {Element} element @param {Point} point */
function hasLeft(element, { x, y }) {
  if (reaches(element, elementAt(x, y))) return false;
  const boxes = surfacesOf(element).flatMap((surface) => [...surface.getClientRects()]);
  return boxes.length > 0 && !boxes.some((box) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom);
}

/**
 * A point in a drop target, by default its middle. It is not hit-tested, as what is dragged may cover it.
 * @param {import("./targets.js").Handle & Partial<Point>} args
 */
export function dropPoint({ id, x, y }) {
  const element = elementById(id) ?? target({ id });
  element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  if ((x ?? y) == null) return pointsOn(element)[0] ?? clickablePoint(element);
  const place = () => {
    const box = element.getBoundingClientRect();
    return { x: box.left + (x ?? box.width / 2), y: box.top + (y ?? box.height / 2) };
  };
  const inView = () => place().x >= 0 && place().x < innerWidth && place().y >= 0 && place().y < innerHeight;
  if (!inView()) scrollBy({ left: place().x - innerWidth / 2, top: place().y - innerHeight / 2, behavior: "instant" });
  if (!inView()) throw new Refusal(`That point of ${describe(element)} is outside the view, so nothing was dropped.`);
  return place();
}

/**
 * Whether an element could be used now: it shows, is enabled, stands still and is not covered. This scrolls nothing.
 * @param {import("./targets.js").Handle} handle
 */
export async function isReady(handle) {
  const element = target(handle);
  const where = () => JSON.stringify(element.getBoundingClientRect());
  const before = where();
  await nextFrame();
  if (element.matches("input[type=file i]")) return true; // it is used while hidden
  const surfaces = surfacesOf(element).filter(isVisible);
  if (surfaces.length === 0 || isDisabled(element) || where() !== before) return false;
  const hits = surfaces.flatMap(pointsOn).map(({ x, y }) => elementAt(x, y));
  // An ancestor is hit where a pane has scrolled the element out of sight.
  return hits.length === 0 || hits.some((hit) => reaches(element, hit) || (hit && isKin(element, hit)));
}

/** @param {Element} one @param {Element} other */
function isKin(one, other) {
  return encloses(one, other) || encloses(other, one);
}

/** @param {Element} element */
export function refuseDisabled(element) {
  if (isDisabled(element)) {
    throw new Refusal(
      `${describe(element)} is disabled. Nothing was done. Do what enables it, or wait until it is enabled.`,
    );
  }
}

/** @param {Element} element @returns {Point} */
export function clickablePoint(element) {
  const surfaces = surfacesOf(element).filter(isVisible);
  const [surface] = surfaces;
  if (!surface) {
    throw new Refusal(
      `${describe(element)} is not visible. Nothing was done. Open what hides it, or wait until it shows.`,
    );
  }
  let point = uncoveredPoint(element, surfaces);
  for (const block of scrollPositions) {
    if (point) break;
    surface.scrollIntoView({ block, inline: "center", behavior: "instant" });
    point = uncoveredPoint(element, surfaces);
  }
  if (point) return point;
  const [first] = pointsOn(surface);
  throw covered(element, first ? elementAt(first.x, first.y) : null);
}

/** @param {Element} element @param {Element | null} cover */
function covered(element, cover) {
  const what = describe(element);
  if (!cover) return new Refusal(`${what} is outside the view and cannot be scrolled into it. Nothing was done.`);
  if (encloses(element, cover)) {
    return new Refusal(
      `A click on ${what} would land on ${describe(cover)}. Nothing was done. Target that element itself.`,
    );
  }
  if (element.matches("input:is([type=checkbox i], [type=radio i])") && cover.parentNode === element.parentNode) {
    return new Refusal(`${what} is covered by ${describe(cover)}. Nothing was done. If that draws it, click that.`);
  }
  const layer = nearest(cover, (each) => !encloses(each, element) && each.matches("[id], dialog, [role$=dialog]"));
  const name = layer && layer !== cover ? `${describe(cover)} in ${describe(layer)}` : describe(cover);
  return new Refusal(`${what} is covered by ${name}. Nothing was done. Close or move that first.`);
}

/** @param {Element} element @param {Element[]} surfaces */
function uncoveredPoint(element, surfaces) {
  let onInnerControl;
  for (const point of surfaces.flatMap(pointsOn)) {
    const hit = elementAt(point.x, point.y);
    if (!reaches(element, hit)) continue;
    const control = nearest(hit, (each) => each === element || controlRoles.has(roleOf(each)));
    if (!control || encloses(control, element)) return point;
    onInnerControl ??= point;
  }
  // A mere wrapper has no point of its own. With several controls in it, none is surely the one meant.
  const controls = onInnerControl ? selectAll("*", element).filter((each) => controlRoles.has(roleOf(each))) : [];
  return controls.length === 1 ? onInnerControl : undefined;
}

/**
 * Whether a click on hit is a click on the element, with no more effect than the guard was told of.
 * @param {Element} element @param {Element | null} hit
 */
function reaches(element, hit) {
  if (isFloatingLabel(hit, element)) return true;
  if (!hit || !surfacesOf(element).some((surface) => encloses(surface, hit))) return false;
  if (isOverlayIn(widgetOf(element), hit)) return false;
  if (hit !== element && hit.matches("iframe, frame, object, embed")) return false;
  const effect = clickEffect(hit);
  if (effect.act === "act" || JSON.stringify(effect) === JSON.stringify(clickEffect(element))) return true;
  return effect.act === "navigate" && encloses(element, hit); // the navigation is judged when it starts
}

/** Whether hit is in a dialog or a fixed layer, which a widget holds but is not drawn by. @param {Element | null} widget @param {Element} hit */
function isOverlayIn(widget, hit) {
  const isLayer = (/** @type {Element} */ each) =>
    each.matches("dialog, [role$=dialog]") || getComputedStyle(each).position === "fixed";
  const layer = widget && nearest(hit, isLayer);
  return Boolean(widget && layer && layer !== widget && encloses(widget, layer));
}

/** A label that is drawn over the field beside it, with nothing to tie the two. @param {Element | null} hit @param {Element} field */
function isFloatingLabel(hit, field) {
  return hit instanceof HTMLLabelElement && !hit.control && hit.parentNode === field.parentNode && holdsText(field);
}

/** @param {Element} element @returns {Point[]} */
function pointsOn(element) {
  let boxes = [...element.getClientRects()].filter((box) => box.width > 0 && box.height > 0);
  if (boxes.length === 0) {
    const range = new Range();
    range.selectNodeContents(element);
    boxes = [...range.getClientRects()];
  }
  return boxes.slice(0, 4).flatMap((box) => {
    const left = Math.max(box.left, 0);
    const top = Math.max(box.top, 0);
    const width = Math.min(box.right, innerWidth) - left;
    const height = Math.min(box.bottom, innerHeight) - top;
    if (width < 1 || height < 1) return [];
    return samples.map(({ x, y }) => ({ x: left + width * x, y: top + height * y }));
  });
}

/**
 * Carries a point in a child frame into this document, and checks that the frame is on top there.
 * @param {Point & {frame: string}} args
 */
export function passThrough({ frame, x, y }) {
  const owner = selectAll("iframe, frame").find((each) => frameIdOf(each) === frame);
  if (!(owner instanceof HTMLElement))
    throw new Refusal("The target is stale: its frame is gone. Take a new snapshot.");
  const style = getComputedStyle(owner);
  const place = () => {
    const box = owner.getBoundingClientRect();
    return {
      x: box.left + ((owner.clientLeft + Number.parseFloat(style.paddingLeft) + x) * box.width) / owner.offsetWidth,
      y: box.top + ((owner.clientTop + Number.parseFloat(style.paddingTop) + y) * box.height) / owner.offsetHeight,
    };
  };
  const hit = () => elementAt(place().x, place().y);
  if (hit() !== owner) owner.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  if (hit() !== owner)
    scrollBy({ left: place().x - innerWidth / 2, top: place().y - innerHeight / 2, behavior: "instant" });
  if (hit() !== owner) throw covered(owner, hit());
  return place();
}

/**
 * Scrolls to an element, or by a distance. It returns where the scrolled part now is.
 * @param {{id?: number, x: number, y: number}} args
 */
export function scroll({ id, x, y }) {
  const element = id ? target({ id }) : null;
  if (element && !isVisible(element))
    throw new Refusal(`${describe(element)} is not visible, so it cannot be scrolled to.`);
  const scroller = scrollerOf(element ?? elementAt(innerWidth / 2, innerHeight / 2), x !== 0);
  const before = [scroller.scrollLeft, scroller.scrollTop].join();
  if (element) element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  else scroller.scrollBy({ left: x, top: y, behavior: "instant" });
  return {
    moved: before !== [scroller.scrollLeft, scroller.scrollTop].join(),
    x: Math.round(scroller.scrollLeft),
    y: Math.round(scroller.scrollTop),
    maxY: scroller.scrollHeight - scroller.clientHeight,
  };
}

/** The page, or in a dialog or an app that keeps the page still, the pane around start. @param {Element | null} start @param {boolean} sideways */
function scrollerOf(start, sideways) {
  const overflows = (/** @type {Element} */ each) =>
    sideways ? each.scrollWidth > each.clientWidth + 1 : each.scrollHeight > each.clientHeight + 1;
  const page = document.scrollingElement ?? document.documentElement;
  const isPane = (/** @type {Element} */ each) =>
    overflows(each) && /auto|scroll/.test(getComputedStyle(each).overflow);
  if (!overflows(page)) return nearest(start, isPane) ?? selectAll("*").find(isPane) ?? page;
  const pane = nearest(start, (each) => each !== document.body && isPane(each));
  const inDialog = nearest(pane, (each) => each.matches("dialog, [role$=dialog]"));
  return (inDialog && pane) || page;
}
