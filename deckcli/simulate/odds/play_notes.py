"""Why odds with effects may be lower than those of a perfect player."""

from deckcli.simulate.lines import note_on_skipped
from deckcli.simulate.odds.effects import PlaySummary


def notes_on_play(summary: PlaySummary, *, has_draw_cards: bool, turn: int) -> list[str]:
    """If there is any, the odds are a floor."""
    notes = []
    if summary.skipped:
        notes.append(note_on_skipped(summary.skipped))
    if not summary.is_complete:
        notes.append("the search could not try every way to play every hand, so there may be more")
    if summary.has_lines and has_draw_cards:
        notes.append("draw cards are played first and by a fixed rule; another order may do better")
    if summary.has_lines and turn > 1:
        notes.append(f"every card is held until turn {turn}; playing some sooner may do better")
    return notes
