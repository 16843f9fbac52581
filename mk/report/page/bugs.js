// One row for each finding, with all that a bug report needs.

/** @type {(bug: any) => string} */
function cureOf(bug) {
  return sentences(
    bug.cure ? `Cured by ${bug.cure}.` : "No cure is known.",
    bug.needs && `It needs ${bug.needs}.`,
    bug.passes_in.length && `It passes in ${bug.passes_in.join(", ")}.`,
    bug.first_release && `Of the releases tried, ${bug.first_release} is the first to have it.`,
    bug.known_from && `It is listed ${bug.known_from.replace(/(^| )([\w.-]+)=/g, (_, gap, lane) => `${gap && ", and "}in ${lane} as `)}.`);
}

/** @type {(label: string, text: string, ...actions: Child[]) => HTMLElement} */
const foldedText = (label, text, ...actions) => make("details", make("summary", label), make("pre", text), make("div.actions", ...actions));

/** @type {(bug: any) => HTMLElement[]} */
function drawFiles(bug) {
  const save = link(`data:text/plain;charset=utf-8,${encodeURIComponent(bug.script)}`, "a.button", "Save the script");
  return [
    foldedText(`The script, ${bug.name}`, bug.script, copyButton("Copy the script", bug.script, bug.name), Object.assign(save, { download: bug.name })),
    foldedText("The text for a bug tracker", bug.text)];
}

/** @type {(bug: any, failures: Child) => HTMLElement} */
function drawBug(bug, failures) {
  const isPrivate = bug.script === null;
  return make("article.bug",
    make("div.heading",
      make("h3", capitalised(bug.title), " ", bug.standing ? make(`span.tag.${bug.standing}`, bug.standing) : ""),
      isPrivate ? "" : copyButton("Copy the bug report", bug.text, bug.title)),
    make("p.faint", failures, ` in ${bug.lanes.join(", ")}`),
    ...(isPrivate
      ? [make("p", "This page may be published, so it leaves out the script. Send ", make("code", `${report.folder}/${bug.name}`),
        " privately to the compiler's maintainers.")]
      : [make("p", cureOf(bug)), ...drawFiles(bug)]));
}

/** @type {(drawFailures: (bug: any) => Child) => void} What is new comes first. */
function drawBugs(drawFailures) {
  const bugs = report.bugs.toSorted((a, b) => Number(a.standing === "known") - Number(b.standing === "known"));
  if (!bugs.length) return;
  const section = addSection("findings", counted(bugs.length, "bug"),
    `${counted(bugs.length, "bug")}, from ${counted(sum(bugs, (bug) => bug.failures), "failure")}`);
  appendSome(section, bugs, 20, (bug) => drawBug(bug, drawFailures(bug)));
}
