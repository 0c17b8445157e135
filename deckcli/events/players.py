"""Who each decklist is from, which of them count, and whether each player has sent enough."""

from collections import Counter
from collections.abc import Sequence

from deckcli.base.errors import DeckcliError
from deckcli.base.words import did_you_mean, join_words, pluralize, quoted
from deckcli.events import player_findings
from deckcli.events.event import Event
from deckcli.events.identity import People, stated_player
from deckcli.events.intake import Intake
from deckcli.events.name_likeness import seem_to_be_several_people
from deckcli.events.names import described, name_key, without_extension
from deckcli.events.person import Person
from deckcli.events.resubmissions import Choice, SentList, choose_lists, slot_of
from deckcli.model import Container, Finding, Player, SetAside, Verdict

_MOST_NAME_COMPARISONS = 100_000
"""With more, looking for the right spelling of each name that is not on the roster is too slow."""
_MOST_NAMESAKES_SHOWN = 9
_NOBODY = Player(key="")


class Players:
    def __init__(self, event: Event, intake: Intake, verdicts: Sequence[Verdict]) -> None:
        """`verdicts` are on each decklist by itself."""
        self._event = event
        self._intake = intake
        self._people = _people_on_roster(event)
        self._stated: dict[str, Player] = {}
        """By source: who each decklist says it is from."""
        self._named_as_deck: set[str] = set()
        """The sources of the decklists that give their player as the deck's name."""
        self._owners = self._find_owners(verdicts)
        self._sources_by_key: dict[str, list[str]] = {}
        for source, owner in self._owners.items():
            self._sources_by_key.setdefault(owner.key, []).append(source)

        self.set_aside: dict[str, SetAside] = {}
        """By source."""
        self._findings: dict[str, list[Finding]] = {}
        headers = {verdict.source: verdict.headers for verdict in verdicts}
        is_one_list_enough = event.decks_per_player == 1 and not event.deadline
        for sources in self._sources_by_key.values():
            if len(sources) == 1 and is_one_list_enough:
                continue
            lists = []
            for source in sources:
                number = headers[source].get("deck number", "")
                name = headers[source].get("name", "")
                lists.append(self._sent_list(source, slot_of(number, name)))
            self._record(lists, choose_lists(event, lists))
        for sources in self._sources_by_key.values():
            if len(sources) > 1 or self._people.roster:
                self._address_to_sender(sources)

        self._absentees = self._find_absentees()
        self._unsent_names = [
            person.player.name
            for person in self._people.roster
            if person.player.key not in self._sources_by_key
        ]
        stranger_count = len(self._sources_by_key) + len(self._unsent_names)
        stranger_count -= len(self._people.roster)
        comparisons = stranger_count * len(self._unsent_names)
        self._can_suggest_names = comparisons <= _MOST_NAME_COMPARISONS

    def _find_owners(self, verdicts: Sequence[Verdict]) -> dict[str, Player]:
        stated = self._stated
        for verdict in verdicts:
            if verdict.headers:
                stated[verdict.source] = self._stated_player(verdict)
        self._people.add_lists(stated)
        if self._people.everyone:  # making keys is slow, and a large event may name nobody
            for verdict in verdicts:
                if not verdict.headers:
                    self._people.add_by_path(verdict.source, _NOBODY)

        owners = {}
        for verdict in verdicts:
            source = verdict.source
            if source in self._people.by_source:
                owners[source] = self._people.by_source[source].player
                continue
            # The owner is unknown, but `a.txt` and `a.ydk` have the same one, and so have the
            # decks of one row. The slash sets this key apart from those of names.
            answer = self._intake.answers.get(source)
            path = answer.source if answer else without_extension(source)
            details = stated.get(source, _NOBODY)[1:]
            owners[source] = Player(f"/{path.casefold()}", *details)
        return owners

    def _stated_player(self, verdict: Verdict) -> Player:
        """Of the names in a row, the one that the roster has is the one to go by."""
        player = stated_player(verdict.headers)
        answer = self._intake.answers.get(verdict.source)
        if answer and len(answer.names) > 1:
            on_roster = [name for name in answer.names if self._people.is_on_roster(name_key(name))]
            player = player._replace(name=(on_roster or answer.names)[0])
        deck_name = verdict.headers.get("name")
        if deck_name and not player.name and self._people.roster:
            person = self._people.only_roster_player(deck_name, verdict.source)
            if person:
                self._named_as_deck.add(verdict.source)
                player = player._replace(name=person.player.name)
        return player

    def _sent_list(self, source: str, slot: str) -> SentList:
        return SentList(
            source=source,
            answer=self._intake.answers.get(source),
            slot=slot,
            correction=self._intake.submissions[source].correction,
            has_sure_owner=source not in self._people.doubts,
        )

    def _address_to_sender(self, sources: Sequence[str]) -> None:
        """A player goes by the address of the decklist that counts, and by its name.

        The roster's spelling of the name stands, as card pools and sheets go by it.
        """
        counted = [source for source in sources if source not in self.set_aside]
        sure = [source for source in counted if source not in self._people.doubts]
        last = (sure or counted or sources)[-1]
        person = self._people.by_source.get(last)
        sender = self._stated.get(last)
        if not person or not sender:
            return
        owner = self._owners[last]
        is_renamed = sender.name and name_key(sender.name) != name_key(owner.name)
        if is_renamed and not person.on_roster:
            owner = owner._replace(name=sender.name, email="")
        if sender.email:
            owner = owner._replace(email=sender.email)
        for source in sources:
            self._owners[source] = owner
            if source in self.set_aside:
                self.set_aside[source] = self.set_aside[source]._replace(player=owner)

    def _record(self, lists: Sequence[SentList], choice: Choice) -> None:
        owner = self._owners[lists[0].source]
        for source, reason in choice.set_aside.items():
            sent = self._intake.submissions[source].sent
            self.set_aside[source] = SetAside(source, owner, reason, sent)
        count_findings = player_findings.wrong_number_of_lists(self._event, owner, choice)
        for each in choice.counted:
            findings = [choice.doubts.get(each.source), count_findings.get(each.source)]
            self._findings[each.source] = [finding for finding in findings if finding]
            if choice.empty_rows:
                self._findings[each.source].append(player_findings.empty_rows(choice.empty_rows))

    def _find_absentees(self) -> dict[str, Player]:
        """Those with no decklist that counts, by what reports call the entry that says so."""
        absent = {}
        for person in self._people.roster:
            if person.player.key not in self._sources_by_key:
                absent[person.player.key] = person.player
        for decklist in self.set_aside.values():
            sources = self._sources_by_key[decklist.player.key]
            is_first = decklist.source == sources[0]
            if is_first and all(source in self.set_aside for source in sources):
                absent[decklist.player.key] = decklist.player

        name_counts = Counter(player.name for player in absent.values())
        absentees: dict[str, Player] = {}
        for player in absent.values():
            is_name_enough = player.name and name_counts[player.name] == 1
            source = f"roster/{player.name if is_name_enough else described(player)}"
            if source in absentees or not described(player):
                source = f"{source}#{len(absentees) + 1}"
            absentees[source] = player
        return absentees

    def warnings(self) -> list[str]:
        return [*self._repeated_name_warnings(), *self._unlike_name_warnings()]

    def _unlike_name_warnings(self) -> list[str]:
        """They are one player by rule, so a mistyped id would cost another player their list."""
        warnings = []
        for person in self._people.everyone:
            if len(person.names) > 1 and seem_to_be_several_people(person.names):
                names = join_words([quoted(name) for name in person.names.values()], most=4)
                warnings.append(
                    f"{names} have one id or address, and so count as one player\n"
                    "fix: if they are different people, correct it in the sheet or the decklist"
                )
        return warnings

    def _repeated_name_warnings(self) -> list[str]:
        names = list(dict.fromkeys(self._people.merged_names))
        if not names:
            return []
        repeated = join_words([quoted(name) for name in names], most=3)
        return [
            f"the roster repeats {repeated}; a repeated name is one player "
            "unless event.toml sets `resubmissions`"
        ]

    def is_from_nobody(self, source: str) -> bool:
        """Whether it is a file that neither the roster nor the form has one player for."""
        if source in self._people.by_source:
            return False
        is_unmatched_upload = source in self._intake.doubts
        if not self._people.roster and not is_unmatched_upload:
            return False
        return source not in self._intake.answers and not self._owners[source].name

    def names(self) -> list[str]:
        """Everyone who is on the roster, or is named in a decklist."""
        return [name for person in self._people.everyone for name in person.names.values()]

    def sources_of(self, player: str) -> Sequence[str]:
        """What reports call a player's decklists, and the entry that says that none counts.

        `player` is a name, an id or an email address.
        """
        people = self._people.find(player)
        if len(people) > 1:
            namesakes = [self._told_apart(person) for person in people[:_MOST_NAMESAKES_SHOWN]]
            problem = f"{quoted(player)} may be any of {len(people):,} players"
            advice = "give a name, id or address that only one of them has"
            raise DeckcliError("\n".join([f"{problem}; {advice}", *namesakes]))
        if not people:
            return []
        key = people[0].player.key
        return [*self._sources_by_key.get(key, []), *self.absentee_sources({key})]

    def refuse_only_superseded(self, sources: Sequence[str]) -> None:
        """A check of nothing but decklists that do not count would pass with no verdict."""
        if not all(source in self.set_aside for source in sources):
            return
        first = self.set_aside[sources[0]]
        counted = [
            each for each in self._sources_by_key[first.player.key] if each not in self.set_aside
        ]
        if counted:
            instead = join_words(counted, most=3)
            raise DeckcliError(f"{first.source} is {first.reason}; what counts is {instead}")

    def _told_apart(self, person: Person) -> str:
        sources = self._sources_by_key.get(person.player.key, ["no decklist"])
        return f"{described(person.player)}: {join_words(sources, most=3)}"

    def absentee_sources(self, keys: set[str]) -> list[str]:
        return [source for source, player in self._absentees.items() if player.key in keys]

    def complete_verdict(self, verdict: Verdict) -> Verdict:
        """The verdict with its owner, and with any findings about that player."""
        source = verdict.source
        owner = self._owners[source]
        person = self._people.by_source.get(source)
        headers = verdict.headers
        if owner.name and not verdict.player:
            headers = {**headers, "player": owner.name}

        doubts = list(self._intake.doubts.get(source, ()))
        doubt_of_owner = self._people.doubts.get(source) or (person and person.doubt)
        if doubt_of_owner and not any(doubt.rule == "unmatched-upload" for doubt in doubts):
            doubts.append(doubt_of_owner)
        findings = [*self._findings.get(source, ()), *doubts]
        is_on_roster = person.on_roster if person else source in self._people.doubts
        if self._people.roster and not is_on_roster and not doubt_of_owner:
            findings.append(self._not_on_roster(source, owner))
        if self._event.required_details and person and self._is_named(source, person):
            met = player_findings.missing_detail("player")
            verdict = verdict._replace(findings=[each for each in verdict.findings if each != met])
        notes = []
        if source in self._named_as_deck:
            notes.append(player_findings.named_as_deck(owner.name))
        if person and len(person.names) > 1:
            notes.append(player_findings.several_names(list(person.names.values())))
        if findings or notes:
            all_findings = [*findings, *verdict.findings, *notes]
            return verdict._replace(owner=owner, headers=headers, findings=all_findings)
        return verdict._replace(owner=owner, headers=headers)

    def _is_named(self, source: str, person: Person) -> bool:
        """Whether it as good as states its player. A file called `Player 1.txt` does not."""
        if source in self._named_as_deck:
            return True
        return person.on_roster and self._people.is_upload_of(source, person)

    def _not_on_roster(self, source: str, owner: Player) -> Finding:
        name = described(owner) or source.rpartition("/")[2]
        hint = ""
        namesakes = [person for person in self._people.find(owner.name) if person.on_roster]
        if namesakes:
            hint = f", which has {quoted(described(namesakes[0].player))}"
        elif self._can_suggest_names:
            hint = did_you_mean(owner.name or name, self._unsent_names)
        return player_findings.not_on_roster(name, hint, has_name=bool(owner.name))

    def absentee_verdicts(self, format_id: str) -> list[Verdict]:
        """A verdict for each player who is on the roster or was late, and has no decklist."""
        verdicts = []
        for source, player in self._absentees.items():
            late = [self.set_aside[each] for each in self._sources_by_key.get(player.key, [])]
            verdict = Verdict(
                source=source,
                format=format_id,
                findings=[player_findings.missing_list(self._event, player, late)],
                headers={"player": player.name} if player.name else {},
                format_from="event",
                owner=player,
                container=Container(file=""),  # there is no file for a report to point at
            )
            verdicts.append(verdict)
        return verdicts


def no_lists_note(event: Event) -> str:
    note = f"there are no decklists in {', '.join(event.decklist_paths)} yet"
    roster = _people_on_roster(event).roster
    if roster:
        note += f"; the roster has {pluralize(len(roster), 'player')}"
    return note


def _people_on_roster(event: Event) -> People:
    """An event file from deckcli 1.0 has no `resubmissions`, and keeps its verdicts."""
    merges_repeats = "resubmissions" not in event.document.data
    return People(_read_roster(event), merges_repeats=merges_repeats)


def _read_roster(event: Event) -> Sequence[Player]:
    if event.roster_file is None:
        return [Player(key="", name=name) for name in event.roster_names]
    from deckcli.events.roster import read_roster

    path = event.folder / event.roster_file
    if not path.is_file():
        raise event.document.error(["roster"], f"there is no file {event.roster_file}")
    players = read_roster(path)
    if not players:
        raise event.document.error(["roster"], f"{event.roster_file} names no players")
    return players
