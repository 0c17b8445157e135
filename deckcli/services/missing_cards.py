"""Works out whether a first sync could tell a command more about its decks."""

import os
from collections.abc import Sequence

from deckcli.base.errors import DeckcliError
from deckcli.decklists import submissions
from deckcli.formats.deck_reader import NoGameError
from deckcli.model import Deck, Format, Game, Submission
from deckcli.services.workspace import Workspace

_MOST_COPIES_OF_A_REAL_CARD = 4
_SKETCH_FORMAT_ID = "ygo-tcg"


def first_sync_may_help(
    workspace: Workspace,
    sources: Sequence[str],
    format_name: str | None,
    *,
    cards_to_add: Sequence[str] = (),
    may_be_sketch: bool = False,
) -> bool:
    """Whether a deck has unknown cards, of a game that has a sync and has never had it.

    `may_be_sketch` is for the commands that take made-up names, such as `9 Starter`. Whatever is
    wrong with the arguments is left for the command to report.
    """
    if not all(_can_be_read_twice(source) for source in sources):
        return False
    try:
        if not any(_awaits_first_sync(workspace, game) for game in workspace.games):
            return False
        format = workspace.find_format(format_name)
        decklists = submissions.gather(sources)
    except DeckcliError:
        return False

    for submission in decklists:
        if _lacks_cards(workspace, submission, format, may_be_sketch):
            return True
    if cards_to_add:
        new_cards = submissions.from_text("", "\n".join(cards_to_add))
        format = format or _own_format(workspace, decklists[0])
        return _lacks_cards(workspace, new_cards, format, may_be_sketch=False)
    return False


def _can_be_read_twice(source: str) -> bool:
    """Unlike stdin or a pipe, whose text would be gone when the command came to read it."""
    if source == "-":
        return False
    return os.path.isfile(source) or os.path.isdir(source) or not os.path.exists(source)


def _awaits_first_sync(workspace: Workspace, game: Game) -> bool:
    return game.synced and not workspace.catalogues[game.id].synced


def _own_format(workspace: Workspace, submission: Submission) -> Format | None:
    try:
        return workspace.reader.open(submission).format
    except DeckcliError:
        return None


def _lacks_cards(
    workspace: Workspace, submission: Submission, format: Format | None, may_be_sketch: bool
) -> bool:
    try:
        deck = workspace.reader.open(submission, format).deck
    except NoGameError as error:
        if not may_be_sketch:
            return bool(error.decklist.card_lines)
        sketch_format = workspace.formats.by_id(_SKETCH_FORMAT_ID)
        return _lacks_cards(workspace, submission, sketch_format, may_be_sketch)
    except DeckcliError:
        return False

    if may_be_sketch and _is_sketch(deck):
        return False
    has_unknown_cards = any(not entry.card.known for entry in deck.entries)
    return has_unknown_cards and _awaits_first_sync(workspace, deck.game)


def _is_sketch(deck: Deck) -> bool:
    """A made-up name stands for many copies, or else every name is one unknown word."""
    unknown = [entry for entry in deck.entries if not entry.card.known]
    if any(entry.count > _MOST_COPIES_OF_A_REAL_CARD for entry in unknown):
        return True
    if len(unknown) < len(deck.entries):
        return False
    names = [entry.written for entry in unknown]
    return all(" " not in name and not name.isdecimal() for name in names)
