"""Compares two decks, and checks that one is a legal siding of the other."""

from collections.abc import Mapping
from typing import NamedTuple

from deckcli.base.errors import DeckcliError
from deckcli.builder.comparing import ZoneDiff, diff_zones, siding_faults
from deckcli.formats.deck_reader import OpenedDeck
from deckcli.model import Deck, Format, Verdict
from deckcli.services.workspace import Workspace


class DeckComparison(NamedTuple):
    before: Deck
    after: Deck
    format: Format
    changes: Mapping[str, ZoneDiff]
    siding_verdict: Verdict | None
    """None unless it was asked for."""

    @property
    def warnings(self) -> list[str]:
        """The doubts about either deck."""
        warnings: list[str] = []
        for deck in (self.before, self.after):
            warnings.extend(f"{deck.source}: {note}" for note in deck.doubt_notes())
        return warnings


def compare_decks(
    workspace: Workspace, before: OpenedDeck, after: Deck, *, check_siding: bool = False
) -> DeckComparison:
    """`after` must have been read in the format of `before`.

    With `check_siding`, `before` is the registered deck and `after` is the sided one.
    """
    if _has_known_card(before.deck) and after.entries and not _has_known_card(after):
        game_name = before.format.game.name
        raise DeckcliError(f"{after.source} has no known {game_name} card; is it for another game?")
    return DeckComparison(
        before=before.deck,
        after=after,
        format=before.format,
        changes=diff_zones(before.deck, after),
        siding_verdict=_check_siding(workspace, before, after) if check_siding else None,
    )


def _has_known_card(deck: Deck) -> bool:
    return any(entry.card.known for entry in deck.entries)


def _check_siding(workspace: Workspace, registered: OpenedDeck, sided: Deck) -> Verdict:
    """The sided deck must also be legal by itself."""
    verdict = workspace.checker.format_checker(registered.format).check(sided)
    findings = [*siding_faults(registered.deck, sided), *verdict.findings]
    return verdict._replace(findings=findings, format_from=registered.format_from)
