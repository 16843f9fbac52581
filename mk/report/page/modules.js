// How much of each module ran, lane by lane.

/** @typedef {{left: number, top: number, width: number, height: number}} Box */

const MOST_TILES = 400;
/** Its width over its height, as in style.css. */
const MAP_SHAPE = 4;

/** @type {(part: number, whole: number) => string} Rounded down, so that 100% means all. */
const percent = (part, whole) => (part && part * 100 < whole ? "<1%" : `${whole ? Math.floor((part * 100) / whole) : 100}%`);

/** @type {(reach: any) => boolean} Where there is a gap, the figures are a lower bound, and a bound of 0 says nothing. */
const isKnown = (reach) => !reach.gap || reach.blocks_reached > 0;
/** @type {(reach: any, module: any) => string} */
const shareOf = (reach, module) => `${reach.gap ? "at least " : ""}${percent(reach.blocks_reached, module.blocks)}`;

/** @type {(parts: any[], box: Box) => [any, Box][]} Splits the box across its longer side, into halves of about equal size. */
function layOut(parts, box) {
  if (parts.length < 2) return parts.map((part) => [part, box]);
  const whole = sum(parts, (part) => part.size);
  let count = 1, size = parts[0].size;
  while (count < parts.length - 1 && size + parts[count].size / 2 < whole / 2) size += parts[count++].size;
  const [start, extent] = box.width * MAP_SHAPE > box.height ? ["left", "width"] : ["top", "height"];
  const first = (box[extent] * size) / whole;
  return [...layOut(parts.slice(0, count), { ...box, [extent]: first }),
    ...layOut(parts.slice(count), { ...box, [start]: box[start] + first, [extent]: box[extent] - first })];
}

/** @type {(part: any) => string} */
const describeFunction = (part) => `${part.name}: ${counted(part.size, "byte")}, ${grouped(part.reached)} of ${counted(part.blocks, "block")} reached`;

/** @type {(functions: any[]) => any[]} Functions too small to see share a tile: one for those reached, and one for the rest. */
function tilesOf(functions) {
  const small = functions.slice(MOST_TILES);
  const joined = [small.filter((each) => each.reached), small.filter((each) => !each.reached)].filter((some) => some.length);
  return [...functions.slice(0, MOST_TILES), ...joined.map((some) => ({
    name: counted(some.length, "small function"),
    ...Object.fromEntries(["size", "blocks", "reached"].map((key) => [key, sum(some, (each) => each[key])])),
  }))];
}

/** @type {(functions: any[]) => HTMLElement} The largest come first. */
function drawFunctionMap(functions) {
  const map = Object.assign(make("div.functions"), { role: "img", ariaLabel: "The module's functions, by size and reach" });
  for (const [part, box] of layOut(tilesOf(functions), { left: 0, top: 0, width: 100, height: 100 })) {
    const reach = !part.reached ? "none" : part.reached * 2 < part.blocks ? "some" : part.reached < part.blocks ? "most" : "all";
    const tile = map.appendChild(make(`div.reach-${reach}`, box.width > 7 && box.height > 6 ? part.name : ""));
    tile.title = describeFunction(part);
    for (const [side, share] of Object.entries(box)) tile.style[side] = `${share}%`;
  }
  return map;
}

/** @type {(module: any, lane: any) => Child[]} */
function drawReachIn(module, lane) {
  const reach = module.lanes[lane.place], { reached, idle_exports: idle, gap } = reach;
  const functions = module.functions.map((each, place) => ({ ...each, reached: reached[place] })).sort((a, b) => b.size - a.size);
  const unreached = functions.filter((each) => !each.reached);
  const list = (heading, items, draw) => (items.length ? make("div", make("h4", `${heading} (${grouped(items.length)})`), appendSome(make("div"), items, 5, draw)) : "");
  const shades = { none: "not reached", some: "under half of its blocks", most: "half or more", all: "all of them" };
  const idleList = list("Exports that never ran", idle, ({ name, why }) => make("p", make("span.text", name), make("span.faint", ` ${why}`)));
  if (!isKnown(reach)) return [make("p", `What the calls reached is not known, since ${gap}.`), idleList];
  return [
    gap ? make("p", `More may have run than is shown, since ${gap}.`) : "",
    drawFunctionMap(functions),
    make("p.faint", "Each tile is a function, by the size of its code. ", ...Object.entries(shades).map(([shade, words]) => make(`span.chip.reach-${shade}`, words))),
    make("div.columns", idleList,
      list("Functions not reached, largest first", unreached, ({ name, size }) => make("p", make("span.text", name), make("span.faint", ` ${counted(size, "byte")}`))))];
}

/** @type {(module: any, lane: any, isOpen: boolean) => HTMLElement} A lane is drawn when it is opened, since a module may have thousands of functions. */
function drawLaneOf(module, lane, isOpen) {
  const reach = module.lanes[lane.place], meter = make("span.meter", make("i.pass"));
  meter.firstChild.style.width = `${(reach.blocks_reached * 100) / (module.blocks || 1)}%`;
  const details = make("details.reach", make("summary", make("b", lane.name), meter, make("span", sentences(
    `ran ${grouped(reach.calls_run)} of ${counted(module.calls, "call")}${isKnown(reach) ? "," : ""}`,
    isKnown(reach) && `and reached ${shareOf(reach, module)} of the blocks, in ${grouped(reach.functions_reached)} of ${counted(module.functions.length, "function")}`))));
  details.ontoggle = () => {
    details.ontoggle = null;
    details.append(...drawReachIn(module, lane));
  };
  if (isOpen) Object.assign(details, { open: true }).ontoggle();
  return details;
}

/** @type {(script: any) => HTMLElement} */
function drawScriptOf(script) {
  return make("p.faint", rowsLink({ script: script.identity }, "a", `The directives of ${script.path}`),
    ...(script.program?.script ? [" are lines of ", fileLink(`programs/${script.program.script}`)] : []), ".",
    ...script.notes.map((note) => make("div", `${capitalised(note)}.`)));
}

/** @type {(module: any) => HTMLElement} The lane that reached least is open. It comes last, so that the others stay in view. */
function drawModule(module) {
  const calls = { "made-up": "wastgate made up its calls", own: "Its calls are your own", recorded: "Its calls were recorded" }[module.kind];
  const byReach = lanes.toSorted((a, b) => module.lanes[b.place].blocks_reached - module.lanes[a.place].blocks_reached);
  return make("article.module", make("h3", module.path),
    make("p.faint", `It has ${counted(module.functions.length, "function")} with ${counted(module.blocks, "block")}. ${calls}.`),
    ...byReach.map((lane) => drawLaneOf(module, lane, lane === byReach.at(-1))),
    appendSome(make("div"), report.scripts.filter((script) => module.scripts.includes(script.path)), 3, drawScriptOf));
}

/** @type {() => string} A sentence for the banner, on the module and the lane with the least reach. */
function leastReach() {
  const all = report.modules.flatMap((module) => lanes.map((lane) => ({ module, lane, reach: module.lanes[lane.place] })));
  const share = ({ module, reach }) => reach.blocks_reached / module.blocks;
  const [least] = all.filter(({ module, reach }) => module.blocks && isKnown(reach)).sort((a, b) => share(a) - share(b));
  if (!least) return "";
  const figure = `${shareOf(least.reach, least.module)} of ${least.module.path}`;
  const isAllAlike = report.modules.length === 1 && all.every((each) => share(each) === share(least));
  return isAllAlike ? `The calls reached ${figure}.` : `The lowest reach is ${figure}, in ${least.lane.name}.`;
}

function drawModules() {
  if (!report.modules.length) return;
  const heading = `How much of ${report.modules.length === 1 ? "the module" : "each module"} was checked`;
  appendSome(addSection("modules", "Reach", heading), report.modules, 5, drawModule);
}
