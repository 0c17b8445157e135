import pytest

from deckcli.cards import query
from deckcli.services.workspace import Workspace


def names(text, game="dm"):
    catalogue = Workspace().catalogues[game]
    parsed = query.parse(text, catalogue.game)
    found = catalogue.matching_keys(parsed)
    assert found == [card.key for card in catalogue.cards() if parsed.matches(card)]
    return found


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("bolshack", True),
        ('"shack drag"', True),
        ("civ:fire cost=6 power>=6000", True),
        ("CIV=Fire and cost<7", True),
        ("civ!=fire", False),
        ("-is:evolution (cost>9 or race:dragon)", True),
        ("not is:double-breaker", False),
        ("cost<=3 civ:water or cost>6", False),
        ("name=Bolshack", False),
        ("set=dm-01", True),
    ],
)
def test_terms(text, expected):
    assert ("Bolshack Dragon" in names(text)) is expected


def test_dates_ids_and_unknown_numbers():
    assert "Sangan" in names("released<=2002 released:2002-06 id=26202165", "ygo")
    assert "Slifer the Sky Dragon" in names("atk=?", "ygo")
    assert "Slifer the Sky Dragon" not in names("atk>=0 or atk<0", "ygo")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("civ:fire cots<3", 'did you mean "cost"?\n  civ:fire cots<3\n           ^'),
        ("is:blokcer", 'did you mean "blocker"'),
        ("cost<three", "is a number"),
        ("cost <= 3", "without spaces"),
        ("civ<fire", "is text"),
        ("cost:", "value is missing"),
        ("(a or b", "is missing"),
        ("a)", "closes nothing"),
        ("a or", "term is missing"),
        ('"abc', "never closed"),
        ("(" * 5000, "nested"),
        ("-" * 5000 + "a", "nested"),
    ],
    ids=lambda value: value[:16],
)
def test_errors(text, message):
    with pytest.raises(query.QueryError) as raised:
        names(text)
    assert message in str(raised.value)
