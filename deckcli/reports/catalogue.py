"""Describes the card data at hand."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from deckcli.base import places
from deckcli.base.words import counted, safe
from deckcli.reports.style import table
from deckcli.services.workspace import Library


def status_data(library: Library) -> dict[str, Any]:
    cards, lists = [], []
    for game in library.games:
        catalogue = library.catalogues[game.id]
        for identity, store in zip(catalogue.identity(), catalogue.stores, strict=True):
            more = {key: store.meta.get(key) for key in ("synced", "origin")}
            cards.append({**identity, **more, "complete": catalogue.complete})
        for name, ruleset in {r.lists: r for r in library.formats.of_game(game, skip_broken=True) if r.lists}.items():
            every = library.series(ruleset).lists
            held = [dated for dated in every if dated.restrictions] or every
            newest = {"newest": held[-1].effective, "confirmed": held[-1].until}
            missing = [dated.effective for dated in every if not dated.restrictions]
            lists.append({"series": name, "lists": len(held), "first": held[0].effective, **newest, "missing": missing})
    return {"home": str(places.home()), "card_data": cards, "lists": lists}


def status(data: Mapping[str, Any]) -> str:
    cards = [
        (row["game"], row["kind"], f"{row['cards']:,}", _aged(row["as_of"]), row["synced"] or "", row["digest"])
        for row in data["card_data"]
    ]
    lists = [
        (row["series"], row["lists"], row["first"], row["newest"], _aged(row["confirmed"]), len(row["missing"]) or "")
        for row in data["lists"]
    ]
    lines = [table(cards, ["Game", "Cards from", "Cards", "Data of", "Synced", "Digest"], right=[2]), ""]
    lines += [table(lists, ["Series", "Lists", "First", "Newest", "Last confirmed", "Missing"], right=[1, 5]), ""]
    lines.append(safe(f"Stored in {data['home']}"))
    if not all(row["complete"] for row in data["card_data"]):
        lines.append("Run `deckcli db sync` to get every card and list.")
    return "\n".join(lines) + "\n"


def _aged(day: object) -> str:
    if not day:
        return ""
    age = (date.today() - date.fromisoformat(str(day))).days
    return f"{day} ({counted(age, 'day')} ago)" if age > 0 else str(day)
