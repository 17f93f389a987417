// The page script's one entry. It runs in an isolated world, or as a content
// script, so the page can neither see it nor change what it calls.
import { forgetLabels } from "./aria.js";
import { changes, rememberPage, snapshot } from "./changes.js";
import { Refusal } from "./dom.js";
import { checkable, focusField, pasteText, readBack, setFiles, setValue } from "./edit.js";
import { formFacts, inspectForm, resetForm, submitForm, validateForm } from "./forms.js";
import { focused, keepFocus, locate, search } from "./locate.js";
import { mask, unmask, visibleTexts } from "./mask.js";
import { afterResponses, fetchText, measure } from "./measure.js";
import { frameLocator, markupHas, playwrightLocator } from "./playwright.js";
import { aim, dropPoint, isReady, passThrough, scroll } from "./pointer.js";
import { framesIn } from "./probe.js";
import { elementDetail, links, pageFacts, pastRequests, selectedText } from "./read.js";
import { chooseOption, setOption } from "./select.js";
import { historyGo, syntheticClick, syntheticHover, syntheticKey, syntheticText } from "./synthetic.js";
import { elementById, factsOf, idFor, target, verify } from "./targets.js";
import { formValues, secretValues } from "./values.js";
import { comeToRest, conditionMet, nextChange } from "./wait.js";
import { settle } from "./watch.js";

const documentId = crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @returns {Record<string, (args: any) => unknown>} */
function methods() {
  return {
    ...{ snapshot, pageFacts, elementDetail, links, selectedText, pastRequests },
    ...{ locate, search, focused, keepFocus, factsById, verify, conditionMet, nextChange, settle: readBackAndSettle },
    ...{ changes, comeToRest, framesIn, playwrightLocator, frameLocator, markupHas },
    ...{ aim, isReady, dropPoint, passThrough, scroll, visibleTexts, mask, unmask },
    ...{ focusField, pasteText, setValue, chooseOption, setOption, checkable, setFiles },
    ...{ formFacts, inspectForm, validateForm, submitForm, resetForm, formValues },
    ...{ measure, fetchText, afterResponses },
    ...{ syntheticClick, syntheticHover, syntheticKey, syntheticText, historyGo },
  };
}

/** The last methods before an action. Their answers bring what is needed to mask the requests that it makes. */
const beforeAction = new Set(["aim", "keepFocus", "focusField", "chooseOption", "formFacts"]);

/** @param {{id: number, located?: boolean}} args */
function factsById(args) {
  return { ...factsOf(target(args)), located: args.located ? playwrightLocator(args) : undefined };
}

/** @param {{readBack?: Parameters<typeof readBack>[0] | null}} args */
async function readBackAndSettle(args) {
  const difference = args.readBack ? await readBack(args.readBack) : undefined;
  return { difference, ...(await settle()) };
}

/** An id for an element that the debugger names, such as the input behind a file chooser. @param {Element} element */
export function idForNode(element) {
  return idFor(element);
}

/** The element with an id, for the debugger to ask about. @param {number} id */
export function elementWithId(id) {
  return elementById(id);
}

/**
 * Runs one method. All but "hello" name the document that the guard judged, and
 * do nothing in another.
 * @param {string} method
 * @param {{document?: string, with?: object}} args
 * @returns {Promise<{value?: unknown, secrets?: string[], refusal?: string, gone?: boolean}>}
 */
export async function call(method, args) {
  if (method === "hello") return { value: { id: documentId, origin: self.origin, url: location.href } };
  if (args.document !== documentId) return { gone: true };
  const run = methods()[method];
  if (!run) return { refusal: "The extension is older than the runner. Reload it in chrome://extensions." };
  forgetLabels();
  try {
    if (beforeAction.has(method)) rememberPage();
    const secrets = beforeAction.has(method) ? secretValues() : undefined;
    return { value: await run(args.with ?? {}), secrets };
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message };
    throw error;
  }
}
