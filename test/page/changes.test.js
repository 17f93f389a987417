import assert from "node:assert/strict";
import { test } from "node:test";
import { commonItems } from "../../extension/page/sequence.js";
import { outline, run, show } from "./dom.js";

/** The lines that a change to a page gives. */
async function after(html, change) {
  show(html);
  await outline();
  change((selector) => document.querySelector(selector));
  const { lines, gone } = await run("changes", {});
  const words = ({ text, after }) => `${text} ${after ?? ""}`.replace(/(?<=.) +/g, " ").trimEnd();
  return [...lines.map(words), ...gone.map(({ text }) => `- ${text}`)];
}

test("lines appear, change and go", async () => {
  const lines = await after("<h1>Cart</h1><p id=sum>1 item</p><a href=/x>Offer</a><div></div>", (find) => {
    find("#sum").textContent = "2 items";
    find("a").remove();
    find("div").innerHTML = "<button>Pay</button>";
  });
  assert.deepEqual(lines, ["~ text: 2 items", '+ button "Pay"', '- link "Offer" url: /x']);
});

test("a control that is drawn anew is shown again, for its new ref", async () => {
  const lines = await after("<p><button>Save</button></p>", (find) => find("p").replaceWith(find("p").cloneNode(true)));
  assert.deepEqual(lines, ['~ button "Save"']);
});

test("a page behind a dialog has not gone", async () => {
  const lines = await after("<main><button>Rename</button></main>", (find) => {
    find("main").setAttribute("inert", "");
    find("main").insertAdjacentHTML("afterend", "<div role=dialog aria-label=Name></div>");
  });
  assert.deepEqual(lines, ['+ dialog "Name"']);
});

test("a card that moves to another list is shown under it", async () => {
  const lanes = "<ul class=lane id=todo><li draggable=true>Tea<li draggable=true>Jam</ul><ul class=lane id=done></ul>";
  const lines = await after(lanes, (find) => find("#done").append(find("li + li")));
  assert.deepEqual(lines, ["  list [drop zone] hint: done", "~ listitem [draggable]", "~ text: Jam"]);
});

test("two lists have a longest run in common", () => {
  const [before, now] = [[..."abcabba"], [..."cbabac"]];
  const pairs = [...commonItems(before, now)].sort(([a], [b]) => a - b);
  assert.equal(pairs.length, 4);
  assert.ok(pairs.every(([at, was], i) => now[at] === before[was] && (i === 0 || was > pairs[i - 1][1])));
});
