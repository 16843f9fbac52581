// The page of a hunt.

const newBugs = report.bugs.filter((bug) => bug.standing !== "known");

function drawOutcome() {
  const known = report.bugs.length - newBugs.length;
  const title = report.exit === 2 ? "The hunt is not valid"
    : newBugs.length ? `The hunt found ${counted(newBugs.length, "new bug")}`
    : report.exit === 1 ? "The hunt has failures that are in no finding" : "The hunt found no new bug";
  drawBanner(title, sentences(
    `It tried ${counted(report.programs, "program")} in ${report.lanes.length > 1 ? `each of ${report.lanes.length} lanes` : report.lanes[0].name},`,
    `and ${report.failures ? counted(report.failures, "call") : "no call"} failed.`,
    known && `It met ${counted(known, "known bug")} again.`), report.problems);
}

function drawNextSteps() {
  const { scripts, settings } = report.commands;
  addSection("next", "Next steps", "What to do next",
    report.exit === 1 && newBugs.some((bug) => bug.script)
      ? step("Once the bugs are filed, to add them to your suite as known", `adopt REASON="reported upstream"${report.into}`) : "",
    report.repeat ? step("To repeat this hunt", `hunt ${report.repeat}${scripts}${settings}`)
      : make("p", "The hunt's seed is left out, since it would give away a failure that may be a security matter."));
}

function drawUnsorted() {
  if (!report.unsorted.length) return;
  const section = addSection("unsorted", "In no finding", `${counted(new Set(report.unsorted.map(({ script }) => script)).size, "script")} with failures that are in no finding`);
  appendSome(section, report.unsorted, 10, ({ script, lane, failures, reason }) => make("p",
    script.startsWith("private/") ? make("code", `${report.folder}/${script}`) : fileLink(`${report.folder}/${script}`),
    ` In ${lane}, ${counted(failures, "failure")} ${failures === 1 ? "is" : "are"} ${reason}.`));
}

/** @type {(lines: string[]) => HTMLElement} */
const bullets = (lines) => make("ul", ...lines.map((line) => make("li", capitalised(line))));

function drawCoverage() {
  addSection("covered", "What it covered", "What the hunt covered",
    ...report.lanes.flatMap((lane) => [make("h3", lane.name), bullets(lane.coverage)]));
  addSection("left-out", "What it left out", "What the hunt left out",
    ...report.lanes.flatMap((lane) => [make("h3", lane.name),
      lane.left_out.length ? bullets(lane.left_out) : make("p.faint", "It was given every proposal that the generator knows.")]));
}

drawOutcome();
drawBugs((bug) => counted(bug.failures, "failure"));
drawUnsorted();
drawNextSteps();
drawCoverage();
