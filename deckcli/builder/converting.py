"""Writes a deck in another syntax and says what is lost by that, or writes a new deck."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from deckcli import decklists
from deckcli.base import places
from deckcli.base.errors import DeckcliError
from deckcli.base.words import did_you_mean, join_words, quoted
from deckcli.builder.control_characters import refuse_controls_in_deck
from deckcli.builder.doubts import refuse_to_settle
from deckcli.builder.draft import copies_by_zone
from deckcli.decklists import submissions
from deckcli.decklists.contents import DeckContents, deck_contents, require_ids
from deckcli.formats import CardPool
from deckcli.formats.simulator_ids import with_accepted_id
from deckcli.legality import DeckChecker
from deckcli.model import Deck, Format

_DEFAULT_SYNTAX = "text"
_SUFFIXES_OF_OTHER_KINDS = """
    .pdf .doc .docx .odt .rtf .pages .epub .ppt .pptx .odp
    .xls .xlsx .xlsm .xlsb .ods .numbers .tsv
    .png .jpg .jpeg .gif .webp .bmp .svg .tif .tiff .heic .avif
    .html .htm .xhtml .xml .cod .o8d .toml .yaml .yml
    .zip .gz .tgz .bz2 .xz .tar .7z .rar .cdb .db .sqlite .exe
"""
"""No program that opens such a file could read a text decklist in it."""


class Converted(NamedTuple):
    text: str
    warnings: list[str]
    """A warning for each thing that the text does not hold."""


def syntax_for_path(path: Path | None) -> str:
    """The syntax that a new file's name asks for."""
    if not path:
        return _DEFAULT_SYNTAX
    suffix = path.suffix.lower()
    choices = []
    for name in decklists.WRITABLE_SYNTAXES:
        own_suffix = decklists.SYNTAXES[name].suffix
        if own_suffix == suffix:
            return name
        choices.append(f"{name} ({own_suffix})")
    if suffix in _SUFFIXES_OF_OTHER_KINDS.split():
        raise DeckcliError(
            f"{path}: a deck cannot be written as {suffix}; "
            f"give the file the ending of {join_words(choices, 'or')}"
        )
    return _DEFAULT_SYNTAX


def convert(
    deck: Deck,
    format: Format,
    checker: DeckChecker,
    to: str,
    headers: Mapping[str, str] | None = None,
) -> Converted:
    """A card is never left out: a syntax that cannot hold one is refused.

    `headers`, if given, take the place of the deck's own.
    """
    syntax = decklists.load_syntax(to)
    card_pool = checker.formats.card_pool(format)
    holds_artworks = "ids" in syntax.HOLDS
    deck_to_write = deck
    if "versions" in syntax.HOLDS:
        entries = [with_accepted_id(entry, format) for entry in deck.entries]
        deck_to_write = deck._replace(entries=entries)
    contents = deck_contents(deck_to_write, card_pool, merge_artworks=not holds_artworks)
    if headers is not None:
        contents = contents._replace(headers=headers)
    require_ids(to, contents.all_items())
    refuse_controls_in_deck(deck, card_pool, to)
    _refuse_doubtful_lines(deck)
    if deck.doubts:
        refuse_to_settle(checker.format_checker(format).check(deck))

    text = syntax.write(contents)
    read_back = checker.reader.read(submissions.from_text(deck.source, text), format).deck

    lost = [f"{to} cannot hold {detail}" for detail in _details_not_held(contents, syntax.HOLDS)]
    moved_cards = _names_in_other_zones(deck, read_back)
    if moved_cards:
        lost.append(f"{to} cannot hold the zone of {join_words(moved_cards, most=3)}")
    guessed_names = _names_with_unsure_counts(deck) - _names_with_unsure_counts(read_back)
    if guessed_names:
        names = join_words(sorted(guessed_names), most=3)
        lost.append(f"the number of copies that is written for {names} is a guess")
    if _has_comments(deck, card_pool):
        lost.append("comments are not carried over")
    if not holds_artworks and _has_other_artworks(deck):
        lost.append(f"{to} cannot hold which artwork a card has")
    return Converted(text, lost)


def new_deck(
    name: str, format: Format, checker: DeckChecker, to: str, starter: Deck | None = None
) -> Converted:
    """An empty deck, or a copy of a starter."""
    syntax = decklists.load_syntax(to)
    headers = {"name": name}
    headers.update(format_header(format, checker))
    if starter:
        text = convert(starter, format, checker, to=to, headers=headers).text
    elif "names" not in syntax.HOLDS and not format.game.id_name:
        raise DeckcliError(f"{to} names cards by number, and {format.game.name} cards have none")
    else:
        text = syntax.write(DeckContents(format.game, headers, {zone: [] for zone in format.zones}))

    lost = []
    if "format" not in headers or "headers" not in syntax.HOLDS:
        lost.append("the file cannot name its format, so give -f with each command")
    return Converted(text, lost)


def format_header(format: Format, checker: DeckChecker) -> dict[str, str]:
    """The `format` header, or none: a header can name a format only by an id that is known here."""
    if checker.formats.has_id(format):
        return {"format": format.id}
    return {}


def starter_paths() -> dict[str, Path]:
    """The bundled starter decks, by name."""
    folder = places.bundled() / "examples" / "starters"
    return {path.stem: path for path in sorted(folder.glob("*.txt"))}


def starter_path(name: str, game_id: str | None) -> Path:
    """`fire` will do for `dm-fire`, unless the game is another."""
    paths = starter_paths()
    for full_name, path in paths.items():
        short_name = full_name.partition("-")[2]
        fits_game = full_name == name or full_name.startswith(game_id or "")
        if name.lower() in (full_name, short_name) and fits_game:
            return path
    hint = did_you_mean(name, paths) or f"; there are {join_words(list(paths))}"
    raise DeckcliError(f'there is no starter deck "{name}"{hint}')


def _refuse_doubtful_lines(deck: Deck) -> None:
    """Written out again, a line that may be a remark would be a card for certain."""
    for line, entry in deck.numbered_entries():
        if entry.may_be_no_card:
            raise DeckcliError(
                f"{deck.source}:{line}: {quoted(entry.written)} may not be a card; "
                "give it a count if it is one, or else put # before it"
            )


def _details_not_held(contents: DeckContents, holds: frozenset[str]) -> list[str]:
    items = contents.all_items()
    details = []
    if "headers" not in holds and contents.headers:
        details.append(f"the {join_words(list(contents.headers))}")
    if "tags" not in holds and any(item.tags for item in items):
        details.append("tags; keep them as groups in a NAME.odds.toml beside the deck")
    if "printings" not in holds and any(item.printing for item in items):
        details.append("set numbers")
    return details


def _names_in_other_zones(deck: Deck, read_back: Deck) -> list[str]:
    missing = copies_by_zone(deck) - copies_by_zone(read_back)
    return list(dict.fromkeys(card.name for _, card in missing))


def _names_with_unsure_counts(deck: Deck) -> set[str]:
    return {entry.card.name for entry in deck.entries if entry.has_unsure_count}


def _has_comments(deck: Deck, card_pool: CardPool) -> bool:
    syntax = decklists.load_syntax(deck.decklist.syntax)
    return syntax.rewriter(deck.decklist.text, deck, card_pool).has_comments()


def _has_other_artworks(deck: Deck) -> bool:
    """Whether a card is given by an id other than its first."""
    for entry in deck.entries:
        is_by_id = entry.card.known and entry.written.isdecimal()
        if is_by_id and int(entry.written) not in entry.card.ids[:1]:
            return True
    return False
