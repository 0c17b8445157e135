"""Rewrite the bundled dated lists and the starter cardsets from a synced catalogue. Run it before a release:

    deckcli db sync && python scripts/refresh_starter_data.py

The starter cards are those that the bundled formats, lists and examples name, with their namesakes: without a
namesake, an offline check could take one card for another. They state facts, and no card text.
"""

import shutil
from collections.abc import Iterator
from datetime import date
from pathlib import Path

import tomli_w

from deckcli.base import files, places
from deckcli.base.words import fold
from deckcli.cards.catalogue import Catalogue
from deckcli.cards.catalogue.building import CardRecord, list_table
from deckcli.cards.catalogue.cardsets import write_cardset
from deckcli.decklists import submissions
from deckcli.legality import DeckChecker
from deckcli.model import Card, Game
from deckcli.services.workspace import Workspace

ROOT = places.bundled()
OMITTED = {"ygo": ["archetype", "product", "set", "text"], "dm": ["product", "text"]}
CREDIT = {"ygo": "YAML Yugi, Project Ignis and YGOPRODeck", "dm": "the Shobu simulator"}
SYNCED_SERIES = ("tcg", "ocg", "master-duel", "rush", "genesys")


def refresh_lists(catalogue: Catalogue) -> None:
    """Replace each series' newest bundled list. The retro lists, which have ended, stay."""
    assert catalogue.synced
    for series in SYNCED_SERIES:
        folder = ROOT / "formats" / "ygo" / "lists" / series
        ban_list = max(
            (d for d in catalogue.synced.ban_lists(series) if d.effective <= date.today()),
            key=lambda d: d.effective,
        )
        for old in folder.glob("*.toml"):
            if "ended = true" not in old.read_text(encoding="utf-8"):
                old.unlink()
        about = {
            "version": 1,
            "effective": ban_list.effective,
            "until": ban_list.until,
            "source": ban_list.source,
        }
        files.write(
            folder / f"{ban_list.effective}.toml",
            tomli_w.dumps(about | list_table(catalogue.synced.restrictions(ban_list))),
        )


def named_in_examples(checker: DeckChecker, game: Game) -> Iterator[Card]:
    for submission in submissions.in_folder(str(ROOT / "examples")):
        deck = (
            checker.check(submission).deck
            if Path(submission.source).suffix in (".txt", ".ydk")
            else None
        )
        if deck and deck.game.id == game.id:
            yield from (entry.card for entry in deck.entries if entry.card.known)


def named_in_formats(checker: DeckChecker, game: Game) -> Iterator[Card]:
    catalogue = checker.formats.catalogues[game.id]
    houses = [checker.formats.find(str(path)) for path in ROOT.glob("examples/house/*.toml")]
    for format in (
        *checker.formats.of_game(game),
        *(house for house in houses if house.game.id == game.id),
    ):
        format_on_date = checker.format_checker(format).format_on_date
        shared = (key for pool in format_on_date.shared_limits.values() for key in pool.cards)
        named = (
            *format_on_date.limits,
            *format_on_date.points,
            *shared,
            *format_on_date.excluded,
            *format_on_date.already_released,
            *format.setup.hand_changes,
        )
        yield from map(catalogue.card, named)


def with_namesakes(cards: set[Card], catalogue: Catalogue) -> set[Card]:
    assert catalogue.synced
    sql = "SELECT key FROM names WHERE folded = ? AND rank = 0"
    names = {fold(name) for card in cards for name in (card.name, card.counts_as) if name}
    return cards | {
        catalogue.card(key) for name in names for (key,) in catalogue.synced.rows(sql, name)
    }


def refresh_cards(checker: DeckChecker, game: Game) -> None:
    catalogue = checker.formats.catalogues[game.id]
    in_examples = with_namesakes(set(named_in_examples(checker, game)), catalogue)
    in_formats = with_namesakes(set(named_in_formats(checker, game)), catalogue) - in_examples
    for name, cards in (("examples", in_examples), ("lists", in_formats)):
        path = ROOT / "cardsets" / game.id / f"starter-{name}.toml"
        path.unlink(missing_ok=True)
        if cards:
            records = [
                CardRecord.of(card, omit=OMITTED[game.id])
                for card in sorted(cards, key=lambda card: card.key)
            ]
            about = {"source": CREDIT[game.id], "as_of": catalogue.as_of, "omits": OMITTED[game.id]}
            header = f"# Facts about the cards that the {name} name. Written by scripts/{Path(__file__).name}.\n"
            files.write(path, header + write_cardset(records, **about))


if __name__ == "__main__":
    shutil.rmtree(places.home() / "cache", ignore_errors=True)
    refresh_lists(Workspace().checker.formats.catalogues["ygo"])
    for game_id in OMITTED:
        refresh_cards(checker := Workspace().checker, checker.formats.games.get(game_id))
