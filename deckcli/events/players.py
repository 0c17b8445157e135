"""What an event asks of a list beyond its cards: who it is from, and that each player has just one."""

import re
from collections.abc import Iterator, Sequence

from deckcli.base.words import did_you_mean, fold, listed, quoted
from deckcli.events.event import Event
from deckcli.model import Finding, Verdict

_EXTENSION = re.compile(r"\.\w{1,5}$")


class Players:
    """A list that states no player is known by its file's name."""

    def __init__(self, event: Event, verdicts: Sequence[Verdict]) -> None:
        self._event = event
        self._roster = {_identity(name): name for name in _roster(event)}
        self._identities = {verdict.source: self._identify(verdict) for verdict in verdicts}
        self._lists: dict[str, list[str]] = {}
        for source, identity in self._identities.items():
            self._lists.setdefault(identity, []).append(source)

    def _identify(self, verdict: Verdict) -> str:
        if verdict.player:
            return _identity(verdict.player)
        stem = _EXTENSION.sub("", verdict.source)
        names = map(_identity, reversed(stem.split("/"))) if self._roster else ()
        return next((name for name in names if name in self._roster), f"/{stem.casefold()}")

    def is_from(self, verdict: Verdict, player: str) -> bool:
        return self._identities[verdict.source] == _identity(player)

    def findings(self, verdict: Verdict) -> Iterator[Finding]:
        for key in self._event.require if verdict.counts else ():
            if not verdict.headers.get(key):
                fix = f'add a line "# {key}: ..." to the list'
                yield Finding("missing-detail", "unverified", f"the list does not state its {key}", fix=fix)
        identity = self._identities[verdict.source]
        if len(lists := self._lists[identity]) > 1:
            others = [source for source in lists[:5] if source != verdict.source]
            message = f"{verdict.player or 'this player'} has {len(lists)} lists: this one and {listed(others, most=3)}"
            yield Finding("duplicate-player", "unverified", message, fix="keep only the one that counts")
        if self._roster and identity not in self._roster:
            name = verdict.player or verdict.source.rpartition("/")[2]
            absent = (player for key, player in self._roster.items() if key not in self._lists)
            message = f"{quoted(name)} is not on the roster{did_you_mean(name, absent)}"
            yield Finding("not-on-roster", "unverified", message, fix="correct the name, or add it to the roster")

    def without_lists(self, format_id: str) -> Iterator[Verdict]:
        for identity, name in self._roster.items():
            if identity not in self._lists:
                finding = Finding("missing-list", "unverified", f"{name} is on the roster, and has sent no list")
                yield Verdict(
                    f"roster/{name}",
                    format_id,
                    [finding],
                    headers={"player": name},
                    format_from="event",
                    within=("", 0),
                )


def _identity(name: str) -> str:
    """A name apart from case, accents and what stands between its words."""
    return " ".join(filter(None, map(fold, re.split(r"[\s_.,-]+", name)))) or name


def _roster(event: Event) -> Sequence[str]:
    if not isinstance(event.roster, str):
        return event.roster
    from deckcli.events.signups import read_roster

    return read_roster(event.folder / event.roster)
