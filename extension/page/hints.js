// What a control with no name may be for, going by the names that its author gave things.

/** Words that say what a thing looks like or what library drew it, and not what it does. */
const emptyWords =
  /^(btn|button|icon|icons|ico|svg|img|link|root|wrapper|container|input|form|control|field|primary|secondary|default|outlined?|solid|regular|light|small|medium|large|size|color|active|base|xs|sm|md|lg|xl|fw|fa[srlb]?|mdi|bi|ti|pi|glyphicon|lucide|feather|octicon|material|mui|ant|anticon|el|ui|v|js)$/;
const generated = /\d{2}|\d[a-z]|^(css|sc|jsx|radix|ng)-|[:«_]r_?\w{1,3}[:»_]|[:[\]]/i;
const utilityClass =
  /^(flex|inline|block|grid|hidden|relative|absolute|rounded|border|shadow|text|bg|items|justify|gap|cursor|transition|pull|float|[mp][xytrbl]?|[whd])(-|$)/;

/** @param {string | null | undefined} clue */
function isTelling(clue) {
  if (!clue || clue.length > 60 || generated.test(clue) || utilityClass.test(clue)) return false;
  const words = clue.replace(/([a-z])([A-Z])/g, "$1-$2").split(/[^\p{L}]+/u);
  return words.some((word) => word.length > 1 && !emptyWords.test(word.toLowerCase()));
}

/** @param {Element} element */
function iconClues(element) {
  return [...element.querySelectorAll("svg, use, img, i, span")].slice(0, 5).flatMap((icon) => {
    const file = icon.getAttribute("href") ?? icon.getAttribute("xlink:href") ?? icon.getAttribute("src") ?? "";
    return [
      icon.querySelector(":scope > title")?.textContent?.trim(),
      ...["data-icon", "data-testid", "title"].map((name) => icon.getAttribute(name)),
      file.startsWith("data:") ? "" : /([\w-]+)(\.\w+)?(\?[^#]*)?$/.exec(file.slice(-200))?.[1],
      ...icon.classList,
    ];
  });
}

/** The most telling of an element's id, test id, field name, icon and classes, or "". @param {Element} element */
export function hintOf(element, byIcon = true) {
  const own = ["id", "data-testid", "name"].map((name) => element.getAttribute(name));
  return [...own, ...(byIcon ? iconClues(element) : []), ...element.classList].find(isTelling) ?? "";
}
