"""How a printing looks: its paper, theme, fonts and pictures. Every page is drawn with one."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from kitgen.game.kit import Kit
from kitgen.game.team import Player, Team
from kitgen.render.canvas.color import WHITE, mix, parse_color, readable, text_on
from kitgen.render.canvas.fonts import font_chains
from kitgen.render.canvas.paper import Paper, Size, find_paper
from kitgen.render.canvas.pictures import picture_key, pictures_in
from kitgen.render.canvas.text import Typesetter
from kitgen.render.team_colors import colors_apart
from kitgen.render.templates import Templates
from kitgen.render.theme import DEFAULT_THEME, Theme, load_theme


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
    kids: bool = False  # the cards are those for children
    worn: Mapping[str, str] = field(default_factory=dict)  # by team, among those printed together

    def among(self, teams: Sequence[Team]) -> "Look":
        """The look for just these teams, no two of which then share a default color."""
        return replace(self, worn=colors_apart(teams, self.team_order, self.theme.team_colors))

    def colors(self, team: Team | None = None) -> Colors:
        """A team's colors, or the neutral ones."""
        color = self.theme.neutral
        if team:
            palette = self.theme.team_colors
            at = self.team_order.get(team.name, zlib.crc32(team.name.encode()))
            color = self.worn.get(team.name) or team.color or palette[at % len(palette)]
        pale = mix(color, WHITE, 0.9 if self.theme.solid else 0.96)
        strong = readable(color, pale)
        return (
            Colors(color, text_on(color), strong, pale)
            if self.theme.solid
            else Colors(WHITE, strong, strong, pale)
        )

    def logo(self, team: Team) -> Path | None:
        return self.logos.get(picture_key(team.name)) or self.logos.get(picture_key(team.title))

    def photo(self, team: Team, player: Player) -> Path | None:
        """Namesakes are told apart by a file named for the team and then the player."""
        return self.photos.get(picture_key(team.name + player.name)) or self.photos.get(
            picture_key(player.name)
        )


def make_look(
    kit: Kit | None = None,
    *,
    paper: str | None = None,
    theme: str | None = None,
    templates: str | Path | None = None,
    logos: str | Path | None = None,
    photos: str | Path | None = None,
    card: str | None = None,
    title: str = "",
    mark: str | Path | None = None,
    color: str = "",
    kids: bool = False,
) -> Look:
    """The kit gives the paper, unless one is named, and the order in which teams are given colors.

    `templates` is the user's folder. Its `logos/` and `photos/` are used unless others are named.
    `card` is a size in place of the theme's. A giver's `color` takes the place of its accent and neutral.
    """
    folders = Templates(Path(templates) if templates else None)
    chosen = load_theme(theme or DEFAULT_THEME, folders)
    if color:
        color = parse_color(color)
        chosen = replace(chosen, accent=readable(color), neutral=color)

    def pictures(named: str | Path | None, usual: str) -> Mapping[str, Path]:
        if not named and folders.own and (folders.own / usual).is_dir():
            named = folders.own / usual
        return pictures_in(Path(named) if named else None)

    return Look(
        paper=find_paper(paper or (kit.paper if kit else Kit.paper)),
        card=find_paper(card or chosen.card, "card").size,
        theme=chosen,
        templates=folders,
        type=Typesetter(font_chains(chosen.fonts, folders), chosen.red),
        team_order={team.name: at for at, team in enumerate(kit.teams if kit else ())},
        logos=pictures(logos, "logos"),
        photos=pictures(photos, "photos"),
        title=title,
        mark=Path(mark) if mark else None,
        kids=kids,
    ).among(kit.printed_teams if kit else ())
