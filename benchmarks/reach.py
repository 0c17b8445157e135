"""How much of what a real rules engine allowed `combos` finds, and what it claims besides.

`python -m benchmarks.reach [WORD...]` lists each miss and false claim, with the catalogue in
DECKCLI_HOME, for the decks whose archetype has one of the words.
"""

import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from benchmarks.bench import DATA
from deckcli.decklists import submissions
from deckcli.effects.library import EffectLibrary
from deckcli.services.dealing import open_draw_pile
from deckcli.services.lines import line_finder_with
from deckcli.services.workspace import Workspace
from deckcli.simulate.lines import FindsLines, Reach
from deckcli.simulate.pile import DrawPile


class MeasuredDeck(NamedTuple):
    archetype: str
    ydk: str
    rows: dict[str, Any]
    """By card name: the `main` and `extra` cards that it reached, and whether that is `settled`."""


@dataclass
class Tally:
    starters: int = 0
    starters_found: int = 0
    pairs: int = 0
    pairs_found: int = 0
    claims: int = 0
    false_claims: int = 0
    faults: list[str] = field(default_factory=list)

    def percentages(self) -> tuple[float, float, float]:
        """Starters found, reach found and false claims."""
        return (
            100 * self.starters_found / self.starters,
            100 * self.pairs_found / self.pairs,
            100 * self.false_claims / max(1, self.claims),
        )

    def add(self, deck: MeasuredDeck, reach: Reach) -> None:
        name = reach.hand[0].name
        row = deck.rows[name]
        allowed = {*row["main"], *row["extra"]}
        ours = {card.name for card in reach.lines}
        self.starters += bool(row["main"])
        self.starters_found += bool(row["main"]) and reach.is_starter
        self.pairs += len(allowed)
        self.pairs_found += len(allowed & ours)
        if allowed - ours:
            kind = "missed" if reach.is_starter or not row["main"] else "no starter"
            effort = "complete" if reach.is_complete else "stopped"
            missed = "; ".join(sorted(allowed - ours))
            self.faults.append(f"{deck.archetype}: {name} ({effort}) {kind}: {missed}")
        if row["settled"]:
            self.claims += len(ours)
            self.false_claims += len(ours - allowed)
            if ours - allowed:
                claimed = "; ".join(sorted(ours - allowed))
                self.faults.append(f"{deck.archetype}: {name} claims: {claimed}")


def measured_decks() -> Iterator[MeasuredDeck]:
    lists = {deck["id"]: deck for deck in _records("decks/tournament/tcg.jsonl")}
    for record in _records("effects/one-card-lines.jsonl"):
        deck = lists[record["id"]]
        lines = ["#main", *deck["main"], "#extra", *deck["extra"], ""]
        yield MeasuredDeck(record["archetype"], "\n".join(map(str, lines)), record["reaches"])


def open_pile(workspace: Workspace, ydk: str) -> DrawPile:
    submission = submissions.from_text("deck.ydk", ydk)
    return open_draw_pile(workspace, submission, workspace.formats.by_id("ygo-tcg")).pile


def open_finder(pile: DrawPile, library: EffectLibrary) -> FindsLines:
    return line_finder_with(library, pile, hand_size=pile.cards_seen())


def measure(decks: list[MeasuredDeck], with_corrections: bool = True) -> Tally:
    workspace = Workspace()
    catalogue = workspace.catalogues["ygo"]
    if not catalogue.complete:
        sys.exit("the starter cards would give figures that are too low; run `deckcli db sync`")
    library = EffectLibrary(catalogue, with_corrections=with_corrections)
    tally = Tally()
    for deck in decks:
        for reach in open_finder(open_pile(workspace, deck.ydk), library).reach_of_each_card():
            if reach.hand[0].name in deck.rows:
                tally.add(deck, reach)
    return tally


def _records(path: str) -> list[Any]:
    return [json.loads(line) for line in (DATA / path).read_text(encoding="utf-8").splitlines()]


if __name__ == "__main__":
    words = sys.argv[1:] or [""]
    result = measure([each for each in measured_decks() if any(w in each.archetype for w in words)])
    print("\n".join(result.faults))
    print("starters {:.1f}%, reach {:.1f}%, false claims {:.1f}%".format(*result.percentages()))
