"""What holds for any query. The cases are seeded."""

from contextlib import suppress

from hypothesis import given

from deckcli.cards import query
from deckcli.services.workspace import Workspace
from tests.strategies import QUERIES


def test_any_query_parses_or_says_why_not():
    catalogue = Workspace().catalogues["ygo"]
    cards = catalogue.cards()[::40]

    @given(QUERIES)
    def holds(text):
        with suppress(query.QueryError):
            parsed = query.parse(text, catalogue.game)
            selected = catalogue.matching_keys(parsed)
            for card in cards:
                assert parsed.matches(card) == (card.key in selected)

    holds()
