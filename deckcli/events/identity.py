"""Which decklists are from the same player, and who that is on the roster.

A player is their id, else their email address, else their name. A decklist that states none of
these belongs to the player whom its file or folder is named for.
"""

from collections.abc import Iterable, Mapping, Sequence

from deckcli.base import limits
from deckcli.decklists.headings import EMAIL_KEYS, PLAYER_ID_KEYS
from deckcli.events import unsure_players
from deckcli.events.names import email_key, id_key, name_key, names_in_file_name, without_extension
from deckcli.events.person import (
    Person,
    PlayerKeys,
    are_twins,
    ids_differ,
    keys_of,
    mark_as_twins,
    may_be_from,
)
from deckcli.model import Finding, Player

_SHORTEST_ID_IN_A_PATH = 3
"""`2.ydk` is more likely someone's second deck than the deck of the player with id 2."""


def stated_player(headers: Mapping[str, str]) -> Player:
    """Who a decklist's headers say it is from. It has no key yet."""
    ids = [headers[key] for key in PLAYER_ID_KEYS if key in headers]
    emails = [headers[key] for key in EMAIL_KEYS if key in headers]
    return Player(
        key="",
        name=headers.get("player", ""),
        id=next(filter(id_key, ids), ""),
        email=next(filter(email_key, emails), ""),
        table=headers.get("table", ""),
        team=headers.get("team", ""),
    )


class People:
    def __init__(self, roster: Iterable[Player], *, merges_repeats: bool = False) -> None:
        """With `merges_repeats`, a line that the roster repeats is one player."""
        self.everyone: list[Person] = []
        self.by_source: dict[str, Person] = {}
        self.doubts: dict[str, Finding] = {}
        """By the source of each decklist that may be someone else's."""
        self._by_id: dict[str, Person] = {}
        self._by_email: dict[str, list[Person]] = {}
        self._by_name: dict[str, list[Person]] = {}
        self._keys: set[str] = set()

        self.merged_names: list[str] = []
        """Those that the roster repeats, and that were taken for one player's."""

        seen = set()
        known_by_name: dict[str, list[Person]] = {}
        for player in roster:
            claim = keys_of(player)
            has_only_name = not claim.id and not claim.email
            line = (claim, player.table, player.team) if has_only_name else claim
            identity = claim.id or line
            if identity in seen and not has_only_name:
                continue
            if identity in seen and merges_repeats:
                self.merged_names.append(player.name)
                continue
            seen.add(identity)
            person = self._new_person(player, claim)
            person.on_roster = True
            if has_only_name:
                known_by_name.setdefault(claim.name, []).append(person)
        for namesakes in known_by_name.values():
            if len(namesakes) > 1:
                mark_as_twins(namesakes)
        self.roster = list(self.everyone)
        self._roster_names = set(self._by_name)

    def add_lists(self, stated_by_source: Mapping[str, Player]) -> None:
        """Those that say most go first, so that the others can be told from them or join them."""
        claims = {source: keys_of(stated) for source, stated in stated_by_source.items()}

        def weakness(source: str) -> tuple[bool, ...]:
            claim = claims[source]
            return not claim.name, not claim.id, not claim.email, not self.is_on_roster(claim.name)

        for source in sorted(claims, key=weakness):
            claim = claims[source]
            if claim.name or self._by_id_or_email(claim):
                self._add(source, stated_by_source[source], claim)
            else:
                self.add_by_path(source, stated_by_source[source])

    def add_by_path(self, source: str, stated: Player) -> None:
        """If the path names nobody, and the decklist has no id or address, it is not added."""
        named = self._named_in_path(source)
        claim = keys_of(stated)
        if len(named) == 1 and not ids_differ(named[0], claim):
            self._join(source, named[0], stated, claim)
        elif are_twins(named):
            stated = stated._replace(name=named[0].player.name)
            self._add(source, stated, keys_of(stated))
        elif claim.id or claim.email:
            self._add(source, stated, claim)
        elif named:
            self.doubts[source] = _fits_several(named)

    def is_on_roster(self, key_of_name: str) -> bool:
        return key_of_name in self._roster_names

    def only_roster_player(self, name: str, source: str) -> Person | None:
        """The one who has this name, unless the decklist's path names someone else."""
        if not self.is_on_roster(name_key(name)):
            return None
        namesakes = self._by_name[name_key(name)]
        if len(namesakes) > 1 or self._named_in_path(source) not in ([], namesakes):
            return None
        return namesakes[0]

    def is_upload_of(self, source: str, person: Person) -> bool:
        """Whether a form has added their name to the file's, as in `my deck - Player 1.ydk`."""
        stem = without_extension(source).rpartition("/")[2]
        return any(name_key(part) in person.names for part in names_in_file_name(stem)[1:])

    def find(self, text: str) -> Sequence[Person]:
        """Those with this id, or else this address, or else this name."""
        named = self._by_name.get(name_key(text), [])
        if id_key(text) in self._by_id and not named:
            return [self._by_id[id_key(text)]]
        return self._by_email.get(email_key(text)) or named

    def _add(self, source: str, stated: Player, claim: PlayerKeys) -> None:
        namesakes = self._by_name.get(claim.name, [])
        candidates = self._by_id_or_email(claim)
        seats = [person for person in namesakes if person.on_roster]
        if seats and candidates and not any(person in namesakes for person in candidates):
            # The roster has this name as one player's, and the id or the address is another's.
            self.doubts[source] = _fits_several([*seats, *candidates])
            candidates = seats
            stated = stated._replace(id="", email="")
            claim = keys_of(stated)
        elif not candidates:
            candidates = [person for person in namesakes if may_be_from(person, claim)]
            if are_twins(candidates):
                candidates = self._seat_twin(source, candidates, claim)
            if len(candidates) == 1 and candidates[0].on_roster and (claim.id or claim.email):
                candidates[0].is_seated_by_name = True

        if len(candidates) == 1:
            self._join(source, candidates[0], stated, claim)
        elif candidates:
            self.doubts[source] = _fits_several(candidates)
        else:
            rivals = [person for person in namesakes if self._may_be_mistyped(person, claim)]
            person = self._new_person(stated, claim)
            self._join(source, person, stated, claim)
            for rival in rivals[: unsure_players.MOST_PLAYERS_NAMED]:
                doubt = unsure_players.one_name_twice(rival.player, person.player)
                person.doubt = rival.doubt = doubt

    def _seat_twin(self, source: str, twins: list[Person], claim: PlayerKeys) -> list[Person]:
        """Any free place will do, as the roster does not tell them apart."""
        free = [person for person in twins if not person.has_list]
        if not free:
            return twins
        seat = free[0]
        for other in self._by_name[claim.name]:
            if other.has_list and other in twins:
                self.doubts[source] = unsure_players.one_twin_or_another(seat.player)
                if not other.id and not other.sent_emails:
                    other.doubt = self.doubts[source]
            elif claim.email in other.sent_emails:
                seat.doubt = other.doubt = unsure_players.one_twin_or_another(seat.player)
        if claim.id or claim.email:  # the key must not depend on the order of the decklists
            seat.player = seat.player._replace(key=self._new_key(claim))
        return [seat]

    def _by_id_or_email(self, claim: PlayerKeys) -> list[Person]:
        if claim.id in self._by_id:
            return [self._by_id[claim.id]]
        sharers = self._by_email.get(claim.email, [])
        sharers = [person for person in sharers if not ids_differ(person, claim)]
        return [person for person in sharers if claim.name in person.names] or sharers

    def _may_be_mistyped(self, namesake: Person, claim: PlayerKeys) -> bool:
        """Whether two ids or addresses under one name may be one player's after all."""
        return namesake.is_seated_by_name or claim.email in namesake.sent_emails

    def _named_in_path(self, source: str) -> list[Person]:
        parts = without_extension(source).split("/")[::-1]
        for part in parts:
            if name_key(part) in self._by_name:
                return self._by_name[name_key(part)]
        for part in parts:
            named = []
            for name in names_in_file_name(part):
                if len(name) >= _SHORTEST_ID_IN_A_PATH or not name.isdecimal():
                    named.append(self.find(name))
            if any(named):
                return _narrowed(named)
        return []

    def _new_key(self, claim: PlayerKeys) -> str:
        key = claim.name
        if claim.id or claim.email:
            key = f"id:{claim.id}" if claim.id else f"email:{claim.email}"
        if key in self._keys:
            key = f"{key}:{len(self._keys)}"
        self._keys.add(key)
        return key

    def _new_person(self, player: Player, claim: PlayerKeys) -> Person:
        person = Person(player._replace(key=self._new_key(claim)))
        self.everyone.append(person)
        self._index(person, claim, player.name)
        return person

    def _join(self, source: str, person: Person, stated: Player, claim: PlayerKeys) -> None:
        """What is known already stands, so the roster's word comes before a decklist's."""
        self.by_source[source] = person
        person.has_list = True
        details = [known or new for known, new in zip(person.player, stated, strict=True)]
        person.player = Player(*details)
        if claim.email:
            person.sent_emails.add(claim.email)
        self._index(person, claim, stated.name)

    def _index(self, person: Person, claim: PlayerKeys, name: str) -> None:
        if claim.id:
            person.id = claim.id
            self._by_id[claim.id] = person
        if claim.email:
            _add_sharer(self._by_email.setdefault(claim.email, []), person)
        if claim.name and claim.name not in person.names:
            person.names[claim.name] = name
            _add_sharer(self._by_name.setdefault(claim.name, []), person)


def _add_sharer(sharers: list[Person], person: Person) -> None:
    if len(sharers) < limits.NAMESAKES and person not in sharers:
        sharers.append(person)


def _narrowed(groups: Sequence[Sequence[Person]]) -> list[Person]:
    """In `Player 1 - 0101`, the id tells which of two namesakes is meant."""
    groups = [group for group in groups if group]
    everyone = list(dict.fromkeys(person for group in groups for person in group))
    in_all = [person for person in everyone if all(person in group for group in groups)]
    return in_all or everyone


def _fits_several(people: Sequence[Person]) -> Finding:
    return unsure_players.fits_several([person.player for person in people])
