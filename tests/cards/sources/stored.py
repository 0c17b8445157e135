"""What the syncs so far have stored."""

from deckcli.cards import query
from deckcli.services.workspace import Workspace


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


def matching_keys(catalogue, query_text):
    return catalogue.matching_keys(query.parse(query_text, catalogue.game))


def temporary_files(home):
    return list(home.rglob("*.tmp"))


def files_containing(home, secret):
    return [path for path in home.rglob("*") if path.is_file() and secret in path.read_bytes()]
