"""What a format allows in a turn, from the keys of `[setup]` that this play model declares."""

from collections.abc import Sequence
from typing import NamedTuple

from deckcli.model import Setup


class TurnLimits(NamedTuple):
    summons: int
    """Normal Summons a turn."""
    monster_zones: int
    tribute_levels: Sequence[int]
    """The lowest level that needs one tribute, two tributes, and so on."""
    plays: int | None
    """Cards of any kind that may be played in a turn, if that is limited."""
    hand_limit: int | None


def read_turn_limits(setup: Setup) -> TurnLimits:
    return TurnLimits(
        summons=setup.summons,
        monster_zones=setup.monster_zones,
        tribute_levels=setup.tribute_levels,
        plays=setup.plays,
        hand_limit=setup.hand_limit,
    )
