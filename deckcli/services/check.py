"""Checking decks, and mending their spellings and zones."""

from collections.abc import Callable, Sequence
from pathlib import Path

from deckcli.base.errors import DeckcliError, UnreadableError
from deckcli.decklists import submissions
from deckcli.legality.batches import Batch, Kept
from deckcli.legality.deck_checker import unreadable_verdict
from deckcli.legality.results import CheckResults
from deckcli.model import Deck, Format, Submission, Verdict
from deckcli.services.workspace import Workspace

ConfirmFix = Callable[[str, int, str], bool]
"""Given a source, a line number and a proposed change, says whether to make it."""


def checked_format(workspace: Workspace, format_name: str | None) -> Format | None:
    """The named format, fully loaded, so that a broken one stops a run whatever the decks are."""
    format = workspace.find_format(format_name)
    if format:
        workspace.checker.format_checker(format)
    return format


def check_deck(workspace: Workspace, deck: Deck, format: Format | None = None) -> Verdict:
    """The verdict on a deck that has been read already, by default in the same format."""
    try:
        return workspace.checker.verdict(workspace.reader.reopen(deck, format))
    except UnreadableError as error:
        return unreadable_verdict(submissions.from_text(deck.source, deck.text), format, error)


def check_submissions(
    workspace: Workspace,
    decks: Sequence[Submission],
    format: Format | None = None,
    *,
    all_formats: bool = False,
    owned: str | None = None,
    kept: Kept = "deck",
) -> CheckResults:
    """The verdicts, in order. A decklist that cannot be read is `unverified`.

    `owned` names a collection: each verdict then notes the cards that it lacks.
    """
    collection = None
    if owned:
        from deckcli.services.owned import OwnedCards  # a plain check does without it

        collection = OwnedCards(workspace, owned, format)

    def check_one(submission: Submission) -> list[Verdict]:
        if all_formats:
            verdicts = workspace.checker.check_in_every_format(submission, format)
        else:
            verdicts = [workspace.checker.check(submission, format)]
        if collection:
            return [collection.with_note_on_missing_cards(verdict) for verdict in verdicts]
        return verdicts

    verdicts = Batch(decks, check_one, workspace.formats, kept).verdicts()
    return CheckResults(
        verdicts=verdicts,
        day=workspace.day,
        card_data=workspace.card_data(),
        all_formats=all_formats,
    )


def fix_file(
    workspace: Workspace, submission: Submission, format: Format | None, confirm: ConfirmFix
) -> list[str]:
    """Offer to mend a file's spellings and zones, and save those that are confirmed.

    Returns warnings. A file that cannot be read is left for the check to report.
    """
    # A plain check does without the editing code.
    from deckcli.builder.draft import Draft
    from deckcli.builder.fixing import fix_and_save

    if not workspace.checker.check(submission, format).deck:
        return []
    source = submission.source
    try:
        draft = Draft.open(Path(source), workspace.checker, format)
        fix_and_save(draft, lambda offer: confirm(source, offer.line, offer.question))
    except DeckcliError as error:
        return [str(error)]
    return []
