// Draws all of a check's page but the list of directives.

const changes = report.changes.map((change, place) => ({ ...change, place }));
const redCount = sum(changes, (change) => (change.red ? change.directives : 0));

/** @type {(a: any, b: any) => number} The worst lane, then miscompiles, findings, and the largest. */
function byUrgency(a, b) {
  const weight = ({ blame, finding }) => (blame === "miscompile" ? 2 : 0) + (finding ? 1 : 0);
  return rankOfLane(a.lane) - rankOfLane(b.lane) || weight(b) - weight(a) || b.directives - a.directives;
}

/** The changes by kind. New failures are split by whose fault they are. */
const kindsOfChange = report.headings.flatMap(([kind, heading]) => {
  const ofKind = changes.filter((change) => change.kind === kind).sort(byUrgency);
  const having = (wanted) => ofKind.filter(({ blame }) => wanted(blame));
  return kind !== "new-failure" ? [[kind, heading, ofKind]] : [
    ["new-miscompile", "New miscompiles", having((blame) => blame === "miscompile")],
    ["new-unconfirmed", "New failures that no oracle has confirmed", having((blame) => blame === "unconfirmed")],
    [kind, heading, having((blame) => blame !== "miscompile" && blame !== "unconfirmed")]];
}).filter(([, , groups]) => groups.length)
  .map(([id, heading, groups]) => ({ id, heading, groups, isRed: groups[0].red, count: sum(groups, (group) => group.directives) }));

/** @type {(kind: any) => string} What stopped most of its directives from running, if one thing did. */
function mainReason({ groups, count }) {
  const counts = new Map();
  for (const { cause, directives, places } of groups.filter(({ blame }) => !blame)) {
    const reason = cause.split(": ")[0];
    if (places[0].line) counts.set(reason, (counts.get(reason) ?? 0) + directives);
  }
  const [reason, most] = [...counts].find(([, some]) => some * 2 > count) ?? [];
  return !reason ? "" : most === count ? reason : `for ${grouped(most)} of them, ${reason}`;
}

/** @type {(kind: any) => HTMLElement} */
function drawTile(kind) {
  const [title, explanation = mainReason(kind)] = kind.heading.split(": ");
  return link(`#${kind.id}`, "a", make("b", grouped(kind.count)), " ", title, " ", make("small", explanation));
}

function drawOutcome() {
  const title = ["The gate holds", "The gate does not hold", "The run is not valid"][report.exit];
  const known = sum(lanes, (lane) => lane.known_failures);
  const missed = lanes.filter((lane) => !lane.control_detected).map((lane) => `${lane.name}: the negative control was not detected`);
  drawBanner(title + (report.is_one_shard ? ", for this shard" : ""), sentences(
    `${counted(report.executed, "assertion")} ran machine code in ${lanes.length > 1 ? `${lanes.length} lanes` : lanes[0].name}.`,
    leastReach(),
    report.bugs.length && `Triage has found ${counted(report.bugs.length, "bug")}.`,
    lanes[0].red && lanes.length > 1 && `The worst lane is ${lanes[0].name}.`,
    known && `${counted(known, "failure")} ${known === 1 ? "is" : "are"} known, and listed in the baseline.`), [...report.problems, ...missed]);
  if (redCount) one("#outcome").append(make("div.tiles", ...kindsOfChange.filter((kind) => kind.isRed).map(drawTile)));
}

function drawNextSteps() {
  const steps = report.next_steps.map(([purpose, goal]) => step(purpose, goal));
  if (report.exit === 2) steps.unshift(make("p", "Mend what is named above, and run the check again."));
  if (!steps.length) steps.push(make("p.faint", "Nothing: the run is as the baseline has it."));
  if (report.changed_tools.length) steps.push(make("p.faint", `Changed since the baseline: ${report.changed_tools.join(", ")}`));
  addSection("next", "Next steps", "What to do next", ...steps, appendSome(make("div"), [...report.doubts, ...report.bare_traps], 3, (line) => make("p", line)));
}

function drawFindings() {
  drawBugs((bug) => rowsLink({ finding: bug.name }, "a", counted(bug.failures, "failure")));
}

/** @type {(change: any) => HTMLElement} Failures differ in their values. For the rest, one example says it all. */
function drawChange({ place, ...change }) {
  const places = change.places.slice(0, change.places[0].verdict === "fail" ? 3 : 1);
  const rest = places[0].line ? change.directives - places.length : 0;
  return make("div.change",
    make("div", make("b", `${grouped(change.directives)} × `), change.cause, " ", make("span.tag", change.lane)),
    ...places.map((each) => make("div.text",
      each.line ? rowsLink({ search: placeName(each), lane: change.lane }, "a", placeName(each)) : each.path,
      make("span.faint", ` ${each.detail || each.verdict}`))),
    rest ? make("div", rowsLink({ change: place }, "a", `and ${grouped(rest)} more`)) : "",
    change.red && places[0].line ? explainCommand(placeName(places[0])) : "");
}

function drawChanges() {
  const hasBaseline = lanes.some((lane) => lane.baselines.some((baseline) => baseline.exists));
  if (!changes.length) return;
  const heading = hasBaseline ? "Changes from the baseline" : redCount ? "What is red" : "Notices";
  const section = addSection("changes", hasBaseline ? "Changes" : heading, heading);
  if (redCount) section.append(make("p.faint", hasBaseline ? "" : "There is no baseline yet, so none of this is listed as known. ",
    changes.some((change) => change.red && change.places[0].line) ? rowsLink({ only: "red" }, "a", "List every directive that is red.") : ""));
  for (const { id, heading, groups, isRed, count } of kindsOfChange) {
    const details = make("details", make(isRed ? "summary.red" : "summary", `${heading} (${grouped(count)})`));
    section.append(Object.assign(appendSome(details, groups, 3, drawChange), { id, open: isRed }));
  }
  for (const lane of lanes.filter((lane) => lane.fates.length))
    section.append(make("h3", `What became of the baseline's directives: ${lane.name}`),
      make("table.fates", ...lane.fates.map((row, index) => make("tr", ...row.map((cell) => make(index ? "td" : "th", cell))))));
}

/** @type {(ranking: any) => HTMLElement[]} Reasons that would gain nothing are not among the first. */
function drawRanking({ heading, reasons, is_estimate: isEstimate, worth_showing: worthShowing }) {
  const table = make("table.reasons", make("tr", isEstimate ? make("th.number", "Would unlock") : "", make("th.number", "Stops"), make("th", "Reason")));
  return [make("h3", heading), appendSome(table, reasons, Math.min(worthShowing, 5), (reason) => make("tr",
    isEstimate ? make("td.number", make("b", reason.gain ? `≈ ${grouped(reason.gain)}` : "–")) : "",
    make("td.number", reason.assertions ? grouped(reason.assertions) : "–"),
    make("td", rowsLink({ cause: reason.place, only: reason.assertions ? "assertions" : "" }, "a.text", reason.cause),
      reason.note ? make("div.faint", `${capitalised(reason.note)}.`) : "")))];
}

function drawCauses() {
  const stopped = lanes.filter((lane) => lane.rankings.length);
  if (!stopped.length) return;
  const hasDeclines = stopped.some((lane) => lane.rankings.some((ranking) => ranking.is_estimate));
  const heading = hasDeclines ? "What to implement next" : "Why code did not run";
  const section = addSection("causes", heading, heading, make("p.faint", sentences("The figures count assertions.", hasDeclines &&
    "What a reason would unlock is an estimate: it leaves out assertions that also need another feature which the lane has not been seen to run.")));
  for (const lane of stopped) {
    const idle = lane.totals.declined + lane.totals.unsupported + lane.totals.skipped;
    const details = make("details", make("summary", lane.name, make("span.faint", ` did not check ${counted(idle, "assertion")}`)), ...lane.rankings.flatMap(drawRanking));
    section.append(Object.assign(details, { open: lane === stopped[0] }));
  }
}

function drawTotals() {
  const table = laneTable();
  const row = (title, count) => lanes.some(count) && table.append(laneRow(title, (lane) => grouped(count(lane))));
  const part = (title, count) => row(make("span.part", title), count);
  table.append(laneRow("ran machine code", (lane) => grouped(lane.executed)));
  for (const verdict of verdicts) {
    table.append(laneRow(make(`span.chip.${verdict}`, verdict),
      (lane) => rowsLink({ lane: lane.name, verdict, only: "assertions" }, "a", grouped(lane.totals[verdict]))));
    if (verdict === "pass") part("by refusing an invalid module, which runs no code", (lane) => lane.rejected_invalid);
    if (verdict === "pass") part("by refusing to link a module, which runs no code", (lane) => lane.refused_links);
    if (verdict !== "fail") continue;
    for (const blame of Object.keys(report.blames)) part(blame, (lane) => lane.blames[blame]);
    part("known, from the baseline", (lane) => lane.known_failures);
  }
  row("also, looks at memory, globals and host calls that agreed", (lane) => lane.looks);
  addSection("totals", "Totals", "Assertions", table);
}

function drawFeatures() {
  const table = laneTable(), rows = report.feature_rows.slice(1);
  if (rows.every(([name]) => name === "Not classified")) return;
  for (const [name, assertions, ...shares] of rows)
    table.append(laneRow(make("span", name, make("span.faint", ` (${assertions})`)), (lane) => shares[lane.place]));
  addSection("features", "Features", "Features", make("p.faint", report.suite_words), table);
}

/** @type {(script: any) => HTMLElement} The keyboard stops at the script's name, and not at each part of each bar. */
function drawScript(script) {
  return laneRow(rowsLink({ script: script.identity }, "a.text", script.path), (lane) => {
    const counts = script.directives[lane.place];
    return make("span.bar", ...verdicts.filter((verdict) => counts[verdict]).map((verdict) => {
      const part = rowsLink({ lane: lane.name, script: script.identity, verdict }, `a.${verdict}`);
      part.style.flexGrow = counts[verdict];
      return Object.assign(part, { title: `${grouped(counts[verdict])} ${verdict}`, tabIndex: -1 });
    }));
  });
}

function drawMap() {
  const failures = (script) => sum(script.directives, (counts) => counts.fail);
  if (report.scripts.length)
    addSection("map", "Scripts", "Scripts by lane", make("p", ...verdicts.map((verdict) => make(`span.chip.${verdict}`, verdict))),
      appendSome(laneTable(), report.scripts.toSorted((a, b) => failures(b) - failures(a)), 15, drawScript));
}

function drawTools() {
  addSection("tools", "Toolchain", "Toolchain", ...lanes.map((lane) => make("details",
    make("summary", lane.name, make("span.faint", ` ${[lane.how, lane.note].filter(Boolean).join("; ")}`)),
    ...lane.tools.map((tool) => make("div.text", `${tool.name}: ${tool.version} [${tool.digest}]${tool.changed ? ", changed since the baseline" : ""}`)))));
}

for (const draw of [drawOutcome, drawNextSteps, drawFindings, drawModules, drawChanges, drawCauses, drawTotals, drawFeatures, drawMap, drawTools])
  draw();
one("nav").append(link("#rows", "a", "Every directive"));
