"""How a person types one card."""

from tests.decklists.people.decks import Line, TrueDeck
from tests.decklists.people.habits import Habits
from tests.decklists.people.languages import Vocabulary

ONE_COPY_TO_A_LINE = "{name}"
COUNT_STYLES = {
    "{count} {name}": 28,
    "{count}x {name}": 28,
    "{name} x{count}": 20,
    "{name} x {count}": 3,
    "x{count} {name}": 3,
    "{count} x {name}": 3,
    "{name} ({count})": 2,
    "{name} (x{count})": 2,
    "{name} X{count}": 1.5,
    "{count}X {name}": 1,
    "{name} {count}x": 1,
    "{name} - {count}": 1,
    "{count} - {name}": 1,
    "{name} {count}": 1,
    "{name} ×{count}": 1,
    "{name}*{count}": 0.5,
    "{name}: {count}": 0.5,
    "({count}) {name}": 0.5,
    "[{count}] {name}": 0.5,
    "{count}x{name}": 0.5,
    ONE_COPY_TO_A_LINE: 3,
}
EAST_ASIAN_COUNT_STYLES = {
    "{name}×{count}": 4,
    "{name} ×{count}": 2,
    "{name} {count}{unit}": 2,
    "{count} {name}": 2,
    "{name}*{count}": 1,
    "《{name}》×{count}": 1,
    "{count}{unit} {name}": 1,
}
COMMON_COUNT_STYLES = ("{count} {name}", "{count}x {name}", "{name} x{count}")
BULLETS = {"- ": 5, "* ": 3, "• ": 2, "  ": 2, "\t": 1, "> ": 0.5}
REMARK_STYLES = {
    "{} ({})": 10,
    "{} - {}": 5,
    "{} // {}": 1,
    "{} # {}": 1,
    "{} <- {}": 1,
    "{} [{}]": 1,
    "{} — {}": 1,
    "{}: {}": 0.5,
    "{}, {}": 0.5,
    "{} *{}*": 0.5,
}
REMARKS = (
    "starter",
    "brick",
    "flex spot",
    "proxy",
    "still testing",
    "best card in the deck",
    "for going second",
    "not sure about this",
    "budget option",
    "secret rare",
    "alt art",
    "MVP",
    "never came up",
    "need to buy",
    "good against backrow",
    "searchable",
    "1 card combo",
    "might cut one",
    "I side this out a lot",
    "was Kuriboh before",
)


class CardTyper:
    """Types every card of a decklist in one person's way."""

    def __init__(self, deck: TrueDeck, habits: Habits, vocabulary: Vocabulary) -> None:
        self._habits = habits
        self._vocabulary = vocabulary
        styles = EAST_ASIAN_COUNT_STYLES if vocabulary.is_east_asian else COUNT_STYLES
        self._count_style = habits.pick("count", styles)
        self._mixes_counts = habits.sometimes("mixed count styles", 0.08)
        self._omits_one = habits.sometimes("no count on single copies", 0.12)
        self._is_lower_case = habits.sometimes("lower case", 0.07)
        self._has_curly_quotes = habits.sometimes("a phone's quotes and dashes", 0.1)
        self._drops_punctuation = habits.sometimes("little punctuation", 0.05)
        self._bullet = ""
        if habits.chance(0.12):
            self._bullet = habits.pick("bullet", BULLETS)
        self._remark_share = 0.15 if habits.chance(0.15) else 0
        self._remark_style = ""
        if self._remark_share or any(line.needs_remark for line in deck.lines()):
            self._remark_style = habits.pick("remark", REMARK_STYLES)
        self._misspelt_line = None
        if habits.sometimes("a misspelt name", 0.02):
            self._misspelt_line = habits.choice([deck.lines()[0], habits.choice(deck.lines())])

    def type(self, line: Line) -> list[str]:
        name = self._name(line)
        if self._count_style == ONE_COPY_TO_A_LINE:
            texts = [name] * line.count
        elif line.count == 1 and self._omits_one:
            texts = [name]
        else:
            texts = [self._with_count(name, line.count)]
        if line.needs_remark or self._habits.chance(self._remark_share):
            texts[0] = self._remark_style.format(texts[0], self._habits.choice(REMARKS))
        return [self._bullet + text for text in texts]

    def _with_count(self, name: str, count: int) -> str:
        style = self._count_style
        if self._mixes_counts and self._habits.chance(0.4):
            style = self._habits.choice(COMMON_COUNT_STYLES)
        return style.format(name=name, count=count, unit=self._vocabulary.language.cards)

    def _name(self, line: Line) -> str:
        name = self._vocabulary.name(line.card)
        if line is self._misspelt_line:
            middle = len(name) // 2
            name = name[:middle] + name[middle + 1 :]
        if self._drops_punctuation:
            name = name.replace(" & ", " and ").replace(" - ", " ").replace("-", " ")
            name = name.replace(",", "").replace("'", "").replace('"', "")
        if self._has_curly_quotes:
            name = name.replace("'", "’").replace(" - ", " – ")
            name = name.replace('"', "“", 1).replace('"', "”", 1)
        if self._is_lower_case:
            name = name.lower()
        return name
