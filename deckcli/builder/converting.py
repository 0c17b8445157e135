"""Writes a deck in another syntax, and says what that cannot hold."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from deckcli import decklists
from deckcli.base import places
from deckcli.base.errors import DeckcliError
from deckcli.base.words import did_you_mean, join_words, quoted
from deckcli.builder.contents import contents_of, require_ids
from deckcli.builder.draft import census
from deckcli.builder.line_styles import comment_of
from deckcli.decklists import DeckContents, submissions
from deckcli.legality import DeckChecker
from deckcli.model import Deck, Format

_BY_SUFFIX = {".ydk": "ydk", ".ydke": "ydke", ".json": "json", ".csv": "csv"}


class Converted(NamedTuple):
    text: str
    lost: list[str]


def syntax_for(path: Path | None) -> str:
    return _BY_SUFFIX.get(path.suffix.lower() if path else "", "text")


def convert(
    deck: Deck,
    format: Format,
    checker: DeckChecker,
    to: str,
    headers: Mapping[str, str] | None = None,
) -> Converted:
    """A card is never left out: a syntax that cannot hold one is refused."""
    syntax = decklists.syntax(to)
    contents = contents_of(deck, checker.formats.card_pool(format), merge_artworks=to == "text")
    contents = contents if headers is None else contents._replace(headers=headers)
    items = [item for items in contents.zones.values() for item in items]
    require_ids(to, items)
    for line, entry in deck.numbered_entries():
        if entry.may_be_no_card:
            raise DeckcliError(
                f"{deck.source}:{line}: {quoted(entry.written)} may be no card; give it a count, or put # before it"
            )
    text = syntax.write(contents)
    lost = (
        [f"the {join_words(list(contents.headers))}"]
        if contents.headers and "headers" not in syntax.HOLDS
        else []
    )
    lost += (
        ["tags; a NAME.odds.toml beside the deck can"]
        if "tags" not in syntax.HOLDS and any(i.tags for i in items)
        else []
    )
    if to != "text" and any(item.printing for item in items):
        lost.append("set numbers")
    again = checker.reader.read(submissions.of_text(deck.source, text), format).deck
    if shifted := list({card.name: None for _, card in census(deck) - census(again)}):
        lost.append(f"the zone of {join_words(shifted, most=3)}")
    messages = [f"{to} cannot hold {what}" for what in lost]
    messages += ["comments are not carried over"] if _has_comments(deck) else []
    artworks = any(
        entry.written.isdecimal() and int(entry.written) not in entry.card.ids[:1]
        for entry in deck.entries
        if entry.card.known
    )
    return Converted(
        text,
        messages
        + (["text cannot hold which artwork a card has"] if artworks and to == "text" else []),
    )


def new_deck(
    name: str, format: Format, checker: DeckChecker, to: str, starter: Deck | None = None
) -> Converted:
    """An empty deck, or a copy of a starter."""
    headers = {"name": name, **format_header(format, checker)}
    if starter:
        text = convert(starter, format, checker, to, headers).text
    elif "names" not in decklists.syntax(to).HOLDS and not format.game.id_name:
        raise DeckcliError(f"{to} names cards by number, and {format.game.name} cards have none")
    else:
        text = decklists.syntax(to).write(
            DeckContents(format.game, headers, {zone: [] for zone in format.zones})
        )
    stated = "format" in headers and "headers" in decklists.syntax(to).HOLDS
    return Converted(
        text, [] if stated else ["the file cannot name its format, so give -f with each command"]
    )


def format_header(format: Format, checker: DeckChecker) -> dict[str, str]:
    """A header can name only a format that has an id here."""
    return {"format": format.id} if checker.formats.has_id(format) else {}


def starters() -> dict[str, Path]:
    return {
        path.stem: path
        for path in sorted((places.bundled() / "examples" / "starters").glob("*.txt"))
    }


def starter_path(name: str, game_id: str | None) -> Path:
    """`fire` will do for `dm-fire`."""
    known = starters()
    fitting = [
        key
        for key in known
        if name.lower() in (key, key.partition("-")[2])
        and (key == name or key.startswith(game_id or ""))
    ]
    if not fitting:
        raise DeckcliError(
            f'there is no starter deck "{name}"'
            + (did_you_mean(name, known) or f"; there are {join_words(list(known))}")
        )
    return known[fitting[0]]


def _has_comments(deck: Deck) -> bool:
    lines = deck.decklist.text.split("\n")
    whole = r"\s*(?://|#(?!created by|main|extra|side|\d+\s*$| ?[\w ]+:))"
    beside = deck.decklist.syntax == "text" and any(
        comment_of(lines[number - 1], entry) for number, entry in deck.numbered_entries()
    )
    return beside or any(re.match(whole, line) for line in lines)
