"""A person makes the off-season's choices at the terminal. It all goes to standard error, clear of JSON."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import redirect_stdout

from kitgen.cli.console import say, say_aside, say_table
from kitgen.game.deck import SUIT_SIZE
from kitgen.game.league import Career
from kitgen.league.off_season import Improvement, Manager, Market, Member


class Asked(Manager):
    """Enter takes the solitaire manager's advice. When the answers run out, he takes over."""

    _listening = True

    def draft(self, leaving: Member, pile: Sequence[Member]) -> Member:
        advice = super().draft(leaving, pile)
        if not (self._listening and leaving.stretches):
            return advice
        rows = []
        for each in pile:
            card, claims = each.career.card, each.career.claims
            counts = card.three, card.two, card.turnover, claims.stops, claims.lapses
            rows.append((each.player.name, each.talent, *counts))
        self._show(
            f"\n{leaving.career.team}: {leaving.player.name} retires ({leaving.touches} touches, "
            f"{leaving.stretches} stretches). "
            + ("The rookie may take the card of:" if len(pile) > 1 else "One card is left for the rookie:"),
            ("Retired player", "Talent", "+3", "+2", "Turnover", "Stops", "Lapses"),
            rows,
        )
        return pile[self._choose("Which card?", range(1, len(pile) + 1), pile.index(advice) + 1) - 1]

    def buy(self, market: Market) -> tuple[Improvement, Member] | None:
        advice = super().buy(market)
        if not self._listening:
            return advice
        if last := market.last:
            outcome = "is a bust" if last.bust else "works"
            say_aside(f"{last.turned}: {last.card} {outcome} for {last.player}.")
        cards = [card for card in market.hand if market.takers(card)]
        if not cards:
            return None
        rows = [(card.name, *_marks(card), min(SUIT_SIZE, market.busts_on(card))) for card in cards]
        record = market.record
        heading = f"\n{record.team} ({record.wins}-{record.losses}) has {market.budget} to spend."
        self._show(heading, ("Card", "Offense", "Defense", f"Busts in {SUIT_SIZE}"), rows)
        advised = cards.index(advice[0]) + 1 if advice else 0
        number = self._choose("Which card? 0 stops.", range(len(cards) + 1), advised)
        return self._give(cards[number - 1], market) if number else None

    def _give(self, card: Improvement, market: Market) -> tuple[Improvement, Member]:
        takers, years = market.takers(card), market.rules.years
        rows = [
            (each.player.name, card.cost(each), f"{each.career.year} of {years}", *_marks(each.career))
            for each in takers
        ]
        self._show("", ("Player", "Cost", "Year", "Offense", "Defense"), rows)
        advice = takers.index(market.usual_taker(card)) + 1
        return card, takers[self._choose(f"{card.name} for whom?", range(1, len(takers) + 1), advice) - 1]

    def _show(self, heading: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        with redirect_stdout(sys.stderr):
            say(heading)
            say_table(("", *columns), ((number, *row) for number, row in enumerate(rows, 1)), left=2)

    def _choose(self, question: str, numbers: range, advice: int) -> int:
        while self._listening and len(numbers) > 1:
            say_aside(f"{question} [{advice}] ", end="")
            answer = sys.stdin.readline()
            if not answer:
                self._listening = False
                say_aside("\nThere are no more answers, so the solitaire manager takes over.")
            elif not answer.strip():
                break
            elif answer.strip() in map(str, numbers):
                return int(answer)
            else:
                say_aside(f"Type a number from {numbers[0]} to {numbers[-1]}, or just press Enter.")
        return advice


def _marks(marked: Improvement | Career) -> list[str]:
    return [f"{count:+}" if count else "" for count in (marked.offense, marked.defense)]
