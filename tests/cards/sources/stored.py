"""What the syncs so far have stored."""

from deckcli.services.workspace import Workspace


def catalogue(game="ygo"):
    return Workspace().catalogues[game]


def identities():
    """Each game's card count, date and digest."""
    return {game: catalogue(game).identity() for game in ("ygo", "dm")}


def spans(series):
    """The last known day of each synced list by its first, or None for a list that could not be had."""
    return {
        str(d.effective): d.restrictions and str(d.until)
        for d in catalogue().synced.ban_lists(series)
    }
