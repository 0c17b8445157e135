"""Verdicts that can be shown to everyone: who has what kind of fault, but not with which cards.

Each value is built anew from what is known to be harmless, so a new rule or field shows nothing.
"""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from deckcli.base.words import pluralize
from deckcli.legality.results import GENERAL_RULES, CheckResults, is_missing
from deckcli.legality.rules import public_messages
from deckcli.model import Container, Finding, Player, Ruling, SetAside, Verdict
from deckcli.reports.readiness import in_player_order, name_order

_PUBLIC_MESSAGES = {
    **public_messages(),
    "unreadable": "the decklist could not be read",
    "not-in-lock": "a card that the lock lacks was looked up in the catalogue",
    "ruling": "a judge has ruled on this decklist",
    "judge-entry": "a judge has entered this decklist",
    "protected-file": "the change touches a file that only an organiser may change",
    "several-players": "the change touches the decklists of several players",
    "lapsed-ruling": "a judge's ruling on this decklist no longer holds",
    "missing-list": "a decklist is missing",
    "removed-list": "the change removes the player's decklist",
    "duplicate-player": "the player has too many decklists",
    "too-few-lists": "the player has too few decklists",
    "not-on-roster": "the player is not on the roster",
    "unsure-player": "it is not sure whose decklist this is",
    "unsure-time": "the decklist may have come after the deadline",
    "unmatched-upload": "it is not sure which answer this file came with",
    "shared-copies": "the decks that share their cards have too many copies of one",
    "outside-pool": "a card is not in the player's card pool",
    "no-pool": "the player's card pool is missing, or cannot be read",
    "deck-check": "the cards at the table were compared with the decklist",
    "stray-list": "a decklist was sent where it is not read",
}
"""By rule: what is said in place of a message that may name cards, files, emails or ids."""
_RULES_WITH_HARMLESS_MESSAGES = GENERAL_RULES | {"no-list", "missing-detail"}
_URL_SCHEMES = ("ydke:", "ygo://", "http://", "https://")
_PLACE_IN_THE_EVENT_FILE = r"(?:\S*[/:])?(event\.(?:toml|lock)(?::\d+)?): "
_NO_FILE = Container(file="")


def redact(results: CheckResults) -> CheckResults:
    labels = _Labels()
    verdicts = results.verdicts
    if results.is_event:
        verdicts = in_player_order(verdicts)  # the order of the files' names is a clue to them
    public_verdicts = []
    for verdict in verdicts:
        source = verdict.source
        # Outside an event, a file's name is all that tells its deck from the others.
        if results.is_event or source.lower().startswith(_URL_SCHEMES):
            source = labels.source(source, _kind_of_source(results, verdict))
        public_verdicts.append(_redact_verdict(verdict, source, labels))

    set_aside = []
    for decklist in sorted(results.set_aside, key=lambda decklist: name_order(decklist.player)):
        source = labels.source(decklist.source, "decklist")
        player = labels.player(decklist.player, decklist.source)
        set_aside.append(SetAside(source, player, decklist.reason, decklist.sent))
    warnings = redact_warnings(results.warnings)
    return results._replace(verdicts=public_verdicts, set_aside=set_aside, warnings=warnings)


def redact_warnings(warnings: Sequence[str]) -> list[str]:
    """A warning may name any file, so only their number is given."""
    if not warnings:
        return []
    count = pluralize(len(warnings), "warning")
    return [f"--public hides {count} that may name files; run without it to see what is wrong"]


def redact_error(error: Exception) -> str:
    """An error may quote any file, player or card, so only those known not to are given whole."""
    from deckcli.events.event import SetupError  # a check without an event does without it

    if isinstance(error, SetupError):
        return str(error)
    place = re.match(_PLACE_IN_THE_EVENT_FILE, str(error))
    where = f" in {place[1]}" if place else ""
    return f"--public hides an error{where} that may name files; run without it to see it"


class _Labels:
    """Neutral names for files and players, numbered in the order that they are first met."""

    def __init__(self) -> None:
        self._sources_by_kind: dict[str, dict[str, str]] = {}
        self._players: dict[str, Player] = {}
        self._unnamed_count = 0

    def source(self, source: str, kind: str) -> str:
        labels = self._sources_by_kind.setdefault(kind, {})
        return labels.setdefault(source, f"<{kind} {len(labels) + 1}>")

    def player(self, player: Player, source: str) -> Player:
        if player.key not in self._players:
            name = _public_name(player, source)
            if not name:
                self._unnamed_count += 1
                name = f"Unnamed player {self._unnamed_count}"
            key = str(len(self._players))
            self._players[player.key] = Player(key, name, table=player.table, team=player.team)
        return self._players[player.key]


def _kind_of_source(results: CheckResults, verdict: Verdict) -> str:
    if verdict.source.lower().startswith(_URL_SCHEMES):
        return "URL"
    if results.is_about_no_player(verdict):
        return "file"
    if is_missing(verdict):
        return "missing"
    return "decklist"


def _public_name(player: Player, source: str) -> str:
    """Empty if what stands for the player's name is a file's name, an email or an id."""
    file_name = PurePosixPath(source).name
    if "@" in player.name or player.name == player.id:
        return ""
    if "." in file_name and player.name in (source, file_name) and not source.startswith("roster/"):
        return ""
    return player.name


def _redact_verdict(verdict: Verdict, source: str, labels: _Labels) -> Verdict:
    """A deck's name and a judge's reason can give cards away too."""
    owner = None
    if verdict.owner:
        owner = labels.player(verdict.owner, verdict.source)
        name = owner.name if verdict.player else ""
    else:
        stated = Player(key="", name=verdict.player, id=verdict.headers.get("player id", ""))
        name = _public_name(stated, verdict.source)

    ruling = None
    if verdict.ruling:
        ruling = Ruling(
            deck=source,
            content="",
            verdict=verdict.ruling.verdict,
            reason="",
            judge=verdict.ruling.judge,
        )
    return Verdict(
        source=source,
        format=verdict.format,
        findings=_redact_findings(verdict.findings),
        list_date=verdict.list_date,
        headers={"player": name} if name else {},
        format_from=verdict.format_from,
        ruling=ruling,
        container=_NO_FILE if source != verdict.source else verdict.container,
        owner=owner,
    )


def _redact_findings(findings: Sequence[Finding]) -> list[Finding]:
    """Each harmless message once, and one finding for each other rule that is broken."""
    distinct: dict[tuple[str, str], Finding] = {}
    for finding in findings:
        if finding.rule in _RULES_WITH_HARMLESS_MESSAGES:
            distinct[finding.message, finding.severity] = finding
        elif finding.rule in _PUBLIC_MESSAGES or finding.severity != "note":
            message = _PUBLIC_MESSAGES.get(finding.rule, finding.rule.replace("-", " "))
            distinct[finding.rule, finding.severity] = Finding(
                finding.rule, finding.severity, message
            )
    return list(distinct.values())
