"""Which cards and team sheets come out differently in two kits, found by drawing them."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple, TypeVar

from kitgen.game.figures import Figures, PlayerFigures
from kitgen.game.kit import Kit
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.cards.back import draw_back
from kitgen.render.cards.front import PlayerCard, draw_front
from kitgen.render.look import Look, make_look
from kitgen.render.sheets.team_sheets import draw_team_sheet

Key = TypeVar("Key")
Drawings = Mapping[Key, Callable[[Pdf], None]]


class Edition(NamedTuple):
    kit: Kit
    players: Mapping[tuple[str, str], PlayerFigures]  # by team and name


def redrawn_cards(old: Edition, new: Edition) -> set[tuple[str, str]]:
    """Among the cards that both have, by team and name."""

    def both_sides(pdf: Pdf, card: PlayerCard) -> None:
        draw_front(pdf, card)
        draw_back(pdf, card)

    before, after = (
        {
            (team.name, player.name): partial(
                both_sides, card=PlayerCard(team, player, figures[team.name, player.name])
            )
            for team, player in kit.players()
        }
        for kit, figures in (old, new)
    )
    return _differing(make_look(old.kit), before, make_look(new.kit), after)


def redrawn_sheets(
    old: Kit, old_figures: Mapping[str, Figures], new: Kit, new_figures: Mapping[str, Figures]
) -> set[str]:
    """Among the teams that both have. Each team comes with the figures that its sheet is printed from."""
    before, after = (
        {
            team.name: partial(draw_team_sheet, kit=kit, team=team, figures=figures[team.name])
            for team in kit.teams
        }
        for kit, figures in ((old, old_figures), (new, new_figures))
    )
    return _differing(make_look(old), before, make_look(new), after, turned=True)


def _differing(
    old_look: Look, before: Drawings[Key], new_look: Look, after: Drawings[Key], turned: bool = False
) -> set[Key]:
    """Both go into one file, so that the same letter, or the same repeated part, has the same code."""
    pdf = Pdf(new_look, "", new_look.paper.size.turned if turned else None)

    def drawn(look: Look, draw: Callable[[Pdf], None]) -> str:
        pdf.look = look
        draw(pdf)
        content: str = pdf.canvas.getCurrentPageContent()
        pdf.end_page()
        return content

    return {
        key for key in after if key in before and drawn(old_look, before[key]) != drawn(new_look, after[key])
    }
