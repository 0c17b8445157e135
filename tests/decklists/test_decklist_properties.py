"""What holds for any decklist. The cases are seeded."""

from hypothesis import given
from hypothesis import strategies as st

from deckcli import decklists, reports
from deckcli.builder.draft import copies_by_zone
from deckcli.decklists.contents import CardItem, DeckContents
from deckcli.decklists.submissions import from_text
from deckcli.model import Submission
from deckcli.services.workspace import Workspace
from tests.strategies import token_soup

MARKS = ["\n", "\n", " ", "\t", ",", ";", "x", "(", ")", "[", "]", "#", "//", '"', ":"]
NUMBERS = ["3", "0", "-1", "²", "٣", "9" * 30]
CARDS = ["Sangan", "Grit", "Corile", "Heavy Metal Raiders", "26202165", "300102003"]
HEADINGS = ["Main", "Extra", "Side", "Skill", "Monsters", "#main\n", "!side\n"]
OTHER_LINES = ["# format: ygo-speed\n", "name,count,zone\n", "$1$"]
YDKE = ["ydke://", "!", "o6lXBQ=="]
JSON = ['{"main": [', '{"zones": {', '{"name": ', "}"]
XML = ["<deck>", "<main>", "<card>", "</card>", "</main>", "</deck>"]
DECKLISTS = token_soup(MARKS + NUMBERS + CARDS + HEADINGS + OTHER_LINES + YDKE + JSON + XML)

ONLY_READ = ("cockatrice", "octgn", "workbook")
TAGS = st.lists(st.sampled_from(["starter", "hand trap", "é"]), unique=True).map(tuple)


def test_any_decklist_gets_a_verdict_and_a_report():
    checker = Workspace().checker

    @given(
        data=DECKLISTS.map(str.encode) | st.binary(max_size=60),
        format_id=st.sampled_from([None, "ygo-speed", "dm-open"]),
    )
    def holds(data, format_id):
        format = checker.formats.find(format_id) if format_id else None
        verdict = checker.check(Submission("deck", lambda: data), format)
        assert verdict.verdict != "legal"
        results = reports.CheckResults([verdict], checker.day, [])
        for kind in reports.KINDS:
            assert "".join(reports.render(kind, results))

    holds()


def test_each_syntax_round_trips():
    checker = Workspace().checker
    format = checker.formats.find("ygo-tcg")
    card_pool = checker.formats.card_pool(format)
    cards = [card for card in card_pool.catalogue.cards() if card.ids and card.key == card.name]
    headers = {"name": "A, b"}

    @given(
        syntax_name=st.sampled_from([name for name in decklists.SYNTAXES if name not in ONLY_READ]),
        choices=st.dictionaries(
            keys=st.tuples(st.booleans(), st.sampled_from(cards)),
            values=st.tuples(st.integers(1, 4), TAGS),
            min_size=4,
        ),
    )
    def holds(syntax_name, choices):
        zones = {zone: [] for zone in format.zones}
        expected_copies = {}
        expected_tags = {}
        for (is_spare, card), (copies, tags) in choices.items():
            zone = "side" if is_spare else card_pool.zone_for(card)
            zones[zone].append(CardItem(card.name, copies, id=card.ids[0], tags=tags))
            expected_copies[zone, card] = copies
            expected_tags[zone, card] = tags

        syntax = decklists.load_syntax(syntax_name)
        text = syntax.write(DeckContents(format.game, headers, zones))
        deck = checker.reader.read(from_text("deck", text), format).deck

        assert deck.decklist.syntax == syntax_name
        assert copies_by_zone(deck) == expected_copies
        if "tags" in syntax.HOLDS:
            for entry in deck.entries:
                assert entry.tags == expected_tags[entry.zone, entry.card]
        if "headers" in syntax.HOLDS:
            assert deck.decklist.headers == headers

    holds()
