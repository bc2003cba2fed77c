// What each button does, and the moves that the page makes by itself.

const MOVE_MS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 700; // to watch one card
const READ_MS = 3 * MOVE_MS; // to read a line
const OFFER_MS = 4000; // for a circle, when the reader has no pick to go on with
const MOVES_WORTH_KEEPING = 20; // a game of fewer gives way to a new one with no question
const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_PIXELS = 30;

let timer = 0;
let lastTap = { time: -Infinity, x: 0, y: 0 };

const openContest = () => saved.contests[saved.open];

function move(contest, game, made) {
  contest.games.at(-1).moves.push(made);
  game.play(made);
}

function begin(contest) {
  saved.contests[contest.kind] = contest;
  saved.open = contest.kind;
}

// These change what is saved. Each is handed its button's value, and the open contest with its game.
const ACTIONS = {
  start(kind) {
    const played = sum(resumable(kind)?.games.map(({ moves }) => moves.length) ?? []);
    const question = `Give up the ${kind === "series" ? "series" : "game"} that you have begun?`;
    if (played < MOVES_WORTH_KEEPING || confirm(question)) begin(newContest(kind));
  },
  resume: (kind) => (saved.open = kind),
  leave: () => (saved.open = null),
  again: (_, contest) => begin({ ...contest, games: [newGame()] }),
  nextGame: (_, contest) => contest.games.push(newGame()),
  charts: () => (saved.charts = !saved.charts),
  answer: (made, contest, game) => move(contest, game, made),

  // To pick a player is also to pass up a circle on offer, or to hurry the solitaire coach. If the other team
  // is still to shoot, or its shot may be blocked, the pick waits.
  pick(row, contest, game) {
    const side = benchSide(game);
    contest.picked = { side, row: Number(row) };
    if (offerToPerson(game)) move(contest, game, LET_STAND);
    else while (!game.stopped && !isPerson(game, game.sideToMove)) move(contest, game, game.solitaireMove());
    if (game.stopped || game.turn || game.ball !== side) return;
    move(contest, game, contest.picked.row);
    contest.picked = null;
  },

  handOver(period, contest, game) {
    contest.picked = null;
    while (!game.stopped && game.period < Number(period)) move(contest, game, game.solitaireMove());
  },

  choose(value) {
    const [{ setup }, team] = [saved, Number(value)];
    if (byId("picker").dataset.whose === "other") {
      setup.other = team;
      saved.rematches = false;
    } else if (team !== setup.mine) {
      const rivals = TEAMS.map(({ at }) => at).filter((at) => at !== team);
      if (saved.rematches) [setup.other] = nearestFirst(rivals, team);
      else if (setup.other === team) setup.other = setup.mine; // they change places
      setup.mine = team;
    }
    byId("picker").close();
  },
};

// These change nothing that is saved.
const ERRANDS = {
  listTeams(whose) {
    byId("search").value = "";
    byId("search").autofocus = TEAMS.length > LONG_LIST || matchMedia("(pointer: fine)").matches;
    showTeams(whose);
    byId("picker").showModal();
  },
  closeList: () => byId("picker").close(),

  async share(_, pressed) {
    const shown = byId("ending").querySelector("pre");
    const text = shown.textContent;
    try {
      if (navigator.share) return await navigator.share({ text });
      await navigator.clipboard.writeText(text);
      fill(pressed, "Copied. Paste it anywhere.");
    } catch {
      getSelection().selectAllChildren(shown);
      fill(pressed, "Copy the lines above");
    }
  },
};

// Make a change, save it and show it. A tab that has fallen behind shows the later game instead.
function change(action, value) {
  if (!catchUp()) {
    action(value, openContest(), saved.open && replay(openContest()));
    save();
  }
  show();
}

// The next move that needs no tap, and how long to wait for it.
function ownMove(contest, game) {
  const answer = (wait, value) => ({ wait, action: ACTIONS.answer, value });
  const pick = (wait, value) => ({ wait, action: ACTIONS.pick, value });
  if (game.stopped) return null;
  if (offerToPerson(game)) return offerRunsOut(contest, game) ? answer(OFFER_MS, LET_STAND) : null;
  if (!isPerson(game, game.sideToMove)) {
    const showsOpeningCards = game.openingCards && !contest.games.at(-1).moves.length;
    return answer(showsOpeningCards ? READ_MS : MOVE_MS, game.solitaireMove());
  }
  if (contest.picked) return pick(MOVE_MS, contest.picked.row);
  const rows = rowsToPick(game);
  return rows.length === 1 || boxesFillThemselves(game) ? pick(READ_MS, rows[0]) : null;
}

function show() {
  clearTimeout(timer);
  const contest = openContest();
  const game = contest && replay(contest);
  const focused = document.activeElement;
  byId("menu").hidden = Boolean(contest);
  byId("game").hidden = byId("tools").hidden = !contest;
  if (contest) showCourt(contest, game);
  else showMenu();
  showNewScene(contest, game);
  keepFocus(focused);
  const next = contest && !document.hidden && ownMove(contest, game);
  if (next) timer = setTimeout(change, next.wait, next.action, next.value);
}

// Show what was last on the screen. Whoever left a finished game on another day comes back to the menu.
function arrive() {
  catchUp();
  if (saved.open && saved.day !== today() && isDecided(openContest())) saved.open = null;
  show();
}

// A scene is the menu, a game or its end. Each begins at the top, with what matters in it unfolded.
function showNewScene(contest, game) {
  let scene = "menu";
  if (contest) scene = game.stopped ? "end" : "game";
  if (document.body.dataset.scene === scene) return;
  document.body.dataset.scene = scene;
  byId("rules").open = false;
  byId("series").open = scene === "end";
  byId("box").open = scene === "end" && contest.kind !== "series";
  if (byId("letter")) byId("letter").open = !Object.keys(saved.contests).length;
  if (scene === "end") {
    // So that neither a late second tap nor one more Enter starts another game.
    lastTap.time = performance.now();
    byId("status").focus({ preventScroll: true });
  }
  scrollTo(0, 0);
}

// Buttons are made anew for each move, so a keyboard needs the same one again, or the first that makes sense.
function keepFocus(before) {
  if (document.body.dataset.scene === "end" && document.activeElement === byId("status")) return;
  if (before.isConnected && before.offsetParent && before !== byId("status")) return;
  const buttons = [...document.querySelectorAll("#players button, #answers button, #ending button, #tools button, #play")];
  const usable = buttons.filter((each) => !each.disabled && each.offsetParent);
  const same = usable.find(({ dataset }) => dataset.action === before.dataset.action && dataset.value === before.dataset.value);
  const next = same ?? usable.find((each) => !each.closest("#tools")) ?? byId("status");
  if (saved.open || before !== document.body) next.focus({ preventScroll: true });
}

// A keyboard's click has no detail.
function isSecondTap({ detail, clientX: x, clientY: y }) {
  if (!detail) return false;
  const time = performance.now();
  if (time - lastTap.time < DOUBLE_TAP_MS && Math.hypot(x - lastTap.x, y - lastTap.y) < DOUBLE_TAP_PIXELS) return true;
  lastTap = { time, x, y };
  return false;
}

document.addEventListener("click", (event) => {
  const pressed = event.target.closest("[data-action]");
  if (!pressed || isSecondTap(event)) return;
  const { action, value } = pressed.dataset;
  if (action in ERRANDS) ERRANDS[action](value, pressed);
  else change(ACTIONS[action], value);
});
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
byId("choices").addEventListener("input", () => change(readChoices));
byId("choices").addEventListener("submit", (event) => event.preventDefault());
byId("search").addEventListener("input", () => showTeams(byId("picker").dataset.whose));
byId("search").addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  byId("teams").querySelector("button")?.click();
});
addEventListener("storage", () => catchUp() && show());
addEventListener("hashchange", () => location.reload());
document.addEventListener("visibilitychange", arrive);

document.documentElement.style.setProperty("--accent", FACTS.accent);
document.documentElement.style.setProperty("--offer-time", `${OFFER_MS}ms`);
arrive();
