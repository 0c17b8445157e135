"""`unsure-player`: the ways in which it may be unsure whose a decklist is."""

from collections.abc import Sequence

from deckcli.base.words import join_words, quoted
from deckcli.events.names import described
from deckcli.model import Finding, Player

MOST_PLAYERS_NAMED = 4


def fits_several(players: Sequence[Player]) -> Finding:
    names = join_words([described(player) for player in players], "or", most=MOST_PLAYERS_NAMED)
    return _doubt(f"the decklist may be from {names}", "give it the player's own name and id")


def one_name_twice(first: Player, second: Player) -> Finding:
    players = f"{quoted(described(first))} and {quoted(described(second))}"
    return _doubt(
        f"{players} may be one player or two",
        "correct the id or the address if one is wrong, or else put both on the roster",
    )


def one_twin_or_another(twin: Player) -> Finding:
    name = quoted(twin.name)
    return _doubt(
        f"the roster has {name} more than once, and two decklists may be from one of them",
        "give each decklist its player's own id or email address",
    )


def _doubt(message: str, fix: str) -> Finding:
    return Finding(rule="unsure-player", severity="unverified", message=message, fix=fix)
