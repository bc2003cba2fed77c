"""What a player is worth to a team, and the teamwork cards that make a changed team play by it.

A card shows how a player's own turns end, and nothing of what he does for his teammates. On a real team
their cards hold that already. When a roster changes, teamwork cards on its sheet make up the difference
between what the change is worth and what the cards alone show.
"""

from dataclasses import replace

import numpy as np

from kitgen.game.card import exact_output
from kitgen.game.deck import GOOD_TEAMWORK
from kitgen.game.kit import Kit
from kitgen.game.rules import BASELINE_MINUTES, STRETCHES
from kitgen.game.team import Player, Team
from kitgen.model.planner import with_marked_cards
from kitgen.model.profile import FREE_THROW_POSSESSIONS, Profile, average, ratio
from kitgen.model.ratings import rating_of
from kitgen.model.team_strength import strengths
from kitgen.store.bundled import data_table

TUNING = data_table("model")["worth"]
MOST_TEAMWORK = STRETCHES * len(GOOD_TEAMWORK)


def worth(kit: Kit, player: Player) -> float:
    """The points a game that his team loses without him, in his usual minutes. It is his draft value."""
    return round(_usual_share(kit, player) * kit.rules.minutes * worth_a_minute(kit, player), 1) + 0.0


def _usual_share(kit: Kit, player: Player) -> float:
    """How much of a game he played, when he played."""
    rating, length = rating_of(kit, player), kit.era_of(player).rules.minutes
    return float(
        min(rating.season.minutes / rating.games / length, 1) if rating.games else TUNING["unknown_share"]
    )


def worth_a_minute(kit: Kit, player: Player) -> float:
    """Points of margin over those who would replace him, against his own league.

    Shots and turnovers are his card's, so that an edit counts. The rest is his line's.
    """
    era, line = kit.era_of(player), rating_of(kit, player).topped_up
    turn = exact_output(player.card, player.free_throw, era.bonus)
    turns = ratio(line.plays, turn.plays)
    by_card = {name: turns * count for name, count in vars(turn).items() if name != "rebounds"}
    own, usual = (
        replace(line, **by_card) * ratio(1, line.minutes),
        average(era.baseline) * (1 / BASELINE_MINUTES),
    )
    extra_points = own.points - _shots(own) * ratio(usual.points, _shots(usual))
    deeds = TUNING["shots"] * (_shots(own) - _shots(usual)) + sum(
        weight * (getattr(own, name) - getattr(usual, name))
        for name, weight in TUNING["above_average"].items()
    )
    # Where a possession yields less, so does a steal or an assist, and so does a minute of a regular's time.
    deeds *= min(ratio(usual.points, usual.possessions) / TUNING["points_a_possession"], 1)
    presence = TUNING["minute"] * min(usual.points / TUNING["points_a_minute"], 1)
    return float(presence + TUNING["extra_points"] * extra_points + deeds)


def _shots(line: Profile) -> float:
    return line.output.shots + FREE_THROW_POSSESSIONS * line.free_throw_attempts


def worth_in_plan(kit: Kit, team: Team) -> float:
    """The worth of all its players, over their time in its plan."""
    return sum(_worths_in_plan(kit, team).values())


def _worths_in_plan(kit: Kit, team: Team) -> dict[str, float]:
    """Each player's worth over his time in the plan, or over his usual time if the plan only rounds that."""
    worths = {}
    for name, stretches in team.plan.time_on_floor().items():
        player, share = team.player(name), stretches / STRETCHES
        if player.minutes is None and abs(_usual_share(kit, player) - share) < 1 / STRETCHES:
            share = _usual_share(kit, player)
        worths[name] = share * kit.rules.minutes * worth_a_minute(kit, player)
    return worths


def with_teamwork(kit: Kit, before: Team, after: Team) -> Team:
    """`after`, with the teamwork cards that make it differ from `before` by what the change is worth.

    A worth is the gap to those who cover for a player. So a teammate who only plays more, or less, counts as
    he did before, unless he loses his place or his minutes were set.
    """
    old, new = _worths_in_plan(kit, before), _worths_in_plan(kit, after)
    for player in after.players:
        if player.name in new and player.among(before.players) and player.minutes is None:
            new[player.name] = old.get(player.name, 0)
    change = sum(new.values()) - sum(old.values())
    return with_strength(kit, after, strengths(kit, [before])[0] + change)


def with_strength(kit: Kit, team: Team, wanted: float) -> Team:
    """The team with the teamwork cards that bring it nearest to this margin over the kit's average team."""
    counts = sorted(range(-MOST_TEAMWORK, MOST_TEAMWORK + 1), key=abs)
    tried = [replace(team, plan=with_marked_cards(team.plan, "teamwork", count)) for count in counts]
    return tried[np.abs(strengths(kit, tried) - wanted).argmin()]
