"""Opens a deck for the jobs that deal cards from it: hands, odds, tuning and goldfish."""

from functools import cache, partial
from typing import TYPE_CHECKING, NamedTuple

from deckcli.base.errors import UnreadableError
from deckcli.base.words import join_words
from deckcli.decklists import submissions
from deckcli.formats.deck_reader import NoGameError, OpenedDeck
from deckcli.model import Decklist, Format, Submission
from deckcli.services.workspace import Workspace
from deckcli.simulate.pile import DrawPile, build_draw_pile
from deckcli.simulate.play_models import play_models

if TYPE_CHECKING:
    from deckcli.services.roles import DeckRoles
    from deckcli.simulate.odds.groups import RoleLookup
    from deckcli.simulate.odds.odds_file import OddsFile
    from deckcli.simulate.odds.playing import DeckEffects

_SKETCH_FORMAT_ID = "ygo-tcg"


class DealtDeck(NamedTuple):
    """A deck's draw pile, with the format that says how it is dealt."""

    pile: DrawPile
    format: Format


def open_draw_pile(
    workspace: Workspace, submission: Submission, format: Format | None
) -> DealtDeck:
    """Read a deck in the given format, else in its own, and make its draw pile.

    A sketch of made-up names, such as `9 Starter`, belongs to no game. It is dealt in the
    commonest way, with a note.
    """
    try:
        opened = workspace.reader.open(submission, format)
    except NoGameError as error:
        return _draw_pile_of_sketch(workspace, submission.source, error.decklist)
    except UnreadableError as error:
        raise error.at(submission.source) from None
    if opened.format_from == "guess":
        return _draw_pile_in_guessed_format(workspace, opened)
    return draw_pile_of(opened)


def draw_pile_of(opened: OpenedDeck) -> DealtDeck:
    """The draw pile of a deck that has been read already."""
    pile = build_draw_pile(opened.deck, opened.format.setup)
    return DealtDeck(pile._replace(format_from=opened.format_from), opened.format)


def role_lookup(workspace: Workspace, pile: DrawPile, odds_file: "OddsFile") -> "RoleLookup":
    """It loads nothing until a role is asked for, so that odds on tags alone stay quick."""

    @cache
    def deck_roles() -> "DeckRoles":
        from deckcli.services.roles import DeckRoles

        return DeckRoles(workspace, pile, odds_file)

    return lambda role: deck_roles().cards_with(role)


def deck_effects(workspace: Workspace, pile: DrawPile, odds_file: "OddsFile") -> "DeckEffects":
    # These load the effect language, which odds on tags alone do without.
    from deckcli.services.libraries import open_library
    from deckcli.services.lines import line_finder_with, why_no_lines
    from deckcli.simulate.odds.playing import DeckEffects

    library = open_library(workspace, pile, odds_file)
    reason = why_no_lines(pile)
    if has_effects_only_in_games(pile):
        reason = "searches and other card effects are not played for this answer"
    return DeckEffects(library, partial(line_finder_with, library), reason)


def has_effects_only_in_games(pile: DrawPile) -> bool:
    """Whether its game has a play model, but no search for the lines of a hand."""
    play_model = play_models().get(pile.deck.game.play_model)
    return play_model is not None and play_model.line_finder is None


def notes_on_declarations(workspace: Workspace, pile: DrawPile) -> list[str]:
    """Likely mistakes in the deck's declared effects, if the work so far has needed effects."""
    library = workspace.effect_libraries.get(pile.deck.source)
    if library is None:
        return []
    return library.doubts_about(dict.fromkeys(entry.card for entry in pile.deck.entries))


def _draw_pile_in_guessed_format(workspace: Workspace, opened: OpenedDeck) -> DealtDeck:
    """Formats deal differently, so a wrong guess gives wrong figures."""
    pile = draw_pile_of(opened).pile
    legal_in = workspace.checker.other_formats_allowing(opened)
    note = f"the format {opened.format.id} is a guess"
    if legal_in:
        verdict = workspace.checker.format_checker(opened.format).check(opened.deck)
        is_legal = "is also legal" if verdict.legal else "is legal"
        note += f", and the deck {is_legal} in {join_words(legal_in)}"
    note += '; name its format with -f, or with a "# format:" line'
    return DealtDeck(pile._replace(notes=[note, *pile.notes], legal_in=legal_in), opened.format)


def _draw_pile_of_sketch(workspace: Workspace, source: str, decklist: Decklist) -> DealtDeck:
    # The text comes from the first reading, as stdin can be read only once.
    submission = submissions.from_text(source, decklist.text)
    format = workspace.formats.by_id(_SKETCH_FORMAT_ID)
    pile = draw_pile_of(workspace.reader.read(submission, format)).pile
    note = (
        f"none of these cards is known, so they are dealt as in {_SKETCH_FORMAT_ID}; "
        "use -f for another format"
    )
    return DealtDeck(pile._replace(notes=[note, *pile.notes], format_from="guess"), format)
