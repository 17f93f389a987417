import assert from "node:assert/strict";
import { test } from "node:test";
import { outline, run, show } from "./dom.js";

test("a line gives an element's role, name and state", async () => {
  for (const [html, line] of [
    ["<button>Save <b>all</b></button>", 'button "Save all"'],
    ["<button aria-label=Close>x</button>", 'button "Close"'],
    ["<i id=n hidden>Town</i><input aria-labelledby=n value=Ulm>", 'textbox "Town" value="Ulm"'],
    ["<label>Age <input type=number required></label>", 'spinbutton "Age" [required]'],
    ["<input placeholder=Find type=search disabled>", 'searchbox "Find" [disabled]'],
    ["<input type=checkbox title=Gift checked>", 'checkbox "Gift" [checked]'],
    ["<input type=submit>", 'button "Submit"'],
    ["<a href=/help>Help</a>", 'link "Help" url: /help'],
    ["<a href=https://a.test/>https://a.test/</a>", 'link "https://a.test/"'],
    ["<h2>Basket</h2>", 'heading "Basket" [level=2]'],
    ["<select title=Size><option>S<option selected>M</select>", 'combobox "Size" value="M" options: "S", "M"'],
    ["<details><summary>More</summary>inside</details>", 'button "More" [collapsed]'],
  ]) {
    show(html);
    assert.equal((await outline())[0], line, html);
  }
});

test("what a person cannot see is left out", async () => {
  show("<p hidden>a</p><p aria-hidden=true>b</p><p style=visibility:hidden>c</p><script>d</script><p>shown</p>");
  assert.deepEqual(await outline(), ["text: shown"]);
});

test("a shadow tree is read where it is drawn, with its slots filled", async () => {
  show("<div><button>Slotted</button></div>");
  document.querySelector("div").attachShadow({ mode: "open" }).innerHTML = "<h1>Inner</h1><slot></slot>";
  assert.deepEqual(await outline(), ['heading "Inner" [level=1]', 'button "Slotted"']);
});

test("a query keeps a row whole", async () => {
  show("<table><tr><td>Ada<td>12<td><button>Edit</button><tr><td>Bob<td>7<td><button>Edit</button></table>");
  assert.deepEqual(await outline({ query: "bob" }), ["  text: Bob | 7", '  button "Edit"']);
});

test("a row is one line, with each cell in its column", async () => {
  show(`<table><thead><tr><th>A<th>B<th>C<th>D<tbody>
    <tr><td rowspan=2>a<td colspan=2>bc<td>d
    <tr><td>b<td><ul><li>red<li>ripe</ul><td><button>Menu</button><ul hidden><li>Edit</ul></table>`);
  assert.deepEqual((await outline()).slice(2), ["  row: a | bc | | d", '  row: | b | red ripe | button "Menu"']);
});

test("pages of a snapshot add up to the whole", async () => {
  show(Array.from({ length: 25 }, (_, i) => `<p>Item ${i}</p><button>Buy ${i}</button>`).join(""));
  const paged = [];
  let pages = 0;
  for (let offset = 0; offset >= 0; pages++) {
    const { lines, next } = await run("snapshot", { mode: "all", offset, maxElements: 10, maxBytes: 50_000 });
    paged.push(...lines.map((line) => line.text));
    offset = next;
  }
  assert.equal(pages, 3);
  assert.deepEqual(paged, await outline());
});

test("a secret field's value is masked, and no other", async () => {
  const isMasked = async (field) => {
    show(`<input ${field} value=plum4417>`);
    return !(await outline()).join().includes("plum4417");
  };
  for (const field of ["type=password", "autocomplete=cc-number", "name=apiKey", "placeholder=Passwort", "id=otp"]) {
    assert.ok(await isMasked(field), field);
  }
  for (const field of ["name=email", 'aria-label="Token name"', 'placeholder="Search by token"', "name=passenger"]) {
    assert.ok(!(await isMasked(field)), field);
  }
});

test("a password stays masked when the page shows it", async () => {
  show("<input type=password value=plum4417>");
  await outline();
  document.querySelector("input").type = "text";
  assert.deepEqual(await outline(), ['textbox value="[REDACTED]"']);
});

test("a section is a region once it has a label", async () => {
  show("<section>a</section><section aria-labelledby=h><h2 id=h>Stock</h2></section>");
  assert.deepEqual(await outline(), ["text: a", 'region "Stock"', '  heading "Stock" [level=2]']);
});

test("a grid is read in the order of its numbers", async () => {
  const cell = (column, text) => `<div role=gridcell aria-colindex=${column}>${text}</div>`;
  show(
    `<div role=row aria-rowindex=9>${cell(2, "d")}${cell(1, "c")}</div><div role=row aria-rowindex=8>${cell(1, "a")}</div>`,
  );
  assert.deepEqual(await outline(), ["row 8", '  gridcell "a"', "row 9", '  gridcell "c"', '  gridcell "d"']);
});

test("a PIN code is a secret, but not in an address", async () => {
  for (const [html, value] of [
    ["<label>PIN code <input value=560001></label><label>Email address <input></label>", "[REDACTED]"],
    ["<label>PIN code <input type=password value=560001></label><label>City <input></label>", "[REDACTED]"],
    ["<label>PIN code <input name=pinCode value=560001></label><label>City <input></label>", "560001"],
    ["<label>PIN code <input autocomplete=postal-code value=560001></label>", "560001"],
  ]) {
    show(html);
    assert.ok((await outline())[0].endsWith(`value="${value}"`), html);
  }
});

test("a control with no name gets a hint, and no script is a name", async () => {
  for (const [html, line] of [
    ["<button id=zoom-in></button>", "button hint: zoom-in"],
    ['<button class="btn btn-sm"><i class="fa fa-trash"></i></button>', "button hint: fa-trash"],
    ['<button id=":r1a:" class="css-1x9z flex"></button>', "button"],
    ["<fieldset><legend>Find<script>let helper</script></legend></fieldset>", 'group "Find"'],
  ]) {
    show(html);
    assert.equal((await outline())[0], line, html);
  }
});

test("a list of draggable items is a drop zone, and so is its empty neighbour, but not a pane with a handle", async () => {
  show(`<ul class=lane id=todo><li draggable=true>Tea</ul><ul class=lane id=done></ul>
    <div id=pane><p>a</p><p>b</p><i draggable=true title=Resize></i></div>`);
  const zones = (await outline()).filter((line) => line.includes("[drop zone]"));
  assert.deepEqual(zones, ["list [drop zone] hint: todo", "list [drop zone] hint: done"]);
});
