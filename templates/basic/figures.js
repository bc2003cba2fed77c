// What has happened, in figures and words: the box score, the play by play, a series, and a result to share.

const mineFirst = (game) => [game.mySide, 1 - game.mySide];
const finalScore = (game) => mineFirst(game).map((side) => game.score[side]).join("–");
const periodsOf = (game) => Array.from({ length: game.period + 1 }, (_, period) => period).slice(game.firstPeriod);

// The points of all turns that match, such as { side, row }.
function pointsWhere(game, wanted) {
  const matches = (turn) => Object.keys(wanted).every((key) => turn[key] === wanted[key]);
  return sum(game.turns.filter(matches).map(pointsOf));
}

function boxScore(game, side) {
  const periods = periodsOf(game);
  const byPeriod = (wanted) => periods.map((period) => pointsWhere(game, { ...wanted, period }));
  const lines = game.pages[side].players.map(({ name }, row) => [
    named(name),
    ...byPeriod({ side, row }),
    pointsWhere(game, { side, row }),
  ]);
  const total = [game.start[side] ? `Total, from ${game.start[side]}` : "Total", ...byPeriod({ side }), game.score[side]];
  const headings = periods.map((period) => (period > CRUNCH_TIME ? "OT" : periodName(game, period).split(" ")[0]));
  return table(sideColor(game, side), [named(sideName(game, side)), ...headings, "PTS"], [...lines, total]);
}

function flipInWords({ card, result, cancelledBy }) {
  const words = `${cardLabel(card)} ${FACTS.results[result].label}`;
  return cancelledBy ? `${words}, ${cancelledBy}` : words;
}

function playByPlay(game) {
  return game.turns.map((turn) => {
    const words = phrase`${turn.score.join("–")} ${playerName(game, turn)}: ${turn.flips.map(flipInWords).join("; ")}`;
    return inColor(element("li", "", words), sideColor(game, turn.side));
  });
}

function defenses(game) {
  return SIDES.map((side) => {
    const { defense, rating } = game.pages[side];
    return element("p", "", phrase`${element("b", "", named(sideName(game, side)))}, rating ${signed(rating)}. ${named(asText(defense))}`);
  });
}

function seriesStanding(contest, game) {
  const [won, lost] = wins(contest);
  if (won === lost) return `The series is level at ${won}–${lost}.`;
  const ahead = named(sideName(game, won > lost ? game.mySide : 1 - game.mySide));
  const count = `${Math.max(won, lost)}–${Math.min(won, lost)}`;
  return isDecided(contest) ? phrase`${ahead} win the series ${count}!` : phrase`${ahead} lead the series ${count}.`;
}

// Each game's score, and each player's average beside his real one, as on the printed series sheet.
function seriesFigures(contest) {
  const games = finishedGames(contest);
  if (!games.length) return element("p", "", `The first team to win ${WINS_NEEDED} games takes the series.`);
  const [first] = games;
  const scores = games.map((game) => {
    const won = game.winner === game.mySide;
    return element("li", won ? "won" : "", `${won ? "W" : "L"} ${finalScore(game)}`);
  });
  const shares = first.terms.short ? { "Real quarter": 1 / FACTS.quarters, "Real game": 1 } : { "Real game": 1 };
  const realColumns = first.terms.kids ? {} : shares;
  const tables = mineFirst(first).map((side, team) => {
    const lines = first.pages[side].players.map(({ name, real }, row) => {
      const points = sum(games.map((game) => pointsWhere(game, { side: mineFirst(game)[team], row })));
      const reals = Object.values(realColumns).map((share) => (real ? (real * share).toFixed(1) : "–"));
      return [named(name), element("b", "", (points / games.length).toFixed(1)), ...reals];
    });
    return table(sideColor(first, side), [named(sideName(first, side)), "Series average", ...Object.keys(realColumns)], lines);
  });
  const note = first.openingCards && element("p", "note", "Points. A short game is one quarter, and crunch time.");
  return [element("ol", "scores", scores), tables, note];
}

// The score, and the points of each of the reader's turns. A name in another script is isolated, so that the scores stay in order.
function resultToShare(contest, game) {
  const isolated = (name) => (/[\u0590-\u08ff]/.test(name) ? `\u2068${name}\u2069` : name);
  const [mine, other] = mineFirst(game).map((side) => `${isolated(sideName(game, side))} ${game.score[side]}`);
  const shots = periodsOf(game).map((period) => {
    const turns = game.turns.filter((turn) => turn.side === game.mySide && turn.period === period);
    return `${periodName(game, period)}: ${turns.map((turn) => pointsOf(turn) || "·").join("")}`;
  });
  const address = location.protocol.startsWith("http") ? [location.origin + location.pathname] : [];
  const verdict = game.winner === game.mySide ? "I won" : "I lost";
  return [`${isolated(FACTS.title)}, ${contest.date}`, `${verdict}: ${mine}, ${other}`, ...shots, ...address].join("\n");
}
