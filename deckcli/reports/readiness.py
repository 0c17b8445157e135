"""Which of an event's players are ready, and the order in which reports name them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from deckcli.legality.results import CheckResults, is_missing
from deckcli.model import Player, SetAside, Verdict

Status = Literal["ready", "to fix", "missing"]

_SORTED_NUMBER_DIGITS = 12


class PlayerCounts(NamedTuple):
    total: int
    ready: int
    to_fix: int
    missing: int


class PlayerResults(NamedTuple):
    """All that a check says about one player."""

    player: Player
    status: Status
    verdicts: list[Verdict]
    set_aside: list[SetAside]


def deck_status(verdict: Verdict) -> Status:
    if verdict.legal:
        return "ready"
    if is_missing(verdict):
        return "missing"
    return "to fix"


def player_statuses(results: CheckResults) -> dict[str, Status]:
    """By the player's key. A player is ready if all of their decks are, and missing with none."""
    statuses: dict[str, Status] = {}
    for verdict in results.verdicts:
        if verdict.owner is None:
            continue
        status = deck_status(verdict)
        if statuses.setdefault(verdict.owner.key, status) != status:
            statuses[verdict.owner.key] = "to fix"
    if not results.is_partial:
        for decklist in results.set_aside:
            statuses.setdefault(decklist.player.key, "missing")
    return statuses


def count_players(results: CheckResults) -> PlayerCounts:
    counts = Counter(player_statuses(results).values())
    return PlayerCounts(
        total=counts.total(),
        ready=counts["ready"],
        to_fix=counts["to fix"],
        missing=counts["missing"],
    )


def results_by_player(results: CheckResults) -> list[PlayerResults]:
    """In the order of the players' names."""
    statuses = player_statuses(results)
    by_key: dict[str, PlayerResults] = {}

    def results_of(player: Player) -> PlayerResults:
        if player.key not in by_key:
            by_key[player.key] = PlayerResults(player, statuses[player.key], [], [])
        return by_key[player.key]

    for verdict in results.verdicts:
        if verdict.owner and verdict.owner.key in statuses:
            results_of(verdict.owner).verdicts.append(verdict)
    for decklist in results.set_aside:
        if decklist.player.key in statuses:
            results_of(decklist.player).set_aside.append(decklist)
    return sorted(by_key.values(), key=lambda entry: name_order(entry.player))


def other_problems(results: CheckResults) -> list[Verdict]:
    """The failing verdicts that are about no player, such as a forbidden change to the event."""
    return [
        verdict
        for verdict in results.verdicts
        if results.is_about_no_player(verdict) and not verdict.legal
    ]


def natural_order(text: str) -> str:
    """A sort key that ignores case and accents, and puts `Player 2` before `Player 10`."""
    from deckcli.events.names import name_key  # a check without an event does without it

    padded = re.sub(r"\d+", lambda number: number[0].zfill(_SORTED_NUMBER_DIGITS), text)
    return name_key(padded)


def name_order(player: Player) -> tuple[bool, str]:
    """A sort key. Players whose name is not known come last."""
    return not player.name, natural_order(player.name or player.key)


def in_player_order(verdicts: Iterable[Verdict]) -> Sequence[Verdict]:
    """A player's decks stay together, in the order that they had."""

    def order(verdict: Verdict) -> tuple[tuple[bool, str], str]:
        player = verdict.owner or Player(key="", name=verdict.player)
        return name_order(player), player.key

    return sorted(verdicts, key=order)
