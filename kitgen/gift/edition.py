"""Decide what goes into each gift of an edition: who plays, and what the letter says."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import count
from pathlib import Path

from kitgen import __version__
from kitgen.check.cards import judge, standards
from kitgen.game.basic import MOST_ROWS, BasicGame, TeamPage
from kitgen.game.errors import InputError
from kitgen.game.kit import Kit, kit_title
from kitgen.game.line import Grades
from kitgen.game.meeting import Meeting, PlayTerms
from kitgen.game.team import Player, Team
from kitgen.game.words import half_points
from kitgen.gift import GiftOptions
from kitgen.model.basic.charts import shot_chart
from kitgen.model.basic.pages import basic_game_of, most_used, team_pages
from kitgen.model.guest import NAMELESS, guest_player, with_guest
from kitgen.model.team_strength import head_start, rating
from kitgen.render.basic.web import Front, WebPage
from kitgen.render.gift import GiftDrawer, Order
from kitgen.render.look import make_look
from kitgen.render.order import TEAM_PAGES
from kitgen.render.wording import LONGEST, Wording, as_text
from kitgen.stats.subscribers import Subscriber
from kitgen.store.bundled import data_table
from kitgen.store.kit_file import kit_json

EVEN_WITHIN = 3.0  # points: about what the home court is worth
WORDS = data_table("gifts")
PUBLIC = "gift.pdf"
_LINKS = (("The gift, to print", PUBLIC), ("Every team’s page, to print", TEAM_PAGES.file))
Facts = Mapping[str, object]  # what a template may print


@dataclass(frozen=True)
class Proof:
    """One gift, as it was drawn."""

    pdf: bytes
    notes: list[str]  # whatever could not be printed as it was written
    web: bytes = b""  # the page that plays on a phone, if that was asked for


class Edition:
    """All that the gifts of one run share. It makes an `Order` for each person, and draws it."""

    def __init__(self, kit: Kit, giving: GiftOptions) -> None:
        of_children = kit.rules.everyone_plays or any(era.rules.everyone_plays for era in kit.eras)
        if giving.kids is None and giving.roster and not giving.lessons:
            giving = replace(giving, kids=of_children)
        self.kids = bool(giving.kids)
        self._anonymous = giving.public and (self.kids or of_children)
        if self._anonymous:
            kit = replace(kit, teams=tuple(map(_numbers_for_names, kit.teams)))
        team = kit.team(named) if (named := giving.roster or giving.team) else kit.printed_teams[0]
        if giving.roster:  # whoever is sitting out gets a gift too
            kit = kit.with_team(team := replace(team, players=team.everyone, sitting=()))
        self.kit, self.giving, self.team, self._giver = kit, giving, team, " ".join(giving.giver.split())
        self._opponent = kit.team(giving.opponent) if giving.opponent else None
        title = " ".join(giving.title.split())
        look = make_look(kit, giving, title=title, mark=giving.logo, color=giving.color)
        self.look = look = replace(look, photos={}) if self._anonymous else look
        if len(giving.message) > LONGEST:
            raise InputError(f"The letter has {len(giving.message):,} characters. Shorten it to {LONGEST:,}.")
        ours = "gift/player-letter.md.j2" if giving.roster else "gift/letter.md.j2"
        self._letter = Wording(Path(giving.letter or look.templates.find(ours)))
        self._beside_card = Wording(look.templates.find("gift/your-card.md.j2"))
        self._drawer = GiftDrawer(kit, look, [team.name] if giving.roster else [])
        self._guest = cache(self._cast_guest)  # most subscribers share their team, grades and position
        self.opponent = cache(self._choose_opponent)
        if giving.full_game:
            self._drawer.add_full_game((team, self.opponent(team.name)), giving.lessons)
        self._sources = self._digest_of_sources()

    def notes(self) -> list[str]:
        """Say what the giver may not expect."""
        giving, notes = self.giving, []
        typed = "\n".join([giving.message, _filled(giving.greeting + "\n" + giving.signature, "", "", "")])
        if found := re.search("|".join(WORDS["letter"]["placeholder"]), typed, re.I):
            notes.append(
                f'The letter prints just as it is typed, so everyone will read "{found[0]}". Take that out. '
                "The greeting may use {first_name} and {name}."
            )
        if self._anonymous:
            notes.append("This edition shows children only by their jerseys and numbers.")
        return notes

    def public_order(self) -> Order:
        """Make the gift for everybody, in which the teams are as they really were."""
        teams = (self.team, self.opponent(self.team.name))
        return self._worded(Order(self._game(*teams), teams))

    def subscriber_order(self, person: Subscriber, team: Team, number: int, total: int) -> Order:
        """Make a gift in which the subscriber joins the team. The templates are never given the address."""
        order, player, facts = self._guest(team.name, person.grades, person.position)
        card = replace(player, name=person.name or NAMELESS, number=person.number)
        game, edition = order.game.with_player(0, NAMELESS, card), f"No. {number:,} of {total:,}"
        order = order._replace(game=game, card=card, name=person.name, row=person.row, edition=edition)
        return self._worded(order, person.first_name, number=number, total=total, **facts)

    def player_order(self, player: Player) -> Order:
        """Make a gift for one of the team. It has no number, which a child could take for a rank."""
        team, opponent = self.team, self.opponent(self.team.name)
        plays_itself = (
            self._opponent == team
            or (not self._opponent and self.kit.is_stand_in(opponent))
            or (self.kids and len(team.players) > MOST_ROWS)
        )
        game = self._game(team, team if plays_itself else opponent, [player.name])
        return self._worded(Order(game, (team, opponent), player, name=player.name))

    def draw(self, order: Order) -> Proof:
        """Draw a gift. Its notes leave out missing letters, which are known beforehand from the order."""
        pdf, letter_pages = self._drawer.draw(order)
        notes = [note for note in self.look.type.take_notes() if not self.look.type.lacking(note)]
        if letter_pages > 1:
            notes.append("The letter is too long for the cover, so it takes another page.")
        if not self.giving.web:
            return Proof(pdf, notes)
        front = Front(
            giver=order.giver,
            letter=order.letter,
            links=_LINKS if self.giving.public else (),
            reader=order.name,
            key=order.edition,
            side=order.star[0],
            rematches=not self._opponent,
        )
        return Proof(pdf, notes, self._web_page.html(order.plain_game or order.game, front).encode())

    @cached_property
    def pages(self) -> list[TeamPage]:
        """The page of every team that the kit prints, and of the two that the edition opens on."""
        wanted = {team.name for team in (*self.kit.printed_teams, self.team, self.opponent(self.team.name))}
        return team_pages(self.kit, [team for team in self.kit.teams if team.name in wanted], self.kids)

    @cached_property
    def _web_page(self) -> WebPage:
        return WebPage(self.pages, self.look)

    def _choose_opponent(self, name: str) -> Team:
        """The giver's choice, or else the real team that is nearest in strength."""
        if self._opponent and self._opponent.name != name:
            return self._opponent
        kit, own = self.kit, rating(self.kit, self.kit.team(name))
        others = (each for each in kit.teams if each.name != name)
        return min(others, key=lambda other: (other.generated, abs(rating(kit, other) - own)))

    def _cast_guest(
        self, team_name: str, grades: Grades | None, position: str
    ) -> tuple[Order, Player, dict[str, str]]:
        kit, team, opponent = self.kit, self.kit.team(team_name), self.opponent(team_name)
        player, joined = guest_player(kit, team, grades, position)
        standard = standards(replace(kit, teams=(joined,)))[joined.players.index(player)]
        if (finding := judge(standard)) and finding.level == "error":
            raise InputError("no true card can be made from these grades. Change them, or leave them blank.")
        game = self._game(self._cut_to(MOST_ROWS - 1, team), opponent)
        style = shot_chart(player.card, player.free_throw, kit.era_of(player).bonus) if grades else None
        facts = {
            "replaces": player.name if self.giving.full_game else "",
            "card_points": f"{standard.expected(player)['points_per_100']:.1f}",
            "target_points": f"{standard.targets['points_per_100']:.1f}",
        }
        with_him = replace(game, teams=(with_guest(game.teams[0], style), game.teams[1]))
        return Order(with_him, (joined, opponent), plain_game=None if grades else game), player, facts

    def _game(self, team: Team, opponent: Team, featured: Sequence[str] = ()) -> BasicGame:
        if team != opponent:  # or else it is split between the two pages
            team, opponent = self._cut_to(MOST_ROWS, team), self._cut_to(MOST_ROWS, opponent)
        meeting = Meeting((self.kit, self.kit), (team, opponent), PlayTerms(kids=self.kids))
        return basic_game_of(meeting, featured)

    def _cut_to(self, rows: int, team: Team) -> Team:
        """A page for children shows the whole team, and a pro roster is too long for that."""
        if self.kids and len(team.players) > rows:
            return replace(team, players=tuple(most_used(team)[:rows]))
        return team

    def _worded(self, order: Order, first_name: str = "", **own: object) -> Order:
        """Add the giver's words to an order, and then its stamp. `own` holds more facts for the templates."""
        giving, giver, teams, pages = self.giving, self._giver, order.teams, order.game.teams
        first_name = first_name or first_name_of(order.name)
        edge, (side, row) = head_start(self.kit, *teams), order.star
        facts = {
            "name": order.name,
            "first_name": first_name,
            "greeting": _filled(giving.greeting, first_name, order.name, giver),
            "signature": _filled(giving.signature, first_name, order.name, giver),
            "giver": giver,
            "kit": kit_title(self.kit),
            "title": self.look.title,
            "kids": self.kids,
            "public": giving.public,
            "link": giving.public and giving.web,
            "even": self.kids or bool(pages[0].half) or abs(edge) <= EVEN_WITHIN,
            "head_start": half_points(abs(edge)) if edge else "",
            **_named(team=pages[side], opponent=pages[1 - side], weaker=teams[1 if edge > 0 else 0]),
            **{"number": 0, "total": 0, "replaces": "", "card_points": "", "target_points": ""} | own,
        }
        letter = (
            message_markdown(giving.message, facts) if giving.message.strip() else self._letter.fill(facts)
        )
        full_game = facts | _named(team=teams[0], opponent=teams[1])
        beside_card = self._beside_card.fill(full_game) if giving.full_game else ""
        stamp = self._sources.copy()
        stamp.update(repr((full_game, letter, beside_card, row, order.card)).encode())
        return order._replace(
            giver=giver, letter=letter, beside_card=beside_card, stamp=stamp.hexdigest()[:32]
        )

    def _digest_of_sources(self) -> "hashlib._Hash":
        """A digest of all that every gift is drawn from."""
        look, drawer = self.look, self._drawer
        settings = (look.theme, look.paper, look.card, drawer.layout, self.giving.web)
        digest = hashlib.sha256(repr((__version__, *settings)).encode())
        digest.update(kit_json(self.kit) + drawer.rules + drawer.score_sheets)
        pictures = (look.mark, *look.logos.values(), *look.photos.values())
        for path in filter(None, (*pictures, *look.templates.own_fonts)):
            try:
                digest.update(path.name.encode(errors="replace") + path.read_bytes())
            except OSError as error:
                raise InputError(f"Cannot read {path}: {error.strerror}. Mend it, or take it out.") from error
        return digest


def _numbers_for_names(team: Team) -> Team:
    """Call each player by a jersey number. Whoever has none, or a teammate's, gets the first that is free."""
    worn = [player.number for player in team.players]
    free = (str(number) for number in count(1) if str(number) not in worn)
    numbers = [own if own.isdigit() and own not in worn[:at] else next(free) for at, own in enumerate(worn)]
    names = {player.name: f"#{number}" for player, number in zip(team.players, numbers, strict=True)}
    players = tuple(
        replace(each, name=names[each.name], number=names[each.name][1:]) for each in team.players
    )
    return replace(team, players=players, plan=team.plan.renamed(names), sitting=(), original=None)


def message_markdown(message: str, facts: Facts) -> str:
    """Set a letter in plain text between the greeting and the signature, unless it surely has its own."""
    lines, kinds = [line.strip() for line in message.strip().splitlines()], WORDS["letter"]
    end = next(
        (at for at, line in enumerate(lines) if at and _fits(kinds["postscript"], line, re.I)), len(lines)
    )
    written = list(filter(None, lines[:end]))
    endings = ("\n".join(written[at:]) for at in range(max(len(written) - 5, 1), len(written)))
    names = (str(facts["giver"]).casefold(), str(facts["signature"]).casefold())
    signed = written[-1].casefold().rpartition(", ")[2].strip("-—– .") in filter(None, names) or any(
        _fits(kinds["signature"], ending) for ending in endings
    )
    greeting = "" if _fits(kinds["greeting"], lines[0], re.I) else as_text(facts["greeting"])
    signature = f"**{as_text(facts['signature'])}**" if facts["signature"] and not signed else ""
    body, postscript = ("\n".join(map(as_text, part)).strip() for part in (lines[:end], lines[end:]))
    return "\n\n".join(filter(None, (greeting, body, signature, postscript)))


def first_name_of(name: str) -> str:
    """Return what to greet someone by.

    >>> [first_name_of(name) for name in ("Ana Ortiz", "Dr. Ana Ortiz", "Ana and Bo Ortiz")]
    ['Ana', 'Dr. Ana Ortiz', 'Ana and Bo Ortiz']
    """
    return name if _fits(WORDS["letter"]["no_first_name"], name, re.I) else name.partition(" ")[0]


def with_article(title: str, place: str = "") -> str:
    """Return a team's name as it stands in a sentence. What follows its `place` is taken for a nickname.

    >>> [with_article(title) for title in ("Harbor City Mariners", "Utah Jazz", "Granite Falls", "Texas")]
    ['the Harbor City Mariners', 'the Utah Jazz', 'Granite Falls', 'Texas']
    """
    kinds = WORDS["teams"]
    has_nickname = title.startswith(f"{place} ") or _fits(kinds["nickname"], title)
    return f"the {title}" if has_nickname and not _fits(kinds["no_article"], title) else title


def _named(**sides: Team | TeamPage) -> dict[str, object]:
    """Give each side's name to a template, both bare and with its article."""
    bare = {role: side.title for role, side in sides.items()}
    return bare | {f"the_{role}": with_article(side.title, side.name) for role, side in sides.items()}


def _filled(line: str, first_name: str, name: str, giver: str) -> str:
    """Fill in the blanks of a greeting or a signature."""
    blanks = {"first_name": first_name or "reader", "name": name or "reader", "giver": giver}
    return re.sub(r"\{\{? ?(first_name|name|giver) ?\}\}?", lambda blank: blanks[blank[1]], line).strip()


def _fits(patterns: list[str], text: str, flags: int = 0) -> bool:
    return any(re.fullmatch(pattern, text, flags) for pattern in patterns)
