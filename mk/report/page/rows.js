// The list of directives, which takes the summary's place. The address keeps its filters, so that a link can be shared.

const form = one("#filters");
const ROWS_AT_FIRST = 200;

/** @type {Promise<Row[]> | undefined} Unpacked when they are first needed. */
let allRows;
/** Whether a link has set the filters, and not the reader's own hand. */
let isFromLink = false;
/** @type {{scroll: number, focus: any}} Where the reader left the summary. */
let departure = { scroll: 0, focus: null };

/** @type {() => Record<string, any>} */
const chosenFilters = () => Object.fromEntries(new FormData(form));

/** @type {(row: Row) => HTMLElement} */
function drawRow({ lane, script, line, directive, verdict, detail, name, listed, change, cause }) {
  const place = `${script.path}:${line}`, isKnown = verdict === "fail" && listed === "fail" && !change?.red;
  return make("tr",
    make("td", make(`span.chip.${verdict}`, isKnown ? "fail, known" : verdict), change?.red ? make("span.tag.new", "red") : ""),
    make("td.text", script.program?.script ? fileLink(`programs/${script.program.script}`, place) : place,
      make("span.faint", ` ${lane} `), make("div", name ? `${directive} "${name}"` : directive)),
    make("td.text", detail, cause?.finding ? make("div.faint", `Finding: ${cause.finding}`) : "",
      verdict === "fail" || change?.red ? explainCommand(place) : ""));
}

/** @type {(filters: Record<string, string>, elsewhere: number) => Child[]} */
function describeFilters({ search, cause, change, finding }, elsewhere) {
  const group = report.causes[cause] ?? report.changes[change];
  return [group ? `Only ${group.lane}, and only: ${group.cause} ` : finding ? `Only the failures of ${finding} ` : "",
    elsewhere ? rowsLink({ search }, "a", `Without the filters, the search finds ${grouped(elsewhere)} more.`) : ""];
}

/** @type {(rows: Row[], count: number) => void} */
function appendRows(rows, count) {
  const body = one("#rows tbody"), shown = body.rows.length;
  body.append(...rows.slice(shown, shown + count).map(drawRow));
  Object.assign(one("#more"), { hidden: body.rows.length === rows.length, textContent: moreLabel(rows.length - body.rows.length) });
  one("#more").onclick = () => {
    const next = body.rows.length;
    appendRows(rows, MORE_AT_ONCE);
    moveFocusTo(body.rows[next]);
  };
}

async function drawRows() {
  const rows = await (allRows ??= readRows()), filters = chosenFilters();
  const hits = rows.filter(searcher(filters.search)), found = hits.filter(filterOf(filters));
  one("output").value = `${grouped(found.length)} found`;
  one("#chosen").replaceChildren(...describeFilters(filters, filters.search ? hits.length - found.length : 0));
  one("#rows tbody").replaceChildren();
  appendRows(found, ROWS_AT_FIRST);
}

/** @type {(showsRows: boolean) => void} */
function switchView(showsRows) {
  if (showsRows === one("#summary").hidden) return;
  if (showsRows) departure = { scroll: scrollY, focus: document.activeElement };
  one("#summary").hidden = showsRows;
  one("#rows").hidden = one("#back").hidden = !showsRows;
  scrollTo(0, showsRows ? Math.min(scrollY, one("#outcome").offsetHeight) : departure.scroll);
  if (!showsRows) departure.focus?.focus({ preventScroll: true });
}

/** @type {(filters: URLSearchParams) => void} */
function setFilters(filters) {
  for (const field of form.elements) if (field.name) field.value = filters.get(field.name) ?? "";
}

/** An address with no filters in it names a section of the summary. */
function followAddress() {
  const address = location.hash.slice(1), showsRows = address === "rows" || address.includes("=");
  setFilters(new URLSearchParams(address));
  switchView(showsRows);
  isFromLink = true;
  if (!showsRows) return document.getElementById(address)?.scrollIntoView();
  one("#rows h2").focus({ preventScroll: true });
  drawRows();
}

/** @type {(event: any) => void} A new search is not kept within what a link has chosen. */
function followForm({ target }) {
  if (target.name === "search" && isFromLink) setFilters(new URLSearchParams({ search: target.value }));
  if (target.name === "search") for (const name of ["cause", "change", "finding"]) form.elements[name].value = "";
  isFromLink = false;
  const address = `#${new URLSearchParams(Object.entries(chosenFilters()).filter(([, value]) => value)).toString() || "rows"}`;
  history[one("#rows").hidden ? "pushState" : "replaceState"](null, "", address);
  switchView(true);
  drawRows();
}

for (const lane of lanes) form.elements.lane.add(new Option(lane.name));
for (const script of report.scripts) form.elements.script.add(new Option(script.path, script.identity));
for (const verdict of verdicts) form.elements.verdict.add(new Option(verdict));

document.addEventListener("input", followForm);
form.onsubmit = (event) => {
  event.preventDefault();
  if (one("#rows").hidden) location.hash = "rows";
  one("#rows h2").focus();
};
one("#back").onclick = () => {
  history.pushState(null, "", "#");
  followAddress();
};
history.scrollRestoration = "manual";
window.onhashchange = followAddress;
followAddress();
