"""What the syncs so far have stored."""

from datetime import date
from pathlib import Path

from deckcli.cards import query
from deckcli.decklists import submissions
from deckcli.services.workspace import Workspace
from tests.cards.sources.upstream import TAKEN, deck


def catalogue(game_id="ygo"):
    return Workspace().catalogues[game_id]


def identities():
    """Each game's card count, date and digest."""
    workspace = Workspace()
    return {game_id: workspace.catalogues[game_id].identity() for game_id in ("ygo", "dm")}


def periods(series):
    """Each synced ban list's last known day, by its first. It is None for a lost ban list."""
    last_days = {}
    for ban_list in catalogue().synced.ban_lists(series):
        is_lost = ban_list.restrictions is None
        last_days[str(ban_list.effective)] = None if is_lost else str(ban_list.until)
    return last_days


def verdicts(*lines, format_id="ygo-tcg", day=TAKEN):
    """For each line, the verdict on a deck of that line and unrestricted cards."""
    workspace = Workspace(date.fromisoformat(day))
    format = workspace.find_format(format_id)
    filler = "Rush Pebble" if format_id == "ygo-rush" else "Pebble"
    outcomes = []
    for line in lines:
        Path("deck.txt").write_text("Main Deck\n" + deck(line, filler=filler), encoding="utf-8")
        outcomes.append(
            workspace.checker.check(submissions.from_argument("deck.txt"), format).verdict
        )
    return outcomes


def matching_keys(catalogue, query_text):
    return catalogue.matching_keys(query.parse(query_text, catalogue.game))


def temporary_files(home):
    return list(home.rglob("*.tmp"))


def files_containing(home, secret):
    return [path for path in home.rglob("*") if path.is_file() and secret in path.read_bytes()]
