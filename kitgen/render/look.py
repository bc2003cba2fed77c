"""How a printing looks: its paper, theme, fonts, pictures and team colors. Every page is drawn with one."""

import math
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from kitgen.game.kit import Kit
from kitgen.game.team import Player, Team
from kitgen.render.canvas.color import BLACK, WHITE, mix, readable, rgb, text_on
from kitgen.render.canvas.paper import Paper, Size, find_paper
from kitgen.render.canvas.pictures import picture_key, pictures_in
from kitgen.render.canvas.text import Typesetter
from kitgen.render.order import DEFAULT_THEME, LookOptions
from kitgen.render.theme import Templates, Theme
from kitgen.stats.inputs import parse_color
from kitgen.store.schema import parse

_USUAL = LookOptions()
_ALIKE = 0.25  # a distance between colors whose red, green and blue each run from 0 to 1
_FEW = 8  # teams, which can all be given colors that are not even alike
_SHADES = 60  # of each color in a palette, half darker and half lighter


class Colors(NamedTuple):
    """One team's colors, each safe for its use."""

    band: str  # a ground: the team's color, or white in a theme that is not solid
    on_band: str  # text on that ground
    strong: str  # text and lines on white, or on the pale ground
    pale: str  # a ground for ordinary text


@dataclass(frozen=True)
class Look:
    paper: Paper
    card: Size
    theme: Theme
    templates: Templates
    type: Typesetter
    team_order: Mapping[str, int]
    logos: Mapping[str, Path]
    photos: Mapping[str, Path]
    title: str = ""  # a giver's own name for the game
    mark: Path | None = None  # a giver's logo
    credit: str = ""  # for the statistics, at the foot of every whole page
    press: bool = False  # colors are CMYK, for a print shop
    kids: bool = False  # the cards are those for children
    worn: Mapping[str, str] = field(default_factory=dict)  # by team, among those printed together

    def among(self, teams: Sequence[Team]) -> "Look":
        """Return the look for just these teams, no two of which then share a default color."""
        return replace(self, worn=colors_apart(teams, self.team_order, self.theme.team_colors))

    def colors(self, team: Team | None = None) -> Colors:
        """Return a team's colors, or the neutral ones."""
        color = self.theme.neutral
        if team:
            palette = self.theme.team_colors
            at = self.team_order.get(team.name, zlib.crc32(team.name.encode()))
            color = self.worn.get(team.name) or team.color or palette[at % len(palette)]
        pale = mix(color, WHITE, 0.9 if self.theme.solid else 0.96)
        strong = readable(color, pale)
        band, on_band = (color, text_on(color)) if self.theme.solid else (WHITE, strong)
        return Colors(band, on_band, strong, pale)

    def logo(self, team: Team) -> Path | None:
        """Find the picture that is named for a team."""
        return self.logos.get(picture_key(team.name)) or self.logos.get(picture_key(team.title))

    def photo(self, team: Team, player: Player) -> Path | None:
        """Find a player's photo. Namesakes are told apart by a file named for the team and then him."""
        with_team = self.photos.get(picture_key(team.name + player.name))
        return with_team or self.photos.get(picture_key(player.name))


def make_look(
    kit: Kit | None = None,
    options: LookOptions = _USUAL,
    *,
    title: str = "",
    mark: str | Path | None = None,
    color: str = "",
    kids: bool = False,
) -> Look:
    """Load the theme, fonts and pictures that the options name.

    The kit gives the paper, unless one is named, and the order in which teams are given colors.
    A giver's `color` takes the place of the theme's accent and neutral.
    """
    folders = Templates(Path(options.templates) if options.templates else None)
    theme = parse(Theme, *folders.settings("theme", options.theme or DEFAULT_THEME, base=DEFAULT_THEME))
    if color:
        color = parse_color(color)
        theme = replace(theme, accent=readable(color), neutral=color)

    def pictures(named: str | Path | None, usual: str) -> Mapping[str, Path]:
        if not named and folders.own and (folders.own / usual).is_dir():
            named = folders.own / usual
        return pictures_in(Path(named) if named else None)

    return Look(
        paper=find_paper(options.paper or (kit.paper if kit else Kit.paper)),
        card=find_paper(options.card or theme.card, "card").size,
        theme=theme,
        templates=folders,
        type=Typesetter(theme.fonts, folders),
        team_order={team.name: at for at, team in enumerate(kit.teams if kit else ())},
        logos=pictures(options.logos, "logos"),
        photos=pictures(options.photos, "photos"),
        title=title,
        mark=Path(mark) if mark else None,
        credit=kit.credit if kit else "",
        kids=kids,
    ).among(kit.printed_teams if kit else ())


def colors_apart(teams: Sequence[Team], order: Mapping[str, int], palette: Sequence[str]) -> dict[str, str]:
    """Give each team a color: its own, or else the first free one from its place in the `order`.

    Of two teams alone whose own colors are alike, one changes to its second color, as on a real court.
    """
    if len(teams) == 2 and teams[0].name != teams[1].name:
        teams = recolored_apart(teams)
    worn = {team.name: team.color for team in teams if team.color}
    for team in teams:
        if not team.color:
            at, taken = order.get(team.name, 0) % len(palette), set(worn.values())
            choices = [*palette[at:], *palette[:at]]
            unlike = (c for c in choices if len(teams) <= _FEW and not any(_alike(c, t) for t in taken))
            free = (color for color in _with_shades(choices) if color not in taken)
            worn[team.name] = next(chain(unlike, free), choices[0])
    return worn


def recolored_apart(teams: Sequence[Team]) -> tuple[Team, ...]:
    """Return the teams of a game or a combined kit, in colors that can be told apart.

    Of two that look alike the later swaps its colors, or failing that the earlier.
    A team that is still in the very color of an earlier one gives it up, and the theme chooses for it.
    """
    recolored = list(teams)
    for against_later in (False, True):
        for at, team in enumerate(recolored):
            rivals = recolored[:at] + recolored[at + 1 :] if against_later else recolored[:at]
            others = [each.color for each in rivals if each.color]
            if team.color and any(_alike(team.color, each) for each in others) and _can_change(team, others):
                recolored[at] = replace(team, color=team.second_color, second_color=team.color)
    for at, team in enumerate(recolored):
        if team.color and team.color in (each.color for each in recolored[:at]):
            recolored[at] = replace(team, color="", second_color=team.color)
    return tuple(recolored)


def _can_change(team: Team, taken: Sequence[str]) -> bool:
    return bool(team.second_color) and not any(_alike(team.second_color, each) for each in (*taken, WHITE))


def _alike(one: str, other: str) -> bool:
    return math.dist(rgb(one), rgb(other)) < _ALIKE


def _with_shades(colors: Sequence[str]) -> Iterator[str]:
    yield from colors
    for shade in range(_SHADES):
        yield from (mix(color, (WHITE, BLACK)[shade % 2], 0.2 + 0.01 * (shade // 2)) for color in colors)


def unmatched_pictures(teams: Sequence[Team], look: Look) -> list[str]:
    """Return a note for each logo and photo that is named for none of these teams or their players."""
    used = {look.logo(team) for team in teams}
    used |= {look.photo(team, player) for team in teams for player in team.everyone}
    return [
        f"{path} is named for no {kind} in the kit, so it was not used. Name it as the {kind} is spelled."
        for kind, pictures in (("team", look.logos), ("player", look.photos))
        for path in pictures.values()
        if path not in used
    ]
