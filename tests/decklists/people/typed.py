"""A decklist typed into a forum, a chat or a text file."""

from collections.abc import Callable, Sequence

from tests.decklists.people.card_lines import CardTyper
from tests.decklists.people.decks import Line, TrueDeck, size
from tests.decklists.people.habits import Habits
from tests.decklists.people.languages import Vocabulary
from tests.decklists.people.spoiling import HARMLESS, OFTEN_FORBIDDEN, cards_in_pool

LAYOUTS = {
    "zones": 28,
    "kinds": 32,
    "kinds under Main": 12,
    "kinds under every zone": 3,
    "own labels": 7,
    "no first heading": 8,
    "blocks": 10,
}
HEADING_STYLES = {
    "{}": 30,
    "{}:": 40,
    "**{}**": 8,
    "**{}:**": 3,
    "## {}": 5,
    "# {}": 2,
    "== {} ==": 2,
    "--- {} ---": 2,
    "[{}]": 2,
    "[b]{}[/b]": 1,
    "__{}__": 1,
    "// {}": 1,
    "~{}~": 1,
    "🔹 {}": 1,
}
EAST_ASIAN_HEADING_STYLES = {"{}": 3, "【{}】": 4, "■{}": 2, "{}：": 2, "＜{}＞": 1}
SIZE_STYLES = {
    "{word} ({size})": 50,
    "{word}: {size}": 15,
    "{word} ({size} {cards})": 10,
    "{word} - {size}": 6,
    "{word} [{size}]": 6,
    "{size} {word}": 5,
    "{word} {size}": 4,
    "{word} x{size}": 4,
}
EAST_ASIAN_SIZE_STYLES = {"{word}（{size}{cards}）": 3, "{word} {size}{cards}": 2}
TOTAL_STYLES = {"{total}: {size}": 5, "{size} {cards}": 2, "{total} = {size}": 1, "({size})": 1}
OWN_LABELS = (
    ("Engine", "Non-Engine"),
    ("Starters", "Extenders", "Hand Traps", "Board Breakers"),
    ("Core", "Staples", "Techs"),
    ("Combo pieces", "Consistency", "Removal"),
)
OPENINGS = (
    ["My deck"],
    ["Locals list, August 2026"],
    ["Top 8 at regionals (7-2)"],
    ["1st place deck profile"],
    ["Deck name: Plan B"],
    ["Name: Sam Okafor", "Konami ID: 0412345678"],
    ["Player: Ana Ruiz", "Event: Saturday locals", "Date: 22/08/2026"],
    ["Hi all, this is what I am taking to locals. Any advice is welcome!"],
    ["[R/F] Going second build v2", "", "I went 3-1 with this last week, here is the list:"],
    ["{card} Turbo"],
    ["{card} deck (2026)"],
)
CLOSINGS = (
    "Thanks!",
    "Any suggestions?",
    "Let me know what you think.",
    "Sent from my iPhone",
    "Edit: fixed the formatting",
    "I went 4-1 and only lost to the mirror.",
    "I really like {card} in this build.",
    "https://example.com/deck/12345",
)
LEFT_OUT_HEADINGS = ("Maybeboard", "Considering:", "## Cut cards", "Cards I took out:")


def grouped(lines: Sequence[Line], kind_of: Callable[[Line], str]) -> dict[str, list[Line]]:
    groups: dict[str, list[Line]] = {}
    for line in lines:
        groups.setdefault(kind_of(line), []).append(line)
    return groups


def by_kind(lines: Sequence[Line]) -> dict[str, list[Line]]:
    return grouped(lines, lambda line: line.kind)


def blocks_show_the_zones(deck: TrueDeck) -> bool:
    """With no headings, only an Extra Deck above it shows where a Side Deck starts."""
    if deck.needs_zone_names or deck.zones.get("skill"):
        return False
    return bool(deck.zones.get("extra")) or not deck.zones.get("side")


class Post:
    def __init__(self, deck: TrueDeck, habits: Habits) -> None:
        self._deck = deck
        self._habits = habits
        self._vocabulary = Vocabulary(deck, habits)
        self._typer = CardTyper(deck, habits, self._vocabulary)
        self._texts: list[str] = []
        layouts = dict(LAYOUTS)
        if not blocks_show_the_zones(deck):
            del layouts["blocks"]
        self._layout = habits.pick("layout", layouts)
        self._heading_style = "{}"
        self._size_style = "{word}"
        self._is_upper_case = False
        if self._layout != "blocks":
            self._pick_heading_styles()
        self._total_style = ""
        if habits.chance(0.08):
            self._total_style = habits.pick("total", TOTAL_STYLES)
        self._has_gaps = self._layout == "blocks" or habits.chance(0.8)
        self._has_rules = habits.sometimes("ruled lines", 0.04)

    def write(self) -> str:
        if self._habits.sometimes("an opening", 0.3):
            self._prose(self._habits.choice(OPENINGS))
            self._gap()
        for zone, lines in self._deck.filled_zones().items():
            self._zone(zone, lines)
        if self._habits.sometimes("cards that are not in the deck", 0.015):
            self._left_out_cards()
        if self._habits.sometimes("a closing", 0.12):
            self._texts.append("")
            self._prose([self._habits.choice(CLOSINGS)])
        if self._habits.sometimes("double spacing", 0.05):
            return "\n\n".join(self._texts)
        if self._habits.sometimes("trailing spaces", 0.1):
            return "  \n".join(self._texts)
        return "\n".join(self._texts)

    def _pick_heading_styles(self) -> None:
        heading_styles = HEADING_STYLES
        size_styles = SIZE_STYLES
        if self._vocabulary.is_east_asian:
            heading_styles = EAST_ASIAN_HEADING_STYLES
            size_styles = EAST_ASIAN_SIZE_STYLES
        self._heading_style = self._habits.pick("heading", heading_styles)
        if self._habits.chance(0.5):
            self._size_style = self._habits.pick("size", size_styles)
        self._is_upper_case = self._habits.sometimes("headings in capitals", 0.12)

    def _zone(self, zone: str, lines: list[Line]) -> None:
        if zone == "skill":
            self._texts.append(f"Skill: {lines[0].card.name}")
            self._gap()
            return
        if self._layout == "blocks":
            self._blocks(zone, lines)
        elif zone == "main":
            self._main(lines)
        else:
            self._extra_or_side(zone, lines)
        if self._total_style:
            language = self._vocabulary.language
            words = {"total": language.total, "cards": language.cards}
            self._texts.append(self._total_style.format(size=size(lines), **words))
        if self._has_rules:
            self._texts.append("-" * 12)
        self._gap()

    def _blocks(self, zone: str, lines: list[Line]) -> None:
        if zone == "side":
            self._habits.leaves_zones_open = True
        if zone == "main" and self._habits.chance(0.5):
            self._groups(by_kind(lines), has_headings=False)
        else:
            self._cards(lines)

    def _main(self, lines: list[Line]) -> None:
        if self._layout not in ("kinds", "no first heading"):
            self._heading("main", lines)
        if self._layout.startswith("kinds"):
            self._groups(by_kind(lines))
        elif self._layout == "own labels":
            self._groups(self._by_own_label(lines))
        else:
            self._cards(lines)

    def _extra_or_side(self, zone: str, lines: list[Line]) -> None:
        self._heading(zone, lines)
        if self._layout != "kinds under every zone":
            self._cards(lines)
        elif zone == "extra":
            self._groups(grouped(lines, lambda line: line.extra_kind))
        else:
            self._groups(by_kind(lines))

    def _by_own_label(self, lines: list[Line]) -> dict[str, list[Line]]:
        labels = self._habits.choice(OWN_LABELS)
        cuts = sorted(self._habits.sample(range(1, len(lines)), len(labels) - 1))
        ranges = zip(labels, [0, *cuts], [*cuts, len(lines)], strict=True)
        return {label: lines[start:end] for label, start, end in ranges}

    def _groups(self, groups: dict[str, list[Line]], has_headings: bool = True) -> None:
        for number, (label, lines) in enumerate(groups.items()):
            if number:
                self._gap()
            if has_headings:
                self._heading(label, lines)
            self._cards(lines)

    def _heading(self, part: str, lines: list[Line]) -> None:
        word = self._vocabulary.headings.get(part, part)
        if self._is_upper_case:
            word = word.upper()
        cards = self._vocabulary.language.cards
        text = self._size_style.format(word=word, size=size(lines), cards=cards)
        if ":" in text:
            self._texts.append(self._heading_style.replace(":", "").format(text))
        else:
            self._texts.append(self._heading_style.format(text))

    def _cards(self, lines: list[Line]) -> None:
        for line in lines:
            self._texts.extend(self._typer.type(line))

    def _left_out_cards(self) -> None:
        self._habits.leaves_zones_open = True
        cards = cards_in_pool(self._deck, HARMLESS + OFTEN_FORBIDDEN)
        cards = cards or [line.card for line in self._deck.lines()]
        self._texts.extend(["", self._habits.choice(LEFT_OUT_HEADINGS)])
        self._cards([Line(card, 1) for card in self._habits.sample(cards, min(3, len(cards)))])

    def _prose(self, texts: Sequence[str]) -> None:
        card = self._habits.choice(self._deck.zones["main"]).card
        self._texts.extend(text.format(card=card.name) for text in texts)

    def _gap(self) -> None:
        if self._has_gaps:
            self._texts.append("")


def write(deck: TrueDeck, habits: Habits) -> str:
    return Post(deck, habits).write()
