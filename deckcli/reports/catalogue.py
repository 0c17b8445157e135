"""Describes the card data at hand."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from deckcli.base import places
from deckcli.base.words import pluralize, printable
from deckcli.reports.style import table
from deckcli.services.workspace import Workspace


def status_data(workspace: Workspace) -> dict[str, Any]:
    cards, lists = [], []
    for game in workspace.games:
        catalogue = workspace.catalogues[game.id]
        for identity, store in zip(catalogue.identity(), catalogue.stores, strict=True):
            more = {key: store.meta.get(key) for key in ("synced", "origin")}
            cards.append({**identity, **more, "complete": catalogue.complete})
        for name, format in {
            r.ban_list_series: r
            for r in workspace.formats.of_game(game, skip_broken=True)
            if r.ban_list_series
        }.items():
            every = workspace.formats.ban_list_series(format).ban_lists
            held = [ban_list for ban_list in every if ban_list.restrictions] or every
            newest = {"newest": held[-1].effective, "confirmed": held[-1].until}
            missing = [ban_list.effective for ban_list in every if not ban_list.restrictions]
            lists.append(
                {
                    "series": name,
                    "lists": len(held),
                    "first": held[0].effective,
                    **newest,
                    "missing": missing,
                }
            )
    return {"home": str(places.home()), "card_data": cards, "lists": lists}


def status(data: Mapping[str, Any]) -> str:
    cards = [
        (
            row["game"],
            row["kind"],
            f"{row['cards']:,}",
            _aged(row["as_of"]),
            row["synced"] or "",
            row["digest"],
        )
        for row in data["card_data"]
    ]
    lists = [
        (
            row["series"],
            row["lists"],
            row["first"],
            row["newest"],
            _aged(row["confirmed"]),
            len(row["missing"]) or "",
        )
        for row in data["lists"]
    ]
    lines = [
        table(cards, ["Game", "Cards from", "Cards", "Data of", "Synced", "Digest"], right=[2]),
        "",
    ]
    lines += [
        table(
            lists, ["Series", "Lists", "First", "Newest", "Last confirmed", "Missing"], right=[1, 5]
        ),
        "",
    ]
    lines.append(printable(f"Stored in {data['home']}"))
    if not all(row["complete"] for row in data["card_data"]):
        lines.append("Run `deckcli db sync` to get every card and list.")
    return "\n".join(lines) + "\n"


def _aged(day: object) -> str:
    if not day:
        return ""
    age = (date.today() - date.fromisoformat(str(day))).days
    return f"{day} ({pluralize(age, 'day')} ago)" if age > 0 else str(day)
