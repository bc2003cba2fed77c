// The basic game's rules, as the team pages print them and kitgen/sim/engine/basic_rules.py plays them.
// A card is its place on the ladder, from the king of spades down. A side is 0 at home and 1 for the visitors.

const FACTS = JSON.parse(document.getElementById("facts").textContent);
const SIDES = [0, 1];
const SUIT_SIZE = FACTS.ranks.length;
const WHOLE_DECK = Array.from({ length: SUIT_SIZE * FACTS.suits.length }, (_, card) => card);
const LAST_QUARTER = FACTS.quarters - 1;
const CRUNCH_TIME = FACTS.quarters; // later periods are crunch time again, after a tie

// A move is the row of the player who shoots, or one of these answers to a circle on offer.
const SPEND = "spend";
const LET_STAND = "stand";

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const suitOf = (card) => Math.floor(card / SUIT_SIZE);
const lastFlip = (turn) => turn.flips.at(-1);
const pointsOf = (turn) => FACTS.results[lastFlip(turn).result].points;

// A chart is five runs of cards down the ladder, one for each result.
function readChart(chart, card) {
  return chart.findIndex((_, result) => card < sum(chart.slice(0, result + 1)));
}

// Whole numbers below a limit, the same in every browser for the same text. FNV-1a seeds a counter, which
// is mixed by MurmurHash3's finalizer.
function randomFrom(text) {
  let state = 0x811c9dc5;
  for (const letter of text) state = Math.imul(state ^ letter.codePointAt(0), 0x01000193);
  return (limit) => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) % limit;
  };
}

// Each period's shuffle depends on the seed alone, so a coach's choices never change the next period's cards.
class ShuffledDeck {
  constructor(seed) {
    this.seed = seed;
  }

  shuffle(period) {
    this.random = randomFrom(`${this.seed} ${period}`);
    this.cards = [];
  }

  draw() {
    if (!this.cards.length) this.cards = [...WHOLE_DECK];
    return this.cards.splice(this.random(this.cards.length), 1)[0];
  }
}

class StackedDeck {
  constructor(cards) {
    this.cards = [...cards];
  }

  shuffle() {}

  draw() {
    return this.cards.shift();
  }
}

class Game {
  constructor(pages, terms, decks) {
    Object.assign(this, { pages, terms, decks });
    this.atHome = !(terms.neutral || terms.handicap || terms.kids);
    this.firstPeriod = terms.short || terms.kids ? LAST_QUARTER : 0;
    this.turns = [];
    this.turn = null; // the one in hand, while a circle is on offer
    this.winner = null;
    this.outOfCards = false;
    this.tipOff();
  }

  // "Short game: flip one card from a full deck: its rank gives your score after Q3."
  tipOff() {
    for (const deck of this.decks) deck.shuffle("tip-off");
    this.openingCards = this.terms.short && !this.terms.kids ? this.decks.map((deck) => deck.draw()) : null;
    this.start = SIDES.map((side) => this.stripScore(side) + Math.floor(this.handicap(side)));
    this.score = [...this.start];
    this.beginPeriod(this.firstPeriod);
  }

  stripScore(side) {
    if (!this.openingCards) return 0;
    const card = this.openingCards[side];
    if (card === undefined) {
      this.outOfCards = true;
      return 0;
    }
    const strip = this.hasHomeCourt(side) ? this.pages[side].homeStrip : this.pages[side].strip;
    return Math.max(strip[card % SUIT_SIZE] + this.pages[1 - side].allows, 0);
  }

  // "The lower rating starts ahead by the difference."
  handicap(side) {
    return this.terms.handicap ? Math.max(this.pages[1 - side].rating - this.pages[side].rating, 0) : 0;
  }

  hasHomeCourt(side) {
    return this.atHome && side === 0;
  }

  // "Reshuffle every quarter." Circles are lost with their quarter, but for children's and after a tie.
  beginPeriod(period) {
    this.period = period;
    for (const deck of this.decks) deck.shuffle(period);
    const keepsCircles = period > CRUNCH_TIME || (this.terms.kids && this.inCrunchTime);
    if (!keepsCircles) {
      this.circles = this.pages.map((page, side) => ({
        Rebound: page.rebounds[period] + (this.hasHomeCourt(side) ? page.homeRebounds[period] : 0),
        Block: page.blocks[period],
      }));
    }
    this.ball = this.roundStarter();
  }

  get inCrunchTime() {
    return this.period >= CRUNCH_TIME;
  }

  get stopped() {
    return this.winner !== null || this.outOfCards;
  }

  lead(side) {
    return this.score[side] - this.score[1 - side];
  }

  // Home starts quarters 1 and 3. In crunch time "the leader starts each round (tied: home)".
  roundStarter() {
    if (this.inCrunchTime && !this.terms.kids) return this.lead(1) > 0 ? 1 : 0;
    return Math.min(this.period, LAST_QUARTER) % 2;
  }

  // "While trailing by 3 to 6, your clubs count as spades."
  isRallying(side) {
    const [fewest, most] = FACTS.rallyBehind;
    return !this.terms.kids && this.inCrunchTime && fewest <= -this.lead(side) && -this.lead(side) <= most;
  }

  turnsTaken(side) {
    return this.turns.filter((turn) => turn.side === side && turn.period === this.period);
  }

  // Crunch time has "different shooters", which is one box each.
  boxes(side, row) {
    return this.inCrunchTime ? 1 : this.pages[side].players[row].boxes[this.period];
  }

  emptyBoxes(side, row) {
    return this.boxes(side, row) - this.turnsTaken(side).filter((turn) => turn.row === row).length;
  }

  turnsLeft(side) {
    const boxes = this.pages[side].players.map((_, row) => this.boxes(side, row));
    return (this.inCrunchTime ? FACTS.crunchTurns : sum(boxes)) - this.turnsTaken(side).length;
  }

  // "Rebound cancels your MISS. Block cancels their +2."
  get offer() {
    if (!this.turn) return null;
    const { result } = lastFlip(this.turn);
    const [own, other] = [this.ball, 1 - this.ball];
    if (result === FACTS.rebounded && this.circles[own].Rebound) return { side: own, circle: "Rebound" };
    if (result === FACTS.blocked && this.circles[other].Block) return { side: other, circle: "Block" };
    return null;
  }

  get sideToMove() {
    return this.offer ? this.offer.side : this.ball;
  }

  play(move) {
    if (move === LET_STAND) return this.writeIn();
    if (move === SPEND) {
      const { side, circle } = this.offer;
      this.circles[side][circle] -= 1;
      lastFlip(this.turn).cancelledBy = circle;
    } else {
      this.turn = { side: this.ball, period: this.period, row: move, flips: [] };
    }
    this.flip();
    if (this.turn && !this.offer) this.writeIn();
  }

  // "Flip a card. Find its suit, then rank, on that chart." Those that the defense takes out are passed over.
  flip() {
    const { side, row, flips } = this.turn;
    let card = this.decks[side].draw();
    while (this.pages[1 - side].takesOut.includes(card)) card = this.decks[side].draw();
    if (card === undefined) {
      Object.assign(this, { outOfCards: true, turn: null });
      return;
    }
    const [from, to] = FACTS.rallySuits;
    const readAs = this.isRallying(side) && suitOf(card) === from ? card + (to - from) * SUIT_SIZE : card;
    flips.push({ card, readAs, result: readChart(this.pages[side].players[row].chart, readAs) });
  }

  // "Write the points in that player's box. Out of boxes? They finish the quarter alone."
  writeIn() {
    this.score[this.ball] += pointsOf(this.turn);
    this.turns.push({ ...this.turn, score: [...this.score] });
    this.turn = null;
    const [own, other] = [this.turnsLeft(this.ball), this.turnsLeft(1 - this.ball)];
    if (!own && !other) this.endPeriod();
    else if (this.inCrunchTime && own === other) this.ball = this.roundStarter();
    else if (other) this.ball = 1 - this.ball;
  }

  // "Highest total wins. Tied? Repeat crunch time." A head start's half point wins a tie.
  endPeriod() {
    const totals = SIDES.map((side) => this.score[side] + (this.handicap(side) % 1));
    if (this.inCrunchTime && totals[0] !== totals[1]) this.winner = totals[0] > totals[1] ? 0 : 1;
    else this.beginPeriod(this.period + 1);
  }

  // "The other team loops down its page, one box a player (crunch time: as numbered), spending circles
  // immediately."
  solitaireMove() {
    if (this.offer) return SPEND;
    const { players, crunch } = this.pages[this.ball];
    const next = (this.turnsTaken(this.ball).at(-1)?.row ?? -1) + 1;
    const downThePage = players.map((_, at) => (next + at) % players.length);
    return (this.inCrunchTime ? crunch : downThePage).find((row) => this.emptyBoxes(this.ball, row));
  }
}
