// Small pieces of the screen. Names reach it only as text nodes.

const SPARE_COLORS = ["#3b4048", "#9a4a00"]; // for an opponent whose own color is too like the reader's
const ALIKE = 80; // a distance between colors whose red, green and blue each run to 255

const byId = (id) => document.getElementById(id);
const counted = (count, what) => `${count} ${what}${count === 1 ? "" : "s"}`;
const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
const asText = (words) => words.replace(/[♠♦♥♣]/g, "$&\ufe0e"); // and not as emoji
const redIf = (words) => (/[♦♥]/.test(words) ? "red" : "");
const cardLabel = (card) => asText(FACTS.ranks[card % SUIT_SIZE] + FACTS.suits[suitOf(card)]);

function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  made.className = classes;
  fill(made, ...children);
  return made;
}

// Children may come in lists, and those that are null or false are left out.
function fill(parent, ...children) {
  parent.replaceChildren(...children.flat(Infinity).filter((child) => child !== null && child !== false));
}

// A name keeps its own direction, and does not turn round the numbers beside it.
const named = (name) => element("bdi", "", name);

// phrase`${named(name)} shoots.` is a list of text and elements.
const phrase = (texts, ...values) => texts.map((text, at) => [text, values[at] ?? ""]);

// A button names one of the ACTIONS in play.js, and what to hand it.
function button(classes, action, value, ...children) {
  const made = element("button", classes, ...children);
  Object.assign(made.dataset, { action, value });
  return made;
}

function inColor(made, color) {
  made.style.setProperty("--team", color);
  return made;
}

function painted(made, result) {
  const { ground, ink } = FACTS.results[result];
  Object.assign(made.style, { background: ground, color: ink });
  return made;
}

function alike(one, other) {
  const part = (color, at) => parseInt(color.slice(at, at + 2), 16);
  return Math.hypot(...[1, 3, 5].map((at) => part(one, at) - part(other, at))) < ALIKE;
}

function sideColor(game, side) {
  const [mine, own] = [game.pages[game.mySide].color, game.pages[side].color];
  return side === game.mySide ? mine : [own, ...SPARE_COLORS].find((color) => !alike(color, mine));
}

// Two sides of one name are told apart by their seasons, or else by who coaches them.
function sideName(game, side) {
  const [own, other] = [game.pages[side], game.pages[1 - side]];
  if (own.title !== other.title) return own.title;
  if (own.league !== other.league) return `${own.league} ${own.title}`;
  return `${side === game.mySide ? "Your" : "Their"} ${own.title}`;
}

// A name that both teams have is followed by its team's.
function playerName(game, { side, row }) {
  const { name } = game.pages[side].players[row];
  const shared = game.pages[1 - side].players.some((player) => player.name === name);
  return shared ? phrase`${named(name)} (${named(sideName(game, side))})` : named(name);
}

function periodName(game, period = game.period) {
  if (period < CRUNCH_TIME) return game.terms.kids ? "Play" : `Q${period + 1}`;
  return period === CRUNCH_TIME ? FACTS.crunchName : "Overtime";
}

// One suit of a chart, from the ace up, as the page prints it. `hit` is a card to mark on it.
function chartLine(chart, suit, hit) {
  const runs = [];
  for (const card of WHOLE_DECK.filter((each) => suitOf(each) === suit).reverse()) {
    const result = readChart(chart, card);
    if (runs.at(-1)?.result !== result) runs.push({ result, cards: [] });
    runs.at(-1).cards.push(card);
  }
  const cells = runs.map(({ result, cards }) => {
    const ends = new Set([cards[0], cards.at(-1)].map((card) => FACTS.ranks[card % SUIT_SIZE]));
    const ranks = cards.length === SUIT_SIZE ? "any" : [...ends].join("–");
    const meaning = element("b", "", FACTS.results[result].label);
    const cell = element("span", cards.includes(hit) ? "run hit" : "run", `${ranks}: `, meaning);
    cell.style.flexGrow = cards.length;
    return painted(cell, result);
  });
  const sign = FACTS.suits[suit];
  return element("span", suitOf(hit) === suit ? "suit landed" : "suit", element("span", redIf(sign), asText(sign)), cells);
}

function wholeChart(chart, hit) {
  return element("span", "chart", [...FACTS.suits].map((_, suit) => chartLine(chart, suit, hit)));
}

function table(color, headings, lines) {
  const line = ([first, ...others]) => element("tr", "", element("th", "", first), others.map((cell) => element("td", "", cell)));
  return inColor(element("table", "", element("thead", "", line(headings)), element("tbody", "", lines.map(line))), color);
}
