"""Decide what goes into each gift: the opponent, the subscriber's checked card, and the letter."""

import hashlib
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from kitgen import __version__
from kitgen.api.printing import LookOptions
from kitgen.check.cards import judge, standards
from kitgen.game.errors import InputError
from kitgen.game.kit import kit_title
from kitgen.game.line import Grades
from kitgen.game.team import Team
from kitgen.model.cards.guest import guest_player
from kitgen.model.printed_numbers import figures, player_figures
from kitgen.model.strength.head_starts import to_half_point
from kitgen.model.strength.margins import neutral_margins
from kitgen.render.cards.front import PlayerCard
from kitgen.render.gift.drawing import Order, SharedPages
from kitgen.render.gift.pages import Front, logo_jpeg
from kitgen.render.layouts.layout import DEFAULT_LAYOUT, load_layout
from kitgen.render.look import make_look
from kitgen.render.rulebook.document import rule_book_pdf
from kitgen.render.sheets.score_sheets import score_sheets_pdf
from kitgen.render.sheets.team_panels import half_points
from kitgen.render.wording import Wording
from kitgen.stats.subscribers import Subscriber
from kitgen.store.kit_file import KitSource, as_kit, kit_json

NAMELESS_CARD = "Guest Star"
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


class Edition:
    def __init__(self, kit: KitSource, giving: GiftOptions, options: LookOptions) -> None:
        self.kit = kit = as_kit(kit)
        self._giver = " ".join(giving.giver.split())
        self._look = look = make_look(kit, **options)
        self.default_team = kit.team(giving.team) if giving.team else kit.printed_teams[0]
        self._opponent = kit.team(giving.opponent) if giving.opponent else None
        self._letter = Wording(Path(giving.letter or look.templates.find("gift/letter.md.j2")))
        self._beside_card = Wording(look.templates.find("gift/your-card.md.j2"))
        logo = logo_jpeg(Path(giving.logo)) if giving.logo else None
        self._own_card = lru_cache(maxsize=64)(self._checked_card)
        self._figures = figures(kit, kit.teams)

        pair = (self.default_team, self.opponent(self.default_team))
        rules = rule_book_pdf(kit, look, pair, lessons=giving.lessons)
        score_sheets = score_sheets_pdf(kit, look, lessons=giving.lessons)
        self.shared_pages = SharedPages(kit, self._figures.teams, options, rules, score_sheets, logo)
        self._sources = hashlib.sha256(kit_json(kit) + rules + score_sheets + (logo or b""))
        own_fonts = sorted(look.templates.own.glob("fonts/*.*")) if look.templates.own else []
        for path in (*look.logos.values(), *look.photos.values(), *own_fonts):
            self._sources.update(path.name.encode(errors="replace") + _content(path))
        layout = load_layout(DEFAULT_LAYOUT, look.templates)
        self._sources.update(repr((__version__, look.theme, layout)).encode())

    def take_notes(self) -> list[str]:
        return self._look.type.take_notes()

    def edge(self, team: Team, other: Team) -> float:
        """How many points better `team` is on a neutral court, before the subscriber joins it."""
        return self._figures.head_start(team.name, other.name)

    def opponent(self, team: Team) -> Team:
        if self._opponent and self._opponent.name != team.name:
            return self._opponent
        others = (each for each in self.kit.teams if each.name != team.name)
        return min(others, key=lambda other: (other.generated, abs(self.edge(team, other))))

    def order(self, person: Subscriber, team: Team, number: int = 0, total: int = 0) -> Order:
        """The templates are never given the address. Number 0 is an edition without a number."""
        opponent = self.opponent(team)
        card, about_card, edge = self._own_card(team.name, person.grades, person.position)
        player = replace(card.player, name=person.name or NAMELESS_CARD, number=person.number)
        facts = {
            "name": person.name,
            "first_name": person.name.partition(" ")[0],
            "giver": self._giver,
            "number": number,
            "total": total,
            "kit": kit_title(self.kit),
            "team": team.title,
            "opponent": opponent.title,
            "even": abs(edge) <= EVEN_WITHIN,
            "weaker": (opponent if edge > 0 else team).title,
            "head_start": half_points(abs(edge)) if edge else "",
        } | about_card
        front = Front(
            title=person.name or kit_title(self.kit),
            subtitle=f"{team.title} against {opponent.title}",
            edition=f"No. {number:,} of {total:,}" if number else "",
            giver=self._giver,
            letter=self._letter.fill(facts),
            beside_card=self._beside_card.fill(facts),
            card=card._replace(player=player),
        )
        self._look.type.setting(person.name, "display")  # notes any letters that no font has
        stamp = self._sources.copy()
        stamp.update(repr((*front[:-1], player, team.name, opponent.name, edge)).encode())
        return Order(front, (team.name, opponent.name), edge, stamp.hexdigest()[:32])

    def _checked_card(
        self, team_name: str, grades: Grades | None, position: str
    ) -> tuple[PlayerCard, dict[str, str], float]:
        """The card, what the letter says of it, and the head start that its team then gives."""
        kit, team = self.kit, self.kit.team(team_name)
        guest = guest_player(kit, team, NAMELESS_CARD, grades, position)
        standard = standards(replace(kit, teams=(guest.team,)))[guest.team.players.index(guest.player)]
        if (finding := judge(standard)) and finding.level == "error":
            raise InputError("no true card can be made from these grades. Change them, or leave them blank.")
        shown = replace(player_figures(kit, team, guest.player), estimated=())  # it says "Made from grades"
        about = {
            "replaces": guest.replaces.name,
            "card_points": f"{standard.expected(guest.player)['points_per_100']:.1f}",
            "target_points": f"{standard.targets['points_per_100']:.1f}",
        }
        opponent = self.opponent(team)
        before, after, _ = neutral_margins(replace(kit, teams=(team, guest.team, opponent)))[:, -1].tolist()
        edge = to_half_point(self.edge(team, opponent) + after - before)
        return PlayerCard(team, guest.player, shown), about, edge


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Mend it, or take it out.") from error
