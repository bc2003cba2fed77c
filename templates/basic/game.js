"use strict";
// The basic game: first its rules, which are those of kitgen/sim/engine/basic_rules.py, then the screen.

const byId = (id) => document.getElementById(id);
const PAGES = JSON.parse(byId("numbers").textContent);
const SIDES = [0, 1];
const SAVED = `kitgen-basic-${PAGES.key}${location.hash}`;
const PAUSE_MS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 750;
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

let game = null; // plain data, so that it can be saved whole
let timer = 0;

// ---- The rules

// An address that ends in #deck=QS,AD&away-deck=7H stacks the decks. A lone deck is shared.
function stackedDeck(name) {
  const typed = new URLSearchParams(location.hash.slice(1)).get(name);
  const numbered = (code) => PAGES.cards.findIndex((card) => card.code === code);
  return typed && typed.toUpperCase().split(/[\s,]+/).map(numbered).filter((card) => card >= 0);
}

function startGame(people) {
  const stacks = [stackedDeck("deck"), stackedDeck("away-deck")];
  game = {
    people, // the sides that a person coaches
    decks: stacks.map((cards) => ({ cards: cards || [], stacked: Boolean(cards) })),
    sharedDeck: Boolean(stacks[0] && !stacks[1]),
    sides: PAGES.teams.map(({ start, blocks, rebounds }) => ({ score: start, blocks, rebounds })),
    period: PAGES.firstQuarter,
    ball: 0,
    turns: [],
    turn: null, // the one in hand
    over: false,
    outOfCards: false,
  };
  beginPeriod();
}

const inCrunchTime = () => game.period >= PAGES.quarters;
const leader = () => (game.sides[1].score > game.sides[0].score ? 1 : 0);
const roundStarter = () => (inCrunchTime() && PAGES.rallyBehind ? leader() : Math.min(game.period, PAGES.quarters - 1) % 2);
const turnsOf = (side) => game.turns.filter((turn) => turn.side === side && turn.period === game.period);
const boxes = (side, row) => (inCrunchTime() ? 1 : PAGES.teams[side].players[row].boxes[game.period]);
const filled = (side, row) => turnsOf(side).filter((turn) => turn.row === row);
const hasEmptyBox = (side, row) => filled(side, row).length < boxes(side, row);
const resultOf = (turn) => turn.flips[turn.flips.length - 1].result;
const pointsOf = (turn) => PAGES.results[resultOf(turn)].points;

function turnsLeft(side) {
  const all = inCrunchTime() ? PAGES.crunchTurns : sum(PAGES.teams[side].players.map((_, row) => boxes(side, row)));
  return all - turnsOf(side).length;
}

function beginPeriod() {
  for (const deck of game.decks) if (!deck.stacked) deck.cards = [];
  game.ball = roundStarter();
}

function draw() {
  const deck = game.decks[game.sharedDeck ? 0 : game.ball];
  if (deck.stacked) return deck.cards.shift();
  if (!deck.cards.length) deck.cards = PAGES.cards.map((_, card) => card);
  return deck.cards.splice(Math.floor(Math.random() * deck.cards.length), 1)[0];
}

function isRallying() {
  const behind = game.sides[1 - game.ball].score - game.sides[game.ball].score;
  const range = PAGES.rallyBehind;
  return Boolean(range) && inCrunchTime() && range[0] <= behind && behind <= range[1];
}

function shoot(row) {
  game.turn = { side: game.ball, period: game.period, row, flips: [] };
  flip();
}

function flip() {
  const { turn } = game;
  const card = draw();
  if (card === undefined) {
    Object.assign(game, { outOfCards: true, turn: null });
    return;
  }
  const readAs = isRallying() && card in PAGES.rallyCards ? PAGES.rallyCards[card] : card;
  turn.flips.push({ card, readAs, result: PAGES.teams[turn.side].players[turn.row].ladder[readAs] });
  if (!circleOnOffer()) writeIn();
}

function circleOnOffer() {
  const result = resultOf(game.turn);
  const offer =
    result === PAGES.blocked ? { side: 1 - game.ball, kind: "blocks" }
    : result === PAGES.rebounded ? { side: game.ball, kind: "rebounds" }
    : null;
  return offer && game.sides[offer.side][offer.kind] > 0 ? offer : null;
}

function spendCircle() {
  const { side, kind } = circleOnOffer();
  game.sides[side][kind] -= 1;
  flip();
}

function writeIn() {
  game.sides[game.ball].score += pointsOf(game.turn);
  game.turns.push({ ...game.turn, score: game.sides.map((side) => side.score) });
  game.turn = null;
  const [own, other] = [turnsLeft(game.ball), turnsLeft(1 - game.ball)];
  if (!own && !other) endPeriod();
  else if (inCrunchTime() && own === other) game.ball = roundStarter();
  else if (other) game.ball = 1 - game.ball;
}

function endPeriod() {
  game.over = inCrunchTime() && game.sides[0].score !== game.sides[1].score;
  if (game.over) return;
  game.period += 1;
  beginPeriod();
}

function solitaireRow() {
  const team = PAGES.teams[game.ball];
  const last = turnsOf(game.ball).pop();
  const roundThePage = team.players.map((_, at) => (at + (last ? last.row + 1 : 0)) % team.players.length);
  return (inCrunchTime() ? team.crunch : roundThePage).find((row) => hasEmptyBox(game.ball, row));
}

// ---- The screen. Names reach it only as text nodes.

function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  made.className = classes;
  made.append(...children);
  return made;
}

function inColors(made, side) {
  made.style.setProperty("--team", PAGES.teams[side].color);
  return made;
}

function painted(made, result, share) {
  const { ground, ink } = PAGES.results[result];
  Object.assign(made.style, { background: ground, color: ink, flexGrow: share });
  return made;
}

function button(classes, move, ...children) {
  const made = element("button", classes, ...children);
  made.addEventListener("click", () => play(move));
  return made;
}

const asText = (words) => words.replace(/[♠♦♥♣]/g, "$&\ufe0e"); // and not as emoji
const redIf = (words) => (/[♦♥]/.test(words) ? "red" : "");
const counted = (count, what) => `${count} ${what}${count === 1 ? "" : "s"}`;
const playerOf = (turn) => PAGES.teams[turn.side].players[turn.row];
const stopped = () => game.over || game.outOfCards;
const sideToMove = () => (game.turn ? circleOnOffer().side : game.ball);

function periodName(period) {
  if (period < PAGES.quarters) return PAGES.kids ? "Play!" : `Q${period + 1}`;
  return period === PAGES.quarters ? PAGES.crunchName : "Overtime";
}

function flipsInWords(turn) {
  const said = turn.flips.map(({ card, result }, at) => {
    const cancelled = at === turn.flips.length - 1 ? "" : result === PAGES.blocked ? ", blocked" : ", rebound";
    return `${PAGES.cards[card].label} ${PAGES.results[result].label}${cancelled}`;
  });
  return asText(said.join("; "));
}

function scoreboard() {
  const [home, away] = SIDES.map((side) => {
    const { score, blocks, rebounds } = game.sides[side];
    const circles = element("small", "", `${counted(rebounds, "Rebound")} · ${counted(blocks, "Block")}`);
    const name = element("div", "team", PAGES.teams[side].title);
    return inColors(element("div", "", name, element("div", "score", score), circles), side);
  });
  const left = element("small", "", `${Math.max(...SIDES.map(turnsLeft))} to go`);
  const clock = game.over ? ["Final"] : [periodName(game.period), left];
  return [home, element("div", inCrunchTime() ? "clock crunch" : "clock", ...clock), away];
}

function chart(player, card) {
  const lines = player.suits.map(({ suit, runs }) => {
    const cells = runs.map(({ result, ranks, cards }) => {
      const words = [`${ranks}:`, element("b", "", PAGES.results[result].label)];
      return painted(element("span", cards.includes(card) ? "run hit" : "run", ...words), result, cards.length);
    });
    return element("div", "suit", element("span", redIf(suit), asText(suit)), ...cells);
  });
  return element("div", card === undefined ? "" : "landed", ...lines);
}

// A team's latest card, and where it landed on the shooter's chart.
function lane(side, flipped) {
  const turns = [...game.turns, game.turn].filter(Boolean);
  const turn = turns.filter((each) => each.side === side).pop();
  const player = turn ? playerOf(turn) : PAGES.teams[side].players[0];
  const { card, readAs } = turn ? turn.flips[turn.flips.length - 1] : {};
  const label = turn ? PAGES.cards[card].label : "";
  const face = [label.slice(0, -1), asText(label.slice(-1))].map((part) => element("div", "", part));
  const earlier = turn && turn.flips.length > 1 && turn.flips[turn.flips.length - 2].result;
  const note = card !== readAs ? PAGES.rally : earlier ? `after a ${earlier === PAGES.blocked ? "Block" : "Rebound"}` : "";
  const heading = element("h2", "", element("span", "", player.name), element("small", "", note));
  const classes = flipped && turn === turns[turns.length - 1] ? "lane fresh" : "lane";
  const shown = element("div", turn ? `card ${redIf(label)}` : "card back", ...face);
  return inColors(element("div", classes, shown, element("div", "", heading, chart(player, readAs))), side);
}

function playerButton(side, row) {
  const player = PAGES.teams[side].players[row];
  const face = player.photo
    ? Object.assign(element("img", "face"), { src: player.photo, alt: "" })
    : element("span", "face", player.sign);
  const odds = player.counts.map((count, result) => painted(element("i", ""), result, count));
  const done = filled(side, row);
  const marks = Array.from({ length: boxes(side, row) }, (_, at) =>
    done[at] ? painted(element("i", "", pointsOf(done[at])), resultOf(done[at]), 0) : element("i", ""),
  );
  const about = [element("b", "", player.name), element("span", "odds", ...odds), element("span", "boxes", ...marks)];
  const made = button(player.featured ? "player featured" : "player", () => shoot(row), face, element("span", "", ...about));
  made.disabled = Boolean(game.turn) || game.ball !== side || !hasEmptyBox(side, row);
  made.setAttribute("aria-label", `${player.name}, ${counted(marks.length - done.length, "turn")} left`);
  return inColors(made, side);
}

function status() {
  if (game.outOfCards) return "The stacked cards have run out.";
  if (game.over) return `${PAGES.teams[leader()].title} win!`;
  const side = sideToMove();
  const name = PAGES.teams[side].title;
  if (game.turn) {
    const what = `${playerOf(game.turn).name}: ${PAGES.results[resultOf(game.turn)].label}.`;
    const circle = side === game.ball ? "Rebound" : "Block";
    const asked = game.people.length > 1 ? `${name}, spend` : "Spend";
    return game.people.includes(side) ? `${what} ${asked} a ${circle}?` : `${what} ${circle} by ${name}!`;
  }
  if (!game.people.includes(side)) return `${name}: their ball.`;
  const behind = game.sides[1 - side].score - game.sides[side].score;
  const standing = behind > 0 ? `Down ${behind}` : behind ? `Up ${-behind}` : "Level";
  const shots = `${standing}, ${counted(turnsLeft(side), "shot")} left${isRallying() ? `: ${PAGES.rally}` : ""}.`;
  return inCrunchTime() ? `${shots} Who shoots for ${name}?` : `${name}: pick a player.`;
}

function actions() {
  if (stopped()) return [button("spend", () => startGame(game.people), "Play again")];
  if (!game.turn || !game.people.includes(sideToMove())) return [];
  const circle = sideToMove() === game.ball ? "Rebound" : "Block";
  return [button("", writeIn, "No"), button("spend", spendCircle, circle)];
}

function boxScore(side) {
  const team = PAGES.teams[side];
  const periods = Array.from({ length: game.period + 1 }, (_, period) => period).slice(PAGES.firstQuarter);
  const line = (name, cells) => element("tr", "", element("th", "", name), ...cells.map((cell) => element("td", "", cell)));
  const scored = (name, turns, start = 0) => {
    const points = periods.map((period) => sum(turns.filter((turn) => turn.period === period).map(pointsOf)));
    return line(name, [...points, start + sum(points)]);
  };
  const own = game.turns.filter((turn) => turn.side === side);
  const headings = periods.map((period) => (period < PAGES.quarters ? `Q${period + 1}` : period > PAGES.quarters ? "OT" : PAGES.kids ? "★" : "Crunch"));
  const rows = team.players.map((player, row) => scored(player.name, own.filter((turn) => turn.row === row)));
  const total = scored(team.start ? `Total, from ${team.start}` : "Total", own, team.start);
  const head = element("thead", "", line(team.title, [...headings, "PTS"]));
  return inColors(element("table", "", head, element("tbody", "", ...rows, total)), side);
}

function show(flipped) {
  byId("welcome").hidden = Boolean(game);
  byId("game").hidden = byId("quit").hidden = !game;
  if (!game) return;
  const coached = game.people.length > 1 ? game.ball : game.people[0];
  const told = (turn) => element("li", "", `${turn.score.join("–")} ${playerOf(turn).name}: ${flipsInWords(turn)}`);
  byId("scoreboard").replaceChildren(...scoreboard());
  byId("lanes").replaceChildren(...SIDES.map((side) => lane(side, flipped)));
  byId("status").textContent = status();
  byId("actions").replaceChildren(...actions());
  byId("players").replaceChildren(...(stopped() ? [] : PAGES.teams[coached].players.map((_, row) => playerButton(coached, row))));
  byId("box-score").replaceChildren(...SIDES.map(boxScore));
  byId("log").replaceChildren(...game.turns.map(told).reverse());
  byId("box").open ||= game.over;
  // The button that had the focus is gone, so a keyboard needs another.
  if (document.activeElement === document.body) byId("game").querySelector("button:enabled")?.focus({ preventScroll: true });
}

// Make a move, save the game, show it, and let the solitaire coach answer.
function play(move) {
  const cardsSeen = () => (game ? sum([...game.turns, game.turn].map((turn) => (turn ? turn.flips.length : 0))) : 0);
  const before = cardsSeen();
  clearTimeout(timer);
  move();
  try {
    localStorage.setItem(SAVED, JSON.stringify(game));
  } catch {} // some browsers keep nothing for a local file, and the game plays on without
  show(cardsSeen() > before);
  if (game && !stopped() && !game.people.includes(sideToMove())) {
    timer = setTimeout(play, PAUSE_MS, game.turn ? spendCircle : () => shoot(solitaireRow()));
  }
}

document.documentElement.style.setProperty("--accent", PAGES.accent);
for (const [id, people] of [["coach-0", [0]], ["coach-1", [1]], ["coach-both", SIDES]]) {
  inColors(byId(id), people[0]).addEventListener("click", (event) => {
    event.currentTarget.blur();
    byId("rules").open = byId("box").open = false;
    play(() => startGame(people));
  });
}
byId("quit").addEventListener("click", () => {
  if (stopped() || confirm("Give up this game?")) play(() => (game = null));
});
play(() => {
  try {
    game = JSON.parse(localStorage.getItem(SAVED));
  } catch {} // as above
  byId("rules").open = !game;
});
