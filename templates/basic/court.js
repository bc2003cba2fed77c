// The screen during a game. The score, the cards and the question stay at the top, and the rest scrolls.

const MOST_PICKS = 24; // in the quarter of a short game, which then takes at most 35 taps

const isPerson = (game, side) => game.people.includes(side);
const offerToPerson = (game) => (game.offer && isPerson(game, game.offer.side) ? game.offer : null);

// The side whose players are shown: the reader's, or between friends whoever picks next.
function benchSide(game) {
  if (game.people.length === 1) return game.mySide;
  if (!game.turn) return game.ball;
  const [own, other] = [game.turnsLeft(game.ball) - 1, game.turnsLeft(1 - game.ball)];
  if (game.inCrunchTime && own === other) return afterLettingStand().ball;
  return other ? 1 - game.ball : game.ball;
}

// The open game as it would be if the card on offer stood.
function afterLettingStand() {
  const game = replay(saved.contests[saved.open]);
  game.play(LET_STAND);
  return game;
}

// A player may be picked ahead of his turn, which is how a coach goes on without spending a circle.
function mayPick(game, side, row) {
  const inHand = game.turn?.side === side ? game.turn : null;
  const turns = game.turnsLeft(side) - (inHand ? 1 : 0);
  const boxes = game.emptyBoxes(side, row) - (inHand?.row === row ? 1 : 0);
  return !game.stopped && turns > 0 && boxes > 0;
}

function rowsToPick(game) {
  const side = benchSide(game);
  return [...game.pages[side].players.keys()].filter((row) => mayPick(game, side, row));
}

// Every box must be filled in the end, so a fast team's last few need no coach.
function boxesFillThemselves(game) {
  const side = benchSide(game);
  const picks = game.turnsTaken(side).length + (game.turn?.side === side ? 1 : 0);
  return game.terms.short && !game.terms.kids && !game.inCrunchTime && picks >= MOST_PICKS;
}

const hasPickToMake = (contest, game) => !contest.picked && !boxesFillThemselves(game) && rowsToPick(game).length > 0;

// An offer waits while there is a pick to go on with. Otherwise it runs out, unless one shot may decide the game.
function offerRunsOut(contest, game) {
  const offer = offerToPerson(game);
  if (!offer || hasPickToMake(contest, game)) return false;
  if (contest.picked || !game.inCrunchTime) return true;
  const after = afterLettingStand();
  return after.winner === offer.side || Math.abs(after.lead(offer.side)) > FACTS.results[0].points;
}

function scoreboard(contest, game) {
  const [home, away] = SIDES.map((side) => {
    const circles = Object.entries(game.circles[side]).map(([circle, count]) => counted(count, circle));
    const name = element("div", "team", named(sideName(game, side)));
    const parts = [name, element("div", "score", game.score[side]), element("small", "", game.stopped ? "" : circles.join(" · "))];
    return inColor(element("div", "", parts), sideColor(game, side));
  });
  const number = contest.kind === "series" && element("small", "", `Game ${contest.games.length}`);
  const left = element("small", "", `${game.turnsLeft(benchSide(game))} to go`);
  const clock = game.winner === null ? [periodName(game), left] : "Final";
  return [home, element("div", game.inCrunchTime ? "clock crunch" : "clock", number, clock), away];
}

function cardFace(card) {
  if (card === undefined) return element("div", "card back");
  const sign = FACTS.suits[suitOf(card)];
  const parts = [FACTS.ranks[card % SUIT_SIZE], asText(sign)].map((part) => element("div", "", part));
  return element("div", `card ${redIf(sign)}`, parts);
}

// What a side's lane shows until its first turn.
function openingLane(game, side) {
  const card = game.openingCards?.[side];
  const headStart = game.handicap(side) ? `a head start of ${game.handicap(side)}` : "";
  let words = headStart && `Start with ${headStart}.`;
  if (card !== undefined) words = `This card gives ${game.start[side]} after three quarters${headStart && `, with ${headStart}`}.`;
  return [cardFace(card), element("div", "", element("h2", "", named(sideName(game, side))), element("p", "", words))];
}

// A side's latest card, and where it landed on the shooter's chart.
function turnLane(game, turn) {
  const { card, readAs, result } = lastFlip(turn);
  const circle = turn.flips.at(-2)?.cancelledBy;
  const note = card === readAs ? circle && `after a ${circle}` : FACTS.rallyWords;
  const outcome = painted(element("b", "outcome", FACTS.results[result].label), result);
  const heading = element("h2", "", element("span", "", playerName(game, turn)), element("small", "", note ?? ""), outcome);
  return [cardFace(card), element("div", "", heading, wholeChart(game.pages[turn.side].players[turn.row].chart, readAs))];
}

function showLanes(game) {
  const turns = game.turn ? [...game.turns, game.turn] : game.turns;
  for (const side of SIDES) {
    const own = turns.filter((turn) => turn.side === side);
    const lane = inColor(byId("lanes").children[side], sideColor(game, side));
    const cards = `${game.decks[side].seed} ${sum(own.map((turn) => turn.flips.length))}`;
    lane.classList.toggle("fresh", lane.dataset.cards !== cards);
    lane.classList.toggle("latest", turns.at(-1)?.side === side);
    lane.dataset.cards = cards;
    fill(lane, own.length ? turnLane(game, own.at(-1)) : openingLane(game, side));
  }
}

// How often a chart scores, and in crunch time, when that may decide the choice, how often it scores three.
function odds(game, chart) {
  const cardsWorth = (least) => sum(chart.filter((_, result) => FACTS.results[result].points >= least));
  const share = (least) => `${Math.round((100 * cardsWorth(least)) / WHOLE_DECK.length)}%`;
  return game.inCrunchTime ? `${share(1)}, threes ${share(3)}` : `scores ${share(1)}`;
}

function playerButton(contest, game, side, row) {
  const player = game.pages[side].players[row];
  const face = player.photo
    ? Object.assign(element("img", "face"), { src: player.photo, alt: "" })
    : element("span", "face", player.sign);
  const filled = [...game.turnsTaken(side), game.turn].filter((turn) => turn?.side === side && turn.row === row);
  const boxes = Array.from({ length: game.boxes(side, row) }, (_, at) =>
    filled[at] ? painted(element("i", "", pointsOf(filled[at])), lastFlip(filled[at]).result) : element("i", ""),
  );
  const about = [element("b", "", named(player.name)), element("span", "boxes", boxes)];
  if (!game.terms.kids) about.push(element("small", "", odds(game, player.chart)));
  const made = button("player", "pick", row, face, element("span", "about", about), saved.charts && wholeChart(player.chart));
  made.classList.toggle("featured", Boolean(player.featured));
  made.classList.toggle("picked", contest.picked?.row === row);
  made.disabled = !mayPick(game, side, row);
  if (!saved.charts) made.setAttribute("aria-label", `${player.name}, ${counted(boxes.length - filled.length, "turn")} left`);
  return inColor(made, sideColor(game, side));
}

// Those who have a box in this period. The reader's own row comes first, where it needs no scrolling.
function bench(contest, game) {
  const side = benchSide(game);
  const { players } = game.pages[side];
  const rows = [...players.keys()].filter((row) => game.boxes(side, row));
  const ordered = [...rows.filter((row) => players[row].featured), ...rows.filter((row) => !players[row].featured)];
  return ordered.map((row) => playerButton(contest, game, side, row));
}

function offerInWords(contest, game) {
  const { side, circle } = game.offer;
  const withFriend = game.people.length > 1;
  const what = circle === "Rebound" ? "You missed" : "They hit +2";
  const who = withFriend ? named(sideName(game, side)) : what;
  const asked = phrase`${who}: ${circle === "Rebound" ? "flip again" : "force a new flip"}?`;
  if (contest.picked) return phrase`${asked} If not, ${playerName(game, contest.picked)} shoots.`;
  if (!hasPickToMake(contest, game)) return asked;
  return [asked, benchSide(game) === side ? " Or pick your next player." : " Or let the other coach pick."];
}

function pickInWords(game, side) {
  const team = game.people.length > 1 ? phrase`${named(sideName(game, side))}: ` : "";
  const lead = game.lead(side);
  let standing = "Level";
  if (lead) standing = lead > 0 ? `Up ${lead}` : `Down ${-lead}`;
  if (game.inCrunchTime) {
    const rally = game.isRallying(side) ? `, and your ${FACTS.rallyWords}` : "";
    const shots = counted(game.turnsLeft(side), "shot");
    return phrase`${team}${periodName(game)}! ${standing} with ${shots} left${rally}. Who shoots?`;
  }
  const [row, ...others] = rowsToPick(game);
  if (!others.length) return phrase`Only ${playerName(game, { side, row })} has an empty box, and shoots.`;
  if (boxesFillThemselves(game)) return phrase`The last few boxes fill themselves. ${playerName(game, { side, row })} shoots.`;
  if (game.turnsTaken(side).length) return phrase`${team}Pick a player who has an empty box.`;
  const when = game.terms.kids ? "" : `${standing} in ${periodName(game)}. `;
  return phrase`${team}${when}Tap a player to flip a card.`;
}

function status(contest, game) {
  if (game.outOfCards) return "The stacked cards have run out.";
  if (game.winner !== null) {
    const verdict = phrase`${named(sideName(game, game.winner))} win${game.lead(0) ? "" : " by their half point"}!`;
    if (contest.kind !== "series") return verdict;
    return isDecided(contest) ? seriesStanding(contest, game) : [verdict, " ", seriesStanding(contest, game)];
  }
  if (offerToPerson(game)) return offerInWords(contest, game);
  if (game.offer) return `They spend a ${game.offer.circle}, so ${game.ball === game.mySide ? "you" : "they"} flip again.`;
  if (isPerson(game, game.ball)) return pickInWords(game, game.ball);
  if (!game.turns.length && game.openingCards) return "One card each gave the score after three quarters. Now for Q4.";
  return game.turnsLeft(game.mySide) ? "Their ball." : "Their ball. They have the last turns.";
}

// "No" is there for whoever wants to see the other team's card before picking, or has nobody left to pick.
function answers(contest, game) {
  const offer = offerToPerson(game);
  if (!offer) return [];
  const spend = button(offerRunsOut(contest, game) ? "main running-out" : "main", "answer", SPEND, offer.circle);
  const pickingIsEnough = hasPickToMake(contest, game) && !game.inCrunchTime;
  return [!pickingIsEnough && button("", "answer", LET_STAND, "No"), spend];
}

function topScorer(game, side) {
  const { players } = game.pages[side];
  const points = players.map((_, row) => pointsWhere(game, { side, row }));
  const most = Math.max(...points);
  const names = players.filter((_, row) => points[row] === most).map(({ name }, at) => [at ? " and " : "", named(name)]);
  return element("p", "", phrase`${names} led ${named(sideName(game, side))} with ${most}.`);
}

function ending(contest, game) {
  const best = game.terms.kids ? [] : game.people.map((side) => topScorer(game, side));
  if (contest.kind === "today") {
    const text = element("pre", "", resultToShare(contest, game));
    return [best, text, button("main", "share", "", "Share this result"), element("p", "note", "There is a new game tomorrow.")];
  }
  if (contest.kind === "single") return [best, button("main", "again", "", "Play again")];
  if (isDecided(contest)) return [best, button("main", "leave", "", "Back to the menu")];
  return [best, button("main", "nextGame", "", `Play game ${contest.games.length + 1}`)];
}

function tools(game) {
  const menu = button("", "leave", "", "Menu");
  if (game.stopped) return menu;
  const charts = button("", "charts", "", saved.charts ? "Hide charts" : "Show charts");
  if (game.inCrunchTime) return [menu, charts];
  const handOver = (period, words) => button("", "handOver", period, element("small", "", "Auto-play"), words);
  const quarter = game.period < LAST_QUARTER && handOver(game.period + 1, "this quarter");
  return [menu, charts, quarter, handOver(CRUNCH_TIME, `to ${FACTS.crunchName.toLowerCase()}`)];
}

function showCourt(contest, game) {
  fill(byId("scoreboard"), scoreboard(contest, game));
  showLanes(game);
  fill(byId("status"), status(contest, game));
  fill(byId("answers"), answers(contest, game));
  fill(byId("players"), !game.stopped && bench(contest, game));
  byId("players").classList.toggle("with-charts", saved.charts);
  fill(byId("ending"), game.stopped && ending(contest, game));
  byId("series").hidden = contest.kind !== "series";
  fill(byId("series-figures"), contest.kind === "series" && seriesFigures(contest));
  fill(byId("box-score"), SIDES.map((each) => boxScore(game, each)));
  fill(byId("log"), playByPlay(game).reverse());
  fill(byId("defenses"), defenses(game));
  fill(byId("tools"), tools(game));
}
