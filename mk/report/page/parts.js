// What both pages are built from. All text goes in as text nodes, so nothing in a report can become markup.

/** @type {any} As page.jq or hunt.jq shapes it. */
const report = JSON.parse(document.getElementById("data").textContent);

/** @typedef {Node | string} Child */

/** @type {(selector: string) => any} */
const one = (selector) => document.querySelector(selector);
/** @type {(count: number) => string} */
const grouped = (count) => count.toLocaleString("en");
/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
/** @type {<T>(items: T[], amount: (item: T) => number) => number} */
const sum = (items, amount) => items.reduce((total, item) => total + amount(item), 0);
/** @type {(text: string) => string} A first word that is a name, such as i32.add, keeps its case. */
const capitalised = (text) => text.replace(/^[a-z](?=[a-z]*(?:[ ,:]|$))/, (letter) => letter.toUpperCase());
/** @type {(...parts: any[]) => string} Joins those that are not empty or false. */
const sentences = (...parts) => parts.filter(Boolean).join(" ");

/** @type {(selector: string, ...children: Child[]) => any} As in "td.number". */
function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...children);
  return element;
}

/** @type {(href: string, selector: string, ...children: Child[]) => any} */
const link = (href, selector, ...children) => Object.assign(make(selector, ...children), { href });
/** @type {(path: string, text?: string) => HTMLElement} To a file beside the page. */
const fileLink = (path, text = path) => link(`./${path.split("/").map(encodeURIComponent).join("/")}`, "a.text", text);

/** @type {(text: string) => Promise<boolean>} A page that is served without HTTPS has no `navigator.clipboard`. */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    document.oncopy = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    const isCopied = document.execCommand("copy");
    document.oncopy = null;
    return isCopied;
  }
}

/** @type {(label: string, text: string, description: string) => HTMLElement} */
function copyButton(label, text, description) {
  const button = Object.assign(make("button.copy", label), { type: "button", ariaLabel: `${label}: ${description}`, ariaLive: "polite" });
  button.onclick = async () => {
    button.textContent = (await copy(text)) ? "Copied" : "The browser refused to copy";
    setTimeout(() => (button.textContent = label), 2000);
  };
  return button;
}

/** @type {(goal: string) => HTMLElement} */
function command(goal) {
  const text = `${report.commands.program} ${goal}${report.commands.out}`;
  return make("div.command", make("code", text), copyButton("Copy", text, text));
}

/** @type {(purpose: string, goal: string) => HTMLElement} */
const step = (purpose, goal) => make("div.step", make("div", purpose), command(goal));

const MORE_AT_ONCE = 500;
/** @type {(left: number) => string} */
const moreLabel = (left) => (left > MORE_AT_ONCE ? `Show ${MORE_AT_ONCE} of ${grouped(left)} more` : `Show ${left} more`);

/** @type {(element: any) => void} For what is no control, so that the next Tab goes on from there. */
function moveFocusTo(element) {
  element.tabIndex = -1;
  element.focus();
}

/** @type {<T>(parent: HTMLElement, items: T[], most: number, draw: (item: T) => Node) => HTMLElement} */
function appendSome(parent, items, most, draw) {
  parent.append(...items.slice(0, most).map(draw));
  if (items.length <= most) return parent;
  const button = make("button.more", moreLabel(items.length - most));
  const colSpan = parent.firstElementChild?.childElementCount;
  const holder = parent.tagName === "TABLE"
    ? make("tr.more", Object.assign(make("td", button), { colSpan }))
    : make("div", button);
  parent.append(holder);
  button.onclick = () => {
    const shown = parent.childElementCount - 1;
    holder.remove();
    appendSome(parent, items.slice(most), MORE_AT_ONCE, draw);
    moveFocusTo(parent.children[shown]);
  };
  return parent;
}

/** @type {(id: string, label: string, heading: string, ...children: Child[]) => HTMLElement} Adds it to the page, and its label to the contents. */
function addSection(id, label, heading, ...children) {
  one("nav").append(link(`#${id}`, "a", label));
  return one("#summary").appendChild(Object.assign(make("section", make("h2", heading), ...children), { id }));
}

/** @type {(title: string, lead: string, problems: string[]) => void} */
function drawBanner(title, lead, problems) {
  document.title = `wastgate: ${title}`;
  one("#outcome").className = `exit-${report.exit}`;
  one("#outcome").append(make("h1", title), make("p", lead), appendSome(make("div"), problems, 10, (problem) => make("p.text", problem)));
}
