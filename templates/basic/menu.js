// The screen between games: the reader's choices, the ways to play, and the list of teams.

const LONG_LIST = 32; // teams; a shorter list is not covered by a phone's keyboard unless the reader asks

const sameTeam = (one, other) => one.title === other.title && one.league === other.league;
const plainLetters = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

// The opening game's pages stand in for the league's own, since they may have photos or a reader's row.
const TEAMS = PAGES.map((page, at) => ({ page, at, letters: plainLetters([page.title, ...page.otherNames].join(" ")) }))
  .filter(({ page, at }) => !OPENING.pages.slice(0, at).some((earlier) => sameTeam(earlier, page)))
  .sort((a, b) => a.page.title.localeCompare(b.page.title));
const SEVERAL_LEAGUES = new Set(PAGES.map((page) => page.league)).size > 1;

function teamLine(page) {
  const notes = [SEVERAL_LEAGUES && page.league, !OPENING.terms.kids && `rating ${signed(page.rating)}`];
  return [element("b", "", named(page.title)), element("small", "", notes.filter(Boolean).join(" · "))];
}

// `whose` is "mine" or "other". A team is listed if each typed word is somewhere in its names.
function showTeams(whose) {
  const words = plainLetters(byId("search").value).split(/\s+/);
  const found = TEAMS.filter(({ letters }) => words.every((word) => letters.includes(word)));
  const choices = found.map(({ page, at }) => inColor(button("", "choose", at, teamLine(page)), page.color));
  byId("picker").dataset.whose = whose;
  fill(byId("picker-title"), whose === "mine" ? "Your team" : "The other team");
  fill(byId("teams"), choices.length ? choices : element("p", "note", "No team has that name. Try fewer letters."));
}

function pairingInWords(game) {
  return phrase`${named(sideName(game, game.mySide))} v ${named(sideName(game, 1 - game.mySide))}`;
}

function way(action, kind, heading, note) {
  return button("way", action, kind, element("b", "", heading), element("small", "", note));
}

function resumeButton(kind) {
  const contest = resumable(kind);
  if (!contest) return null;
  const game = replay(contest);
  const standing = kind === "series" ? wins(contest).join("–") : `${finalScore(game)} in ${periodName(game)}`;
  return way("resume", kind, `Go on with your ${kind === "series" ? "series" : "game"}`, [pairingInWords(game), `, ${standing}`]);
}

function todaysButton() {
  const begun = resumable("today");
  const game = replay(begun ?? todaysGame());
  const note = game.stopped ? `, ${finalScore(game)}. Share your result.` : ". Everyone gets the same cards.";
  return way(begun ? "resume" : "start", "today", "Today’s game", [pairingInWords(game), note]);
}

function showMenu() {
  const { setup } = saved;
  for (const whose of ["mine", "other"]) {
    const page = PAGES[setup[whose]];
    fill(inColor(byId(whose), page.color).querySelector("span"), teamLine(page));
  }
  const fields = byId("choices").elements;
  if (fields.reader.value.trim() !== setup.name) fields.reader.value = setup.name;
  byId("joining").hidden = !PAGES[setup.mine].withGuest;
  fields.span.value = setup.short ? "short" : "whole";
  fields.court.value = setup.court;
  fields.rival.value = setup.friend ? "friend" : "phone";
  fill(byId("play"), OPENING.terms.kids ? "Play" : `Play a ${fields.span.value} game`);
  fill(byId("unfinished"), resumeButton("single"), resumeButton("series"));
  fill(byId("ways"), way("start", "series", "Best of seven", "A series of these two teams, with each player’s average."), todaysButton());
}

function readChoices() {
  const { reader, span, court, rival } = byId("choices").elements;
  Object.assign(saved.setup, {
    name: reader.value.trim(),
    short: span.value === "short",
    court: court.value,
    friend: rival.value === "friend",
  });
}
