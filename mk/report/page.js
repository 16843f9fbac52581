// Draws report.html. All text goes in as text nodes, so nothing in a report can become markup.
"use strict";

/** @type {{report: any, strings: string[], runs: number[][]}} See `report-page --help`. */
const { report, strings, runs } = JSON.parse(document.getElementById("data").textContent);
const verdicts = ["pass", "fail", "declined", "unsupported", "skipped"];
const pathOf = new Map(report.scripts.map((script) => [script.identity, script.path]));
const pageSize = 200;

/** @type {(selector: string) => any} */
const find = (selector) => document.querySelector(selector);
/** @type {(count: number) => string} */
const grouped = (count) => count.toLocaleString("en");
/** @type {(place: {path: string, line: number}) => string} */
const placeName = ({ path, line }) => (line ? `${path}:${line}` : path);

/** @type {(selector: string, ...children: (Node | string)[]) => any} As in "td.number". */
function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...children);
  return element;
}

/** @type {(filters: Record<string, string>, selector: string, ...children: (Node | string)[]) => any} */
function link(filters, selector, ...children) {
  return Object.assign(make(selector, ...children), { href: `#${new URLSearchParams(filters)}` });
}

function drawOutcome() {
  const red = report.changes.reduce((sum, change) => sum + (change.red ? change.directives : 0), 0);
  const title = ["The gate holds", "The gate does not hold", "The run is not valid"][report.exit];
  document.title = `wastgate: ${title}`;
  find("#outcome").className = `exit-${report.exit}`;
  find("#outcome h1").append(title, report.is_one_shard ? ", for this shard" : "");
  find("#outcome p").append(
    `${grouped(report.executed)} assertions ran machine code. ${grouped(red)} directives are red.`);
  const missed = report.lanes.filter((lane) => !lane.control_detected);
  for (const problem of [...report.problems, ...missed.map((lane) => `${lane.name}: the negative control was not detected`)])
    find("#outcome").append(make("p.text", problem));
}

/** @type {(change: any) => HTMLElement} */
function drawChange(change) {
  const summary = make("summary", `${grouped(change.directives)} × ${change.cause} `, make("span.faint", change.lane));
  const places = change.places.slice(0, 10).map((place) =>
    make("div.text", link({ search: placeName(place), lane: change.lane }, "a", placeName(place)), ` ${place.detail || place.verdict}`));
  return make("details", summary, ...places);
}

function drawChanges() {
  for (const [kind, heading] of report.headings) {
    const changes = report.changes.filter((change) => change.kind === kind).sort((a, b) => b.directives - a.directives);
    if (!changes.length) continue;
    const list = make("div.scroller", ...changes.slice(0, 500).map(drawChange));
    list.firstChild.open = changes[0].red;
    const count = changes.reduce((sum, change) => sum + change.directives, 0);
    const section = make("details", make(changes[0].red ? "summary.heading.red" : "summary.heading", `${heading} (${grouped(count)})`), list);
    section.open = changes[0].red;
    find("#changes").append(section);
  }
  if (!report.changes.length) {
    const hasBaseline = report.lanes.some((lane) => lane.baselines.some((baseline) => baseline.exists));
    find("#changes").append(make("p.faint", hasBaseline ? "None." : "There is no baseline yet."));
  }
}

function drawTotals() {
  const row = (name, cell) => make("tr", make("td", name), ...report.lanes.map((lane) => make("td.number", cell(lane))));
  find("#totals").append(make("table",
    make("tr", make("th"), ...report.lanes.map((lane) => make("th.number", lane.name))),
    row("executed", (lane) => grouped(lane.executed)),
    ...verdicts.map((verdict) => row(make(`span.chip.${verdict}`, verdict),
      (lane) => link({ lane: lane.name, verdict }, "a", grouped(lane.totals[verdict]))))));
}

function drawMap() {
  find(".legend").append(...verdicts.map((verdict) => make(`span.chip.${verdict}`, verdict)));
  const failures = (script) => script.directives.reduce((sum, counts) => sum + counts.fail, 0);
  const table = make("table", make("tr", make("th"), ...report.lanes.map((lane) => make("th", lane.name))));
  for (const script of [...report.scripts].sort((a, b) => failures(b) - failures(a))) {
    const cells = script.directives.map((counts, index) => {
      const present = verdicts.filter((verdict) => counts[verdict]);
      const bar = link({ lane: report.lanes[index].name, script: script.identity }, "a.bar");
      bar.title = present.map((verdict) => `${grouped(counts[verdict])} ${verdict}`).join(", ");
      for (const verdict of present) bar.appendChild(make(`i.${verdict}`)).style.flexGrow = counts[verdict];
      return make("td", bar);
    });
    table.append(make("tr", make("td.text", script.file), ...cells));
  }
  find("#map .scroller").append(table);
}

function drawCauses() {
  const scroller = find("#causes").appendChild(make("div.scroller"));
  const kinds = { "clean-decline": "Declined", "compiler-crash": "The compiler crashed", "not-modelled": "Unsupported" };
  for (const [kind, heading] of Object.entries(kinds)) {
    const causes = report.causes.filter((cause) => cause.kind === kind).sort((a, b) => b.assertions - a.assertions);
    const rows = causes.slice(0, 300).map(({ assertions, cause, lane, places }) => make("tr",
      make("td.number", grouped(assertions)),
      make("td.text", link({ search: placeName(places[0]), lane }, "a", cause), make("span.faint", ` ${lane}`))));
    if (rows.length) scroller.append(make("h3", heading), make("table", ...rows));
  }
  if (!scroller.firstChild) scroller.append(make("p.faint", "Nothing was declined or unsupported."));
}

function drawTools() {
  for (const lane of report.lanes)
    find("#tools").append(make("h3", [lane.name, lane.how, lane.note].filter(Boolean).join(", ")), ...lane.tools.map((tool) =>
      make("div.text", `${tool.name}: ${tool.version} [${tool.digest}]${tool.changed ? ", changed since the baseline" : ""}`)));
}

/**
 * Each distinct string is searched once, so the rows themselves cost only a few look-ups each.
 * @type {(filters: Record<string, string>, limit: number) => {count: number, rows: HTMLElement[]}}
 */
function findRows({ search, lane, script, verdict }, limit) {
  const [, file, line] = /^(.+\.wast):(\d+)$/i.exec(search.trim()) ?? [];
  const words = (file ?? search).trim().toLowerCase();
  const isHit = strings.map((string) => string.toLowerCase().includes(words));
  const found = { count: 0, rows: [] };
  for (const run of runs) {
    const [runLane, identity] = [strings[run[0]], strings[run[1]]];
    if (!run.length || (lane && lane !== runLane) || (script && script !== identity)) continue;
    const path = pathOf.get(identity);
    const isPathHit = file ? `/${path}`.toLowerCase().endsWith(`/${words}`) : path.toLowerCase().includes(words);
    for (let at = 2; at < run.length; at += 5) {
      const isWanted = line ? isPathHit && run[at] === Number(line)
        : isPathHit || isHit[run[at + 1]] || isHit[run[at + 3]] || isHit[run[at + 4]];
      if (!isWanted || (verdict && verdict !== strings[run[at + 2]]) || found.count++ >= limit) continue;
      const [directive, outcome, detail, name] = run.slice(at + 1, at + 5).map((index) => strings[index]);
      found.rows.push(make("tr", make("td", runLane), make("td.text", `${path}:${run[at]}`),
        make("td.text", name ? `${directive} "${name}"` : directive),
        make("td", make(`span.chip.${outcome}`, outcome)), make("td.text", detail)));
    }
  }
  return found;
}

function setUpRows() {
  const form = find("form");
  let limit = pageSize;
  const draw = (most) => {
    const { count, rows } = findRows(Object.fromEntries(new FormData(form)), (limit = most));
    find("#rows tbody").replaceChildren(...rows);
    find("output").value = `${grouped(count)} found`;
    find("#rows button").hidden = count <= limit;
  };
  const followLink = () => {
    const filters = new URLSearchParams(location.hash.slice(1));
    for (const name of ["search", "lane", "script", "verdict"]) form.elements[name].value = filters.get(name) ?? "";
    draw(pageSize);
    if (location.hash) find("#rows").scrollIntoView();
  };
  const choices = { lane: report.lanes.map((lane) => lane.name), script: pathOf.keys(), verdict: verdicts };
  for (const [name, values] of Object.entries(choices))
    for (const value of values) form.elements[name].add(new Option(value, value));

  form.oninput = () => {
    history.replaceState(null, "", `#${new URLSearchParams(new FormData(form))}`);
    draw(pageSize);
  };
  form.onsubmit = (event) => event.preventDefault();
  find("#rows button").onclick = () => draw(limit + 5 * pageSize);
  window.onhashchange = followLink;
  followLink();
}

drawOutcome();
drawChanges();
drawTotals();
drawMap();
drawCauses();
drawTools();
setUpRows();
