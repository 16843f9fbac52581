// Draws all of the page but the list of directives.

const hasBaseline = report.lanes.some((lane) => lane.baselines.some((baseline) => baseline.exists));
const changes = report.changes.map((change, place) => ({ ...change, place }));
const causes = report.causes.map((cause, place) => ({ ...cause, place }));

/** @type {(a: any, b: any) => number} The worst lane, then miscompiles, findings, and the largest. */
function byUrgency(a, b) {
  const rank = (group) => lanes.findIndex((lane) => lane.name === group.lane);
  return rank(a) - rank(b) || (b.blame === "miscompile") - (a.blame === "miscompile") ||
    Boolean(b.finding) - Boolean(a.finding) || b.directives - a.directives;
}

function drawOutcome() {
  const title = ["The gate holds", "The gate does not hold", "The run is not valid"][report.exit];
  const red = sum(lanes, (lane) => lane.red), known = sum(lanes, (lane) => lane.known_failures);
  document.title = `wastgate: ${title}`;
  find("#outcome").className = `exit-${report.exit}`;
  find("#outcome h1").append(title, report.is_one_shard ? ", for this shard" : "");
  const sentences = [
    red && `${counted(red, "directive")} ${red === 1 ? "is" : "are"} red.`,
    red && lanes.length > 1 && `The worst lane is ${lanes[0].name}, with ${grouped(lanes[0].red)}.`,
    known && `${counted(known, "failure")} ${known === 1 ? "is" : "are"} known, and listed in the baseline.`,
    `${counted(report.executed, "assertion")} ran machine code.`];
  const missed = lanes.filter((lane) => !lane.control_detected).map((lane) => `${lane.name}: the negative control was not detected`);
  find("#outcome").append(make("p", sentences.filter(Boolean).join(" ")));
  appendSome(find("#outcome"), [...report.problems, ...missed], 10, (problem) => make("p.text", problem));
  appendSome(find("#outcome"), report.reaches, 12, (line) => make("p", line));
  appendSome(find("#outcome"), report.doubts, 3, (line) => make("p", line));
}

function drawNextSteps() {
  const steps = report.next_steps.map(([purpose, goal]) => make("p", `${purpose}: `, command(goal)));
  if (report.exit === 2) steps.unshift(make("p", "Mend what is named above, and run the check again."));
  if (report.changed_tools.length) steps.push(make("p.faint", `Changed since the baseline: ${report.changed_tools.join(", ")}`));
  find("#next").append(...(steps.length ? steps : [make("p.faint", "Nothing: the run is as the baseline has it.")]));
}

function drawFindings() {
  const found = causes.filter((cause) => cause.finding).sort(byUrgency);
  find("#findings").hidden = !found.length;
  appendSome(find("#findings"), found, 10, (cause) => make("p",
    link({ cause: cause.place }, "a", `${grouped(cause.directives)} × ${cause.cause}`), make("span.faint", ` ${cause.lane} `),
    Object.assign(make("a.text", `findings/${cause.finding}`), { href: `findings/${cause.finding}` })));
}

/** @type {(change: any) => HTMLElement} */
function drawChange(change) {
  const shown = change.places.slice(0, 3), rest = change.places[0].line ? change.directives - shown.length : 0;
  return make("div.change",
    make("div", `${grouped(change.directives)} × ${change.cause} `, make("span.faint", change.lane)),
    ...shown.map((place) => make("div.text",
      place.line ? link({ search: placeName(place), lane: change.lane }, "a", placeName(place)) : place.path,
      ` ${place.detail || place.verdict}`)),
    rest ? make("div", link({ change: change.place }, "a", `and ${grouped(rest)} more`)) : "",
    change.red && shown[0].line ? make("div", explainCommand(placeName(shown[0]))) : "");
}

function drawChanges() {
  find("#changes h2").append(hasBaseline ? "Changes from the baseline" : "There is no baseline yet, so every failure is new");
  for (const [kind, heading] of report.headings) {
    const groups = changes.filter((change) => change.kind === kind).sort(byUrgency);
    if (!groups.length) continue;
    const title = `${heading} (${grouped(sum(groups, (group) => group.directives))})`;
    const section = make("details", make(groups[0].red ? "summary.red" : "summary", title));
    find("#changes").append(Object.assign(appendSome(section, groups, 5, drawChange), { open: groups[0].red }));
  }
  if (!changes.length) find("#changes").append(make("p.faint", "None."));
  for (const lane of lanes.filter((lane) => lane.fates.length))
    find("#changes").append(make("h3", `What became of the baseline's directives: ${lane.name}`),
      make("table.fates", ...lane.fates.map((row, index) => make("tr", ...row.map((cell) => make(index ? "td" : "th", cell))))));
}

function drawTotals() {
  const table = laneTable();
  const part = (title, count) => lanes.some(count) && table.append(laneRow(make("span.part", title), (lane) => grouped(count(lane))));
  table.append(laneRow("ran machine code", (lane) => grouped(lane.executed)));
  for (const verdict of verdicts) {
    table.append(laneRow(make(`span.chip.${verdict}`, verdict),
      (lane) => link({ lane: lane.name, verdict, only: "assertions" }, "a", grouped(lane.totals[verdict]))));
    if (verdict === "pass") part("by refusing an invalid module, which runs no code", (lane) => lane.rejected_invalid);
    if (verdict === "pass") part("by a look at memory and host calls, which runs no code", (lane) => lane.looks);
    if (verdict !== "fail") continue;
    for (const blame of Object.keys(report.blames)) part(blame, (lane) => lane.blames[blame]);
    part("known, from the baseline", (lane) => lane.known_failures);
  }
  find("#totals").append(table);
}

/** @type {(cause: any) => HTMLElement} */
function drawCause(cause) {
  return make("tr", make("td.number", grouped(cause.alone ?? cause.assertions)), make("td.text",
    link({ cause: cause.place, only: cause.assertions ? "assertions" : "" }, "a", cause.cause),
    cause.behind_words ? make("div.faint", cause.behind_words) : ""));
}

function drawCauses() {
  const kinds = {
    "clean-decline": "Declined, by the assertions that each alone would unlock",
    "compiler-crash": "The compiler crashed, by the assertions that each costs",
    "not-modelled": "Unsupported, by the assertions that each costs",
  };
  for (const lane of lanes) {
    const lists = Object.entries(kinds).map(([kind, heading]) =>
      ({ heading, found: causes.filter((cause) => cause.lane === lane.name && cause.kind === kind) }));
    const cost = ({ found }) => sum(found, (cause) => cause.assertions);
    for (const { heading, found } of lists.filter(({ found }) => found.length).sort((a, b) => cost(b) - cost(a))) {
      found.sort((a, b) => (b.alone ?? b.assertions) - (a.alone ?? a.assertions) || b.assertions - a.assertions);
      find("#causes").append(make("h3", `${lane.name}: ${heading}`), appendSome(make("table"), found, 5, drawCause));
    }
  }
  if (!find("#causes h3")) find("#causes").append(make("p.faint", "Nothing was declined or unsupported."));
}

function drawFeatures() {
  const table = laneTable();
  for (const [name, assertions, ...shares] of report.feature_rows.slice(1))
    table.append(laneRow(make("span", name, make("span.faint", ` (${assertions})`)), (lane) => shares[lane.place]));
  find("#features").append(make("p.faint", report.suite_words), table);
}

/** @type {(script: any) => HTMLElement} */
function drawScript(script) {
  return laneRow(make("span.text", script.path), (lane) => {
    const counts = script.directives[lane.place], present = verdicts.filter((verdict) => counts[verdict]);
    const bar = link({ lane: lane.name, script: script.identity }, "a.bar");
    bar.title = present.map((verdict) => `${grouped(counts[verdict])} ${verdict}`).join(", ");
    for (const verdict of present) bar.appendChild(make(`i.${verdict}`)).style.flexGrow = counts[verdict];
    return bar;
  });
}

function drawMap() {
  const failures = (script) => sum(script.directives, (counts) => counts.fail);
  find(".legend").append(...verdicts.map((verdict) => make(`span.chip.${verdict}`, verdict)));
  find("#map").append(appendSome(laneTable(), [...report.scripts].sort((a, b) => failures(b) - failures(a)), 15, drawScript));
}

function drawTools() {
  for (const lane of lanes)
    find("#tools").append(make("h3", [lane.name, lane.how, lane.note].filter(Boolean).join(", ")), ...lane.tools.map((tool) =>
      make("div.text", `${tool.name}: ${tool.version} [${tool.digest}]${tool.changed ? ", changed since the baseline" : ""}`)));
}

for (const draw of [drawOutcome, drawNextSteps, drawFindings, drawChanges, drawTotals, drawCauses, drawFeatures, drawMap, drawTools])
  draw();
