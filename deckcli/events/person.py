"""A player while their decklists are being gathered, and who a decklist says it is from."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from deckcli.events.names import email_key, id_key, name_key
from deckcli.model import Finding, Player


class PlayerKeys(NamedTuple):
    """The keys of who a decklist says it is from. What it does not say is empty."""

    id: str
    email: str
    name: str


@dataclass(eq=False)
class Person:
    """A player, while their decklists are being gathered."""

    player: Player
    id: str = ""
    on_roster: bool = False
    names: dict[str, str] = field(default_factory=dict)
    """By key."""
    sent_emails: set[str] = field(default_factory=set)
    is_seated_by_name: bool = False
    """Whether only a name ties an id or an address from a decklist to this place on the roster."""
    has_twin: bool = False
    """Whether the roster has the name again, with no id or address to tell the two apart."""
    has_list: bool = False
    doubt: Finding | None = None


def keys_of(player: Player) -> PlayerKeys:
    return PlayerKeys(id_key(player.id), email_key(player.email), name_key(player.name))


def ids_differ(person: Person, claim: PlayerKeys) -> bool:
    return bool(person.id and claim.id) and person.id != claim.id


def may_be_from(namesake: Person, claim: PlayerKeys) -> bool:
    """People often answer a form from another address than the roster has."""
    has_other_email = bool(claim.email and namesake.sent_emails)
    return not ids_differ(namesake, claim) and not has_other_email


def mark_as_twins(twins: Sequence[Person]) -> None:
    """It cannot be told who has which table or team, and none is better than a wrong one."""
    tables = {person.player.table for person in twins}
    teams = {person.player.team for person in twins}
    for person in twins:
        person.has_twin = True
        if len(tables) > 1:
            person.player = person.player._replace(table="")
        if len(teams) > 1:
            person.player = person.player._replace(team="")


def are_twins(people: Sequence[Person]) -> bool:
    if not all(person.has_twin for person in people):
        return False
    return len({name_key(person.player.name) for person in people}) == 1
