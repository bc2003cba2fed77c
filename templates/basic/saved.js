// What the reader has chosen and played, and how the browser keeps it.
//
// A contest is a single game, a series or today's game: its setup, and a seed and the moves for each of its
// games. Nothing else is kept, since the rules can play those again.

const OPENING = FACTS.opening;
const LEAGUE = JSON.parse(document.getElementById("league").textContent);
const PAGES = [...OPENING.pages, ...LEAGUE]; // a setup names a team by its place here
const WINS_NEEDED = 4; // of seven
const NEAREST_TEAMS = 5; // in rating, among whom today's opponent is drawn
const STACKS = location.hash.includes("deck=") ? location.hash.slice(1) : "";
const SAVED_AS = `kitgen-basic ${FACTS.key} ${STACKS}`;

// ---- Keeping

let saved = {
  changes: 0,
  setup: {
    mine: OPENING.side,
    other: 1 - OPENING.side,
    name: OPENING.reader,
    short: true,
    court: openingCourt(),
    friend: false,
  },
  rematches: OPENING.rematches, // until the reader chooses an opponent
  contests: {}, // by kind: "single", "series" and "today"
  open: null, // the kind that is on the screen, or null for the menu
  charts: false, // whether every player's chart is shown
  day: "", // of the last change
};

function openingCourt() {
  if (OPENING.terms.handicap) return "even";
  if (OPENING.terms.neutral) return "neutral";
  return OPENING.side ? "away" : "home";
}

// Take over what another tab or an earlier visit has saved, if it is later. Says whether it was.
function catchUp() {
  try {
    const found = JSON.parse(localStorage.getItem(SAVED_AS));
    if (!(found?.changes > saved.changes)) return false;
    saved = found;
    return true;
  } catch {
    return false; // some browsers keep nothing for a local file, and the game plays on without
  }
}

function save() {
  saved.changes += 1;
  saved.day = today();
  try {
    localStorage.setItem(SAVED_AS, JSON.stringify(saved));
  } catch {} // as above
}

// ---- Contests

const newGame = (seed = String(Math.random())) => ({ seed, moves: [] });

function newContest(kind) {
  if (kind === "today") return todaysGame();
  return { kind, setup: { ...saved.setup }, games: [newGame()] };
}

// By the reader's own calendar, as 2026-03-14.
function today() {
  const now = new Date();
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => String(part).padStart(2, "0")).join("-");
}

function nearestFirst(teams, mine) {
  const gap = (team) => Math.abs(PAGES[team].rating - PAGES[mine].rating);
  return teams.sort((a, b) => gap(a) - gap(b));
}

// Every reader of an edition, which is a title, a giver and a league, gets these teams and cards. So that they
// stay the same, nobody joins the team.
function todaysGame() {
  const everyone = PAGES.map((_, at) => at);
  const teams = LEAGUE.length > 1 ? everyone.slice(OPENING.pages.length) : everyone.slice(0, OPENING.pages.length);
  const seed = [today(), FACTS.title, OPENING.giver, ...teams.map((team) => PAGES[team].title)].join();
  const random = randomFrom(seed);
  const [mine] = teams.splice(random(teams.length), 1);
  const nearest = OPENING.terms.kids ? teams : nearestFirst(teams, mine).slice(0, NEAREST_TEAMS);
  const setup = { mine, other: nearest[random(nearest.length)], name: "", short: true, court: "home", friend: false };
  return { kind: "today", date: today(), setup, games: [newGame(seed)] };
}

// The page on which the reader has a row. Its numbers are those of a printed gift.
function joined(page, name) {
  if (!name || !page.withGuest) return page;
  const { boxes, chart, rebounds } = page.withGuest;
  const players = [...page.players, { name, sign: "★", chart, featured: true }];
  return { ...page, rebounds, players: players.map((player, row) => ({ ...player, boxes: boxes[row] })) };
}

// An address that ends in #deck=QS,AD&away-deck=7H stacks the decks. A lone deck is shared.
function stackedDecks() {
  const codes = WHOLE_DECK.map((card) => FACTS.ranks[card % SUIT_SIZE] + FACTS.suitLetters[suitOf(card)]);
  const [home, away] = ["deck", "away-deck"].map((name) => {
    const typed = new URLSearchParams(STACKS).get(name);
    if (!typed) return null;
    const cards = typed.toUpperCase().split(/[\s,]+/).map((code) => codes.indexOf(code));
    return new StackedDeck(cards.filter((card) => card >= 0));
  });
  return [home, away ?? home];
}

// Play one of a contest's games as far as it has gone. Home court changes after each game of a series.
// The game also knows the reader's side, and the sides that people coach.
function replay(contest, number = contest.games.length - 1) {
  const { mine, other, name, short, court, friend } = contest.setup;
  const { seed, moves } = contest.games[number];
  const mySide = (number + (court === "away" ? 1 : 0)) % 2;
  const pages = SIDES.map((side) => (side === mySide ? joined(PAGES[mine], name) : PAGES[other]));
  const terms = { short, neutral: court === "neutral", handicap: court === "even", kids: OPENING.terms.kids };
  const stacked = contest.kind === "today" ? [] : stackedDecks();
  const game = new Game(pages, terms, SIDES.map((side) => stacked[side] ?? new ShuffledDeck(`${seed} ${side}`)));
  for (const move of moves) game.play(move);
  return Object.assign(game, { mySide, people: friend ? SIDES : [mySide] });
}

function finishedGames(contest) {
  return contest.games.map((_, number) => replay(contest, number)).filter((game) => game.winner !== null);
}

// The reader's wins, and then the other team's.
function wins(contest) {
  const games = finishedGames(contest);
  const won = games.filter((game) => game.winner === game.mySide).length;
  return [won, games.length - won];
}

function isDecided(contest) {
  return contest.kind === "series" ? wins(contest).includes(WINS_NEEDED) : replay(contest).stopped;
}

// The contest of this kind that the reader can go back to. Today's game is played once, and stays all day.
function resumable(kind) {
  const contest = saved.contests[kind];
  if (!contest) return null;
  return (kind === "today" ? contest.date === today() : !isDecided(contest)) ? contest : null;
}
