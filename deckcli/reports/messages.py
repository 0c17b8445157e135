"""A plain message to each player of an event, about their own decklists and nobody else's."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from deckcli.base.words import fold, join_words, printable
from deckcli.events.identity import stated_player
from deckcli.events.names import email_key
from deckcli.legality.excerpts import Quoter
from deckcli.legality.results import CheckResults, is_missing
from deckcli.legality.rules import public_messages
from deckcli.model import Finding, SetAside, Verdict
from deckcli.reports.readiness import PlayerResults, results_by_player
from deckcli.reports.to_do import needs_its_player
from deckcli.reports.wording import sent_at

_RULES_ABOUT_ONE_DECKLIST = {*public_messages(), "unreadable", "missing-detail", "outside-pool"}
"""Their findings are passed on in full. Those of any other rule may name another player."""
_OWN_WORDS = {
    "not-on-roster": "We could not find you on the roster. Please tell us the name or ID "
    "that you registered with.",
    "duplicate-player": "We have more decklists from you than the event takes. Please tell us "
    "which to keep.",
    "too-few-lists": "We have fewer decklists from you than the event takes. Please send the rest.",
    "unsure-player": "We are not sure that this decklist is yours. Please tell us your ID.",
    "unsure-time": "We are not sure that it came by the deadline. We will be in touch.",
    "unmatched-upload": "We are not sure which of your answers this file came with. Please tell "
    "us whether it is the deck that you will play.",
    "stray-list": "You seem to have sent cards in the answer to another question. Please send "
    "the whole decklist again, where the form asks for it.",
    "removed-list": "A change removes this decklist. Please tell us if you mean to withdraw.",
    "no-pool": "We could not read your card pool, and will look into it.",
    "no-list": "We have yet to check it against the ban list. You need do nothing about that.",
}
"""By rule: what a player is told in place of a message that is meant for the organiser."""
_MOST_NAME_CHARS = 40
_MOST_FAULTS = 30
_FOR_THE_ORGANISER = r"`deckcli |event\.toml"
_EMAIL = re.compile(r"[^\s@,;<>]+@[^\s@,;<>]+")


def messages_by_file_name(results: CheckResults) -> Iterator[tuple[str, str]]:
    """Each message, after a file name such as `to-fix-player-3.txt` that no other has."""
    taken: set[str] = set()
    last_numbers: dict[str, int] = {}
    for entry in results_by_player(results):
        plain_stem = _file_stem(entry)
        stem = plain_stem
        while stem in taken:
            last_numbers[plain_stem] = last_numbers.get(plain_stem, 1) + 1
            stem = f"{plain_stem}_{last_numbers[plain_stem]}"
        taken.add(stem)
        lines = [printable(line) for line in _message_lines(results, entry)]
        yield f"{stem}.txt", "\n".join(lines) + "\n"


def _file_stem(entry: PlayerResults) -> str:
    """Only letters, digits and dashes. With the status first, no name is one that Windows bans."""
    name = entry.player.name or entry.player.email or entry.player.id
    if not name and entry.verdicts:
        name = PurePosixPath(entry.verdicts[0].source).stem
    words = [fold(word) for word in re.split(r"[\s_.@-]+", name)]
    slug = "-".join(word for word in words if word)[:_MOST_NAME_CHARS]
    return f"{entry.status.replace(' ', '-')}-{slug or 'player'}"


def _message_lines(results: CheckResults, entry: PlayerResults) -> Iterator[str]:
    player = entry.player
    subject, opening = _subject_and_opening(results, entry)
    if _EMAIL.fullmatch(player.email):
        yield f"To: {player.email}"
    yield f"Subject: {results.title}: {subject}"
    yield ""
    yield f"Hello {player.name}," if player.name else "Hello,"
    yield ""
    yield opening

    for verdict in entry.verdicts:
        if _is_from_another_address(verdict, player.email):
            yield ""
            yield "A decklist that may be yours came from another address. Please ask us about it."
        elif not is_missing(verdict):
            yield ""
            yield from _deck_lines(verdict)
        elif entry.status != "missing":
            yield ""
            yield "We are still waiting for another decklist from you."
    if entry.set_aside:
        yield ""
        yield from map(_set_aside_line, entry.set_aside)
        if entry.status != "missing":
            yield f"We will use only the {_decklists(entry)} named first in this message."
    if results.is_partial:
        yield ""
        yield "This message is only about what is named above, and not any other decklist of yours."
    yield ""
    yield "Thank you,"
    yield f"The organisers of {results.title}"


def _is_from_another_address(verdict: Verdict, email: str) -> bool:
    sender = stated_player(verdict.headers).email
    return bool(sender and email) and email_key(sender) != email_key(email)


def _subject_and_opening(results: CheckResults, entry: PlayerResults) -> tuple[str, str]:
    event = f"{results.title} on {results.day}"
    has_several = len(entry.verdicts) > 1
    decklists = _decklists(entry)
    if entry.status == "ready":
        are_ready = "are ready" if has_several else "is ready"
        return f"your {decklists} {are_ready}", f"Your {decklists} for {event} {are_ready}."
    if entry.status == "missing" and entry.set_aside:
        opening = f"We had no decklist from you by the deadline for {event}. Please talk to us."
        return "your decklist came too late", opening
    if entry.status == "missing":
        opening = f"We have no decklist from you for {event} yet. Please send us one."
        return "we need your decklist", opening
    if not any(needs_its_player(verdict) for verdict in entry.verdicts):
        return f"we have your {decklists}", f"We have your {decklists} for {event}."
    opening = (
        f"We have checked your {decklists} for {event}, and something needs your attention. "
        "Please send us a corrected list, or reply if you think that we have it wrong."
    )
    return f"please check your {decklists}", opening


def _decklists(entry: PlayerResults) -> str:
    return "decklists" if len(entry.verdicts) > 1 else "decklist"


def _deck_lines(verdict: Verdict) -> Iterator[str]:
    outcomes = {"legal": "is legal", "illegal": "is not legal", "unverified": "is not confirmed"}
    yield f"{_deck_label(verdict)} {outcomes[verdict.verdict]}{_sizes(verdict)}."
    for note in verdict.findings:
        if note.rule in ("judge-entry", "ruling"):
            yield f"It was {note.message}"
    if verdict.legal:
        return

    quoter = Quoter(verdict)
    faults = verdict.faults
    for fault in faults[:_MOST_FAULTS]:
        yield ""
        yield from _fault_lines(fault, quoter)
    if len(faults) > _MOST_FAULTS:
        yield ""
        yield f"- And {len(faults) - _MOST_FAULTS:,} more."


def _deck_label(verdict: Verdict) -> str:
    label = _source_label(verdict.source)
    if verdict.headers.get("name"):
        label += f' ("{verdict.headers["name"]}")'
    return label


def _source_label(source: str) -> str:
    """A player knows the name of their file, but not the organiser's folders and sheets."""
    row = re.search(r"#(\d+)$", source)
    if row:
        return f"Your list on the sign-up form (answer {row[1]})"
    return f'Your list "{PurePosixPath(source).name}"'


def _sizes(verdict: Verdict) -> str:
    if not verdict.deck:
        return ""
    game = verdict.deck.game
    sizes = [f"{size} {game.zone(zone).heading}" for zone, size in verdict.counts.items() if size]
    return f" ({', '.join(sizes)})" if sizes else ""


def _fault_lines(fault: Finding, quoter: Quoter) -> Iterator[str]:
    if fault.rule in _OWN_WORDS:
        yield f"- {_OWN_WORDS[fault.rule]}"
        return
    fix = ""
    if fault.rule in _RULES_ABOUT_ONE_DECKLIST:
        yield f"- {_without_commands(fault.message)}"
        fix = _without_commands(fault.fix)
    elif fault.rule == "shared-copies":  # its message may name the cards of a teammate
        verb = "have" if fault.severity == "error" else "may have"
        cards = join_words(fault.cards)
        yield f"- This deck and those that share its limits {verb} too many copies of {cards}."
        fix = fault.fix
    else:
        yield f'- Please ask us about this list: our check says "{fault.rule}".'

    for line in quoter.quote(fault):
        card_name = f" ({line.card_name})" if line.card_name else ""
        yield f"    line {line.number}: {line.text}{card_name}"
    if fix:
        yield f"  To fix it: {fix}"


def _without_commands(text: str) -> str:
    """Without the clauses that tell the organiser to run deckcli, or to edit the event's file."""
    clauses = text.split("; ")
    return "; ".join(clause for clause in clauses if not re.search(_FOR_THE_ORGANISER, clause))


def _set_aside_line(decklist: SetAside) -> str:
    label = _source_label(decklist.source)
    if decklist.sent:
        label += f", sent {sent_at(decklist.sent)},"
    if decklist.reason == "late":
        return f"{label} came after the deadline, so it does not count."
    return f"{label} has been replaced, so it does not count."
