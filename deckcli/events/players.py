"""What an event asks of a list beyond its cards: who it is from, and that each player has just one."""

import re
from collections.abc import Iterator, Sequence

from deckcli.base.words import did_you_mean, fold, join_words, quoted
from deckcli.events.event import Event
from deckcli.model import Container, Finding, Verdict

_EXTENSION = re.compile(r"\.\w{1,5}$")
_MOST_COMPARISONS = 100_000


class Players:
    """A list that states no player is known by the name of its file, or of a folder that it is in."""

    def __init__(self, event: Event, verdicts: Sequence[Verdict]) -> None:
        self._roster = {_identity(name): name for name in _roster(event)}
        self._names = {_identity(v.player): v.player for v in verdicts if v.player} | self._roster
        self._identities = {verdict.source: self._identify(verdict) for verdict in verdicts}
        self._lists: dict[str, list[str]] = {}
        for source, identity in self._identities.items():
            self._lists.setdefault(identity, []).append(source)
        self._absent = [
            name for identity, name in self._roster.items() if identity not in self._lists
        ]
        strangers = len(self._lists.keys() - self._roster.keys())
        self._suggested = self._absent if strangers * len(self._absent) <= _MOST_COMPARISONS else []

    def _identify(self, verdict: Verdict) -> str:
        if verdict.player:
            return _identity(verdict.player)
        stem = _EXTENSION.sub("", verdict.source)
        names = map(_identity, reversed(stem.split("/"))) if self._names else ()
        return next((name for name in names if name in self._names), f"/{stem.casefold()}")

    def sources_of(self, player: str) -> Sequence[str]:
        """How the reports name a player's lists, or the lack of one."""
        identity = _identity(player)
        return self._lists.get(identity) or (
            [f"roster/{self._roster[identity]}"] if identity in self._roster else []
        )

    def known(self) -> list[str]:
        return list(self._names.values())

    def applied(self, verdict: Verdict) -> Verdict:
        """The verdict with its player, and with what is wrong between the two."""
        identity = self._identities[verdict.source]
        if not verdict.player and identity in self._names:
            verdict = verdict._replace(headers={**verdict.headers, "player": self._names[identity]})
        more = list(self._findings(verdict, identity))
        return verdict._replace(findings=[*more, *verdict.findings]) if more else verdict

    def _findings(self, verdict: Verdict, identity: str) -> Iterator[Finding]:
        if len(lists := self._lists[identity]) > 1:
            others = [source for source in lists[:4] if source != verdict.source][:3]
            others += [f"{len(lists) - 4:,} more"] if len(lists) > 4 else []
            message = f"{verdict.player or 'this player'} has {len(lists):,} lists: {join_words(['this one', *others])}"
            yield Finding(
                "duplicate-player", "unverified", message, fix="keep only the one that counts"
            )
        if self._roster and identity not in self._roster:
            name = verdict.player or verdict.source.rpartition("/")[2]
            message = f"{quoted(name)} is not on the roster{did_you_mean(name, self._suggested)}"
            yield Finding(
                "not-on-roster",
                "unverified",
                message,
                fix="correct the name, or add it to the roster",
            )

    def without_lists(self, format_id: str) -> Iterator[Verdict]:
        for name in self._absent:
            finding = Finding(
                "missing-list", "unverified", f"{name} is on the roster, and has sent no list"
            )
            verdict = Verdict(f"roster/{name}", format_id, [finding], headers={"player": name})
            yield verdict._replace(format_from="event", container=Container("", 0))


def _identity(name: str) -> str:
    """A name apart from case, accents and what stands between its words."""
    return " ".join(filter(None, map(fold, re.split(r"[\s_.,-]+", name)))) or name


def _roster(event: Event) -> Sequence[str]:
    if not isinstance(event.roster, str):
        return event.roster
    from deckcli.events.signups import read_roster

    if not (event.folder / event.roster).is_file():
        raise event.document.error(["roster"], f"there is no file {event.roster}")
    if not (names := read_roster(event.folder / event.roster)):
        raise event.document.error(["roster"], f"{event.roster} names no players")
    return names
