"""One deck, written down and checked."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from deckcli.model import Submission, Verdict
from tests.decklists.people import exports, sheets, typed
from tests.decklists.people.decks import LegalDecks, TrueDeck
from tests.decklists.people.habits import Habits
from tests.decklists.people.spoiling import spoil

WRITERS = {"typed": 60, "export": 22, "sheet": 18}
ENCODINGS = {"utf-8": 90, "utf-8-sig": 8, "utf-16": 2}


class Case(NamedTuple):
    seed: str
    deck: TrueDeck
    habits: Habits
    text: str
    content: bytes


def make_case(seed: str, decks: LegalDecks) -> Case:
    habits = Habits(seed)
    deck = decks.draw(habits)
    habits.styles.append(f"format: {deck.format.id}")
    if not habits.sometimes("deck: legal", 0.5):
        spoil(deck, habits)
    writer = habits.pick("writer", WRITERS)
    content = None
    if writer == "typed":
        text = typed.write(deck, habits)
    elif writer == "export":
        text = exports.write(deck, habits)
    else:
        text, content = sheets.write(deck, habits)
    if content is None:
        line_end = "\r\n" if habits.chance(0.3) else "\n"
        content = text.replace("\n", line_end).encode(habits.weighted(ENCODINGS))
    return Case(seed=seed, deck=deck, habits=habits, text=text, content=content)


class Result(NamedTuple):
    case: Case
    verdict: Verdict

    @property
    def is_true(self) -> bool:
        return self.verdict.verdict == self.case.deck.verdict

    @property
    def is_wrong(self) -> bool:
        return not self.is_true and self.verdict.verdict != "unverified"

    @property
    def is_miscounted(self) -> bool:
        """Whether a true verdict rests on false counts, with no doubt to warn of them."""
        if not self.is_true or self.case.habits.leaves_zones_open:
            return False
        has_unknown = any(finding.severity == "unverified" for finding in self.verdict.findings)
        if has_unknown or self.verdict.deck.doubts:
            return False
        return Counter(self.verdict.counts) != Counter(self.case.deck.counts())

    def describe(self) -> str:
        deck = self.case.deck
        return "\n".join(
            [
                f"Seed {self.case.seed}, on {deck.format_on_date.day}",
                f"Styles: {' | '.join(self.case.habits.styles)}",
                f"The deck is {deck.verdict}, with {deck.counts()}",
                f"The verdict is {self.verdict.verdict}, with {dict(self.verdict.counts)}",
                *(f"  {found.rule}: {found.message}" for found in self.verdict.findings[:8]),
                self.case.text,
            ]
        )


def check_case(case: Case, decks: LegalDecks) -> Result:
    checker = decks.checkers[case.deck.format_on_date.day]
    try:
        verdict = checker.check(Submission("deck", lambda: case.content), case.deck.format)
    except Exception as error:
        error.add_note(f"Seed {case.seed}: {' | '.join(case.habits.styles)}\n{case.text}")
        raise
    return Result(case, verdict)


def shares_by_style(results: Sequence[Result]) -> str:
    """A table of how often each style gets the true verdict, the worst first."""
    cases: Counter[str] = Counter()
    true: Counter[str] = Counter()
    for result in results:
        for style in {"all", *result.case.habits.styles}:
            cases[style] += 1
            true[style] += result.is_true
    styles = sorted(cases, key=lambda style: (true[style] / cases[style], style))
    rows = [f"{true[style] / cases[style]:7.1%} of {cases[style]:4}  {style}" for style in styles]
    return "\n".join(rows)
