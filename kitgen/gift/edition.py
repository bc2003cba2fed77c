"""Decide what goes into each gift: the giver's look, the cast and the words."""

import hashlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from kitgen import __version__
from kitgen.api.printing import LookOptions
from kitgen.game.errors import InputError
from kitgen.game.kit import kit_title
from kitgen.game.team import Player, Team
from kitgen.game.text.messages import option
from kitgen.game.text.words import half_points
from kitgen.gift.casting import NAMELESS_CARD as NAMELESS_CARD
from kitgen.gift.casting import Cast, Casting
from kitgen.gift.favorites import Favorites
from kitgen.gift.letter import Letter
from kitgen.render.gift.cover import Front, star_of
from kitgen.render.gift.drawing import Order, SharedPages
from kitgen.render.layouts.layout import DEFAULT_LAYOUT, load_layout
from kitgen.render.look import make_look
from kitgen.render.rulebook.document import rule_book_pdf
from kitgen.render.sheets.score_sheets import score_sheets_pdf
from kitgen.render.wording import Wording
from kitgen.stats.subscribers import Subscriber
from kitgen.store.kit_file import KitSource, as_kit, kit_json

EVEN_WITHIN = 3.0  # points: about what the home court is worth


@dataclass(frozen=True)
class GiftOptions:
    """What the giver chooses."""

    giver: str = ""
    logo: str | Path | None = None
    letter: str | Path | None = None  # a Jinja template of Markdown, in place of ours
    team: str = ""  # for whoever names none; blank is the first that the kit prints
    opponent: str = ""  # for everyone who can meet it; blank is the nearest in strength
    lessons: bool = False
    basic: bool = False  # only the cover and the basic game
    web: bool = False  # also the basic game as an HTML file
    kids: bool = False  # the basic game for children, and never the full game
    title: str = ""  # the giver's own name for the game
    color: str = ""  # such as "#0b6b4f" or "teal"
    message: str = ""  # a letter in plain text, in place of any template


class Edition:
    def __init__(self, kit: KitSource, giving: GiftOptions, options: LookOptions, roster: str = "") -> None:
        """With a `roster`, the gifts are for the players of that team, which is then the default one."""
        kit, self._giving, self._giver = as_kit(kit), giving, " ".join(giving.giver.split())
        whole = not (giving.basic or giving.kids)
        if giving.lessons and not whole:
            raise InputError(
                option("lessons") + " teaches the full game, which these gifts do not hold. Leave it out."
            )
        self.favorites = Favorites(kit)
        team = self.favorites.team(named) if (named := roster or giving.team) else kit.printed_teams[0]
        if roster:  # whoever is sitting out gets a gift too
            kit = kit.with_team(team := replace(team, players=team.everyone, sitting=()))
        self.kit, self.default_team = kit, team
        opponent = kit.team(self.favorites.team(giving.opponent).name) if giving.opponent else None
        own: dict[str, Any] = {
            "title": " ".join(giving.title.split()),
            "mark": giving.logo,
            "color": giving.color,
        }
        self.look = look = make_look(kit, **options, **own)
        letter = giving.letter or look.templates.find(f"gift/{'player-letter' if roster else 'letter'}.md.j2")
        self._letter = Letter(Path(letter), giving.message)
        self.doubts = self._letter.doubts()  # about what the giver chose
        if roster and kit.rules.everyone_plays and not giving.kids:
            self.doubts.append("These gifts show who scores most. For children, use " + option("kids") + ".")
        self._beside_card = Wording(look.templates.find("gift/your-card.md.j2")) if whole else None
        self._casting = Casting(kit, opponent, giving.kids)

        rules = score_sheets = b""
        if whole:
            rules = rule_book_pdf(kit, look, (team, self.opponent(team)), lessons=giving.lessons)
            score_sheets = score_sheets_pdf(kit, look, lessons=giving.lessons)
        self.shared_pages = SharedPages(
            kit, self._casting.figures.teams, {**options, **own}, rules, score_sheets, giving.web
        )
        self._sources = hashlib.sha256(kit_json(kit) + rules + score_sheets)
        self._sources.update(_content(look.mark) if look.mark else b"")
        for path in (*look.logos.values(), *look.photos.values(), *look.templates.own_fonts):
            self._sources.update(path.name.encode(errors="replace") + _content(path))
        layout = load_layout(DEFAULT_LAYOUT, look.templates)
        settings = (look.theme, look.paper, look.card, look.title, layout, giving.web, giving.kids)
        self._sources.update(repr((__version__, *settings)).encode())

    @property
    def plates(self) -> SharedPages:
        """The released name of `shared_pages`."""
        return self.shared_pages

    def take_notes(self) -> list[str]:
        return self.look.type.take_notes()

    def edge(self, team: Team, other: Team) -> float:
        """How many points better `team` is on a neutral court, before the subscriber joins it."""
        return self._casting.edge(team, other)

    def opponent(self, team: Team) -> Team:
        return self._casting.opponent(team)

    def order(self, person: Subscriber, team: Team, number: int = 0, total: int = 0) -> Order:
        """The templates are never given the address. Number 0 is an edition without a number."""
        cast = self._casting.guest(team.name, person.grades, person.position)
        return self._order(cast.named(person.name, person.number), person.name, number, total)

    def player_order(self, player: Player) -> Order:
        """It has no number, which a child could take for a rank."""
        return self._order(self._casting.player(self.default_team, player), player.name, 0, 0)

    def _order(self, cast: Cast, name: str, number: int, total: int) -> Order:
        team, edge, (side, row) = cast.card.team, cast.edge, star_of(cast.game)
        own, other = cast.game.teams[side].title, cast.game.teams[1 - side].title
        facts = {
            "name": name,
            "first_name": name.partition(" ")[0],
            "giver": self._giver,
            "number": number,
            "total": total,
            "kit": kit_title(self.kit),
            "title": self.look.title,
            "kids": self._giving.kids,
            "team": own,
            "opponent": other,
            "even": cast.game.terms.handicap or abs(edge) <= EVEN_WITHIN,
            "weaker": (cast.opponent if edge > 0 else team).title,
            "head_start": half_points(abs(edge)) if edge else "",
            "replaces": cast.replaces,
            "card_points": cast.card_points,
            "target_points": cast.target_points,
        }
        full_game = facts | {"team": team.title, "opponent": cast.opponent.title}
        front = Front(
            title=name,
            subtitle=f"{own} against {other}",
            edition=f"No. {number:,} of {total:,}" if number else "",
            giver=self._giver,
            letter=self._letter.markdown(facts),
            beside_card=self._beside_card.fill(full_game) if self._beside_card else "",
            card=cast.card,
        )
        stamp = self._sources.copy()
        stamp.update(repr((*front[:-1], row, team.name, cast.opponent.name, edge)).encode())
        return Order(front, (team.name, cast.opponent.name), edge, stamp.hexdigest()[:32], cast.game)


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Mend it, or take it out.") from error
