"""Compares checked decks with the cards that a player owns."""

from deckcli.base import limits
from deckcli.base.errors import UnreadableError
from deckcli.base.memo import Memo
from deckcli.builder.comparing import missing_cards_note, what_may_hide_cards
from deckcli.decklists import submissions
from deckcli.decklists.collection import CardCollection, CollectionFile
from deckcli.model import Format, Verdict
from deckcli.services.workspace import Workspace


class OwnedCards:
    def __init__(self, workspace: Workspace, argument: str, given_format: Format | None) -> None:
        self._workspace = workspace
        self._given_format = given_format
        submission = submissions.from_argument(argument, limits.COLLECTION_BYTES)
        self._source = submission.source
        try:
            self._file = CollectionFile(submission.read_bytes())
        except UnreadableError as error:
            raise error.at(self._source) from None
        self._by_format_id = Memo(self._read_in)

    def with_note_on_missing_cards(self, verdict: Verdict) -> Verdict:
        if not verdict.deck or not verdict.format:
            return verdict
        note = missing_cards_note(verdict.deck, self._by_format_id[verdict.format], self._source)
        return verdict._replace(findings=[*verdict.findings, note])

    def collection_in(self, format: Format) -> CardCollection:
        return self._by_format_id[format.id]

    def notes_on_reading(self, format: Format) -> list[str]:
        collection = self.collection_in(format)
        caveats = [*what_may_hide_cards(collection), *collection.remarks]
        return [f"{self._source}: {caveat}" for caveat in caveats]

    def _read_in(self, format_id: str) -> CardCollection:
        format = self._given_format
        if not format or format.id != format_id:
            format = self._workspace.formats.by_id(format_id)
        try:
            return self._file.read(self._workspace.formats.card_pool(format))
        except UnreadableError as error:
            raise error.at(self._source) from None
