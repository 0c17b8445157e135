"""Follows the Monster Zones through a line, to know which of them the player must be told."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deckcli.model import Card
from deckcli.simulate.lines import EXTRA_MONSTER_ZONE, Change, Play

_EXACT_PLACES = {"linked zone", "main monster zone", "extra monster zone"}

_ChangeIndex = tuple[int, int]
"""The index of a play, and that of one of its changes."""


class ToldPlay(NamedTuple):
    play: Play
    """In it, a monster that could go to any zone has no `to_zone`."""
    hosts: Mapping[int | None, Card]
    """By zone: the monsters that it attaches or equips cards to, or detaches them from."""


def plays_as_told(plays: Sequence[Play]) -> list[ToldPlay]:
    kept = _arrivals_that_matter(plays)
    monsters: dict[int | None, Card] = {}
    told = []
    for play_index, play in enumerate(plays):
        changes = []
        hosts = {}
        for index, change in enumerate(play.changes):
            zone = host_zone(change)
            if zone in monsters:
                hosts[zone] = monsters[zone]
            if change.destination == "monster zone" and change.card:
                monsters[change.to_zone] = change.card
            if change.destination == "monster zone" and (play_index, index) not in kept:
                change = change._replace(to_zone=None)
            changes.append(change)
        told.append(ToldPlay(play._replace(changes=changes), hosts))
    return told


def host_zone(change: Change) -> int | None:
    if change.how == "detach":
        return change.from_zone
    if change.how == "equip" or change.destination == "materials":
        return change.to_zone
    return None


def zone_name(zone: int) -> str:
    if zone == EXTRA_MONSTER_ZONE:
        return "the left Extra Monster Zone"
    return f"Main Monster Zone {zone + 1}"


def _arrivals_that_matter(plays: Sequence[Play]) -> set[_ChangeIndex]:
    """When a play rests on a zone, each monster on the field could be in its way."""
    kept: set[_ChangeIndex] = set()
    arrivals_by_zone: dict[int, _ChangeIndex] = {}
    for play_index, play in enumerate(plays):
        if _asks_about_arrows(play):
            kept.update(arrivals_by_zone.values())
        for index, change in enumerate(play.changes):
            has_left = change.kind == "move" and change.origin == "monster zone"
            if has_left and change.from_zone is not None:
                arrivals_by_zone.pop(change.from_zone, None)
            if change.destination != "monster zone" or change.to_zone is None:
                continue
            arrivals_by_zone[change.to_zone] = (play_index, index)
            if _needs_its_zone(change):
                kept.update(arrivals_by_zone.values())
    return kept


def _asks_about_arrows(play: Play) -> bool:
    effect = play.effect
    if effect is None:
        return False
    places = [place for condition in effect.if_ for place in condition.in_]
    if effect.event:
        places.extend([*effect.event.to, *effect.event.from_])
    for change in play.changes:
        if change.step:
            places.extend(change.step.from_)
    return "linked zone" in places or "extra monster zone" in [*places, *effect.in_]


def _needs_its_zone(arrival: Change) -> bool:
    """A Link Monster's usual place is the Extra Monster Zone, and that of others a Main one."""
    if arrival.step and arrival.step.to in _EXACT_PLACES:
        return True
    types = arrival.card.values("type") if arrival.card else ()
    is_in_extra_zone = arrival.to_zone == EXTRA_MONSTER_ZONE
    if arrival.origin == "extra deck" and "Link" in types:
        return not is_in_extra_zone
    is_face_up_pendulum = "Pendulum" in types and arrival.how == "special summon"
    return is_in_extra_zone or (arrival.origin == "extra deck" and is_face_up_pendulum)
