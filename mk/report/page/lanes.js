// What the parts of a check's page share: its lanes, and links to its directives.

const verdicts = ["pass", "fail", "declined", "unsupported", "skipped"];

/** The worst first. Each keeps its place in the report, by which scripts, modules and features list it. */
const lanes = report.lanes.map((lane, place) => ({ ...lane, place }))
  .sort((a, b) => b.red - a.red || b.blames.miscompile - a.blames.miscompile || b.totals.fail - a.totals.fail);

/** @type {(name: string) => number} */
const rankOfLane = (name) => lanes.findIndex((lane) => lane.name === name);

/** @type {(title: Child, cell: (lane: any) => Child) => HTMLElement} Where lanes are not columns, each cell names its own. */
function laneRow(title, cell) {
  return make("tr", make("th", title), ...lanes.map((lane) => make("td", make("span.lane", lane.name), cell(lane))));
}

/** Matches where a column for each lane would be too narrow to read. */
const crowding = matchMedia(lanes.length > 8 ? "all" : `(max-width: ${400 + 100 * lanes.length}px)`);
crowding.onchange = () => document.body.classList.toggle("crowded", crowding.matches);
crowding.onchange(null);

/** @type {() => HTMLElement} */
const laneTable = () => make("table.by-lane", make("tr.lanes", make("th"), ...lanes.map((lane) => make("th", lane.name))));

/** @type {(filters: Record<string, any>, selector: string, ...children: Child[]) => any} */
const rowsLink = (filters, selector, ...children) => link(`#${new URLSearchParams(filters)}`, selector, ...children);

/** @type {(place: {path: string, line: number}) => string} */
const placeName = ({ path, line }) => (line ? `${path}:${line}` : path);

/** @type {(place: string) => HTMLElement} */
function explainCommand(place) {
  return command(`explain AT=${/^[\w./:-]+$/.test(place) ? place : `'${place.replaceAll("'", "'\\''")}'`}`);
}
