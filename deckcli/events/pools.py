"""`outside-pool`: a deck has a card that its player's own pool lacks, as in a sealed event.

A pool is a file of cards, in any syntax that `--owned` takes.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from deckcli.base.errors import UnreadableError
from deckcli.base.memo import Memo
from deckcli.base.words import copies_text, join_words
from deckcli.decklists import submissions
from deckcli.decklists.collection import CardCollection, CollectionFile
from deckcli.events.deck_groups import DeckGroup, OwnedDeck
from deckcli.events.event import Event
from deckcli.events.names import name_key
from deckcli.formats import CardPool
from deckcli.model import Card, Finding, Player

_PLACEHOLDER = re.compile(r"\{(\w*)\}")
_MOST_EXAMPLES = 3


class NoPoolError(Exception):
    """A player's pool cannot be found or read. Its text says why."""


class PlayerPools:
    """A file is found among those that exist, so no player's name is ever used as a path."""

    def __init__(self, event: Event, card_pool: CardPool, players: Sequence[Player]) -> None:
        self._event = event
        self._card_pool = card_pool
        self._placeholder = _placeholder_of(event)
        self._files_by_key = _files_by_key(event)
        self._name_counts = Counter(name_key(each.name) for each in set(players))
        self._collections = Memo(self._read)
        """By the path of the file."""

    def read_all(self) -> None:
        """Look up the cards of every pool, as a lock must."""
        for paths in self._files_by_key.values():
            with suppress(NoPoolError):
                self._collections[paths[0]]

    def check(self, group: DeckGroup) -> Iterator[tuple[str, Finding]]:
        """Each finding with its deck's source. Decks of a group with one pool share its cards."""
        decks_by_file: dict[Path, list[OwnedDeck]] = {}
        for deck in group.decks:
            try:
                path = self._file_of(deck.owner)
                self._collections[path]
            except NoPoolError as error:
                yield deck.source, Finding("no-pool", "unverified", str(error))
            else:
                decks_by_file.setdefault(path, []).append(deck)
        for path, decks in decks_by_file.items():
            yield from _outside_pool(group._replace(decks=decks), self._collections[path])

    def _file_of(self, player: Player) -> Path:
        if not self._placeholder:
            return self._files_by_key[""][0]
        names = {"player": [player.id, player.email, player.name], "team": [player.team]}
        for name in filter(None, names[self._placeholder]):
            paths = self._files_by_key.get(name_key(name), [])
            if len(paths) > 1:
                raise NoPoolError(f"{len(paths)} files could be the player's card pool; keep one")
            is_by_name = self._placeholder == "player" and name == player.name
            if paths and is_by_name and self._name_counts[name_key(name)] > 1:
                raise NoPoolError("two players have this name; name their card pools by their ids")
            if paths:
                return paths[0]
        raise NoPoolError(f"the player has no card pool at {self._event.pools}")

    def _read(self, path: Path) -> CardCollection:
        source = self._event.source_name(path)
        try:
            submission = submissions.regular_file(source, str(path))
            return CollectionFile(submission.read_bytes()).read(self._card_pool)
        except UnreadableError as error:
            raise NoPoolError(f"the card pool cannot be read: {error.at(source)}") from None


def _placeholder_of(event: Event) -> str:
    placeholders = _PLACEHOLDER.findall(event.pools)
    if placeholders not in ([], ["player"], ["team"]):
        message = 'a pool is named by {player} or by {team}, once, as in "pools/{player}.txt"'
        raise event.document.error(["pools"], message)
    return "".join(placeholders)


def _files_by_key(event: Event) -> dict[str, list[Path]]:
    """By the key of what stands in each file's path in place of the placeholder."""
    before, *after = _PLACEHOLDER.split(event.pools)[::2]
    if not after:
        if not (event.folder / before).is_file():
            raise event.document.error(["pools"], f"there is no file {before}")
        return {"": [event.folder / before]}

    folder_name, _, prefix = before.rpartition("/")
    suffix, _, inner_path = after[0].partition("/")
    folder = event.folder / folder_name
    if not folder.is_dir():
        raise event.document.error(["pools"], f"there is no folder {folder_name}")
    pattern = re.compile(f"{re.escape(prefix)}(.+){re.escape(suffix)}", re.IGNORECASE)
    files_by_key: dict[str, list[Path]] = {}
    for entry in sorted(folder.iterdir()):
        match = pattern.fullmatch(entry.name)
        if match and (entry / inner_path).is_file():
            files_by_key.setdefault(name_key(match[1]), []).append(entry / inner_path)
    return files_by_key


def _outside_pool(group: DeckGroup, pool: CardCollection) -> Iterator[tuple[str, Finding]]:
    """A line of the pool that is not understood may be the very card that it seems to lack."""
    unknown_copies = sum(copies for card, copies in pool.copies.items() if not card.known)
    for deck in group.decks:
        sharing = group._replace(decks=[deck]) if deck.is_in_doubt else group
        least = deck.least if deck.is_in_doubt else group.least()
        most = sharing.most()
        sure_excess = (least - pool.copies) & deck.least
        is_certain = not pool.unread and sure_excess.total() > unknown_copies
        for card in (most - pool.copies) & deck.most:
            if is_certain and card in sure_excess:
                finding = _finding(sharing, deck, card, least[card], pool)
            else:
                finding = _as_doubt(_finding(sharing, deck, card, most[card], pool), pool)
            yield deck.source, finding


def _finding(
    group: DeckGroup, deck: OwnedDeck, card: Card, copies: int, pool: CardCollection
) -> Finding:
    holders = "the deck has" if copies <= deck.most[card] else f"{group.in_words()} have"
    in_pool = pool.copies[card]
    return Finding(
        rule="outside-pool",
        severity="error",
        message=(
            f"{holders} {copies_text(copies)} of {card.name}; the card pool has {in_pool or 'none'}"
        ),
        cards=[card.name],
        lines=deck.deck.lines_of([card]),
        fix=f"remove {copies_text(copies - in_pool)}",
    )


def _as_doubt(finding: Finding, pool: CardCollection) -> Finding:
    not_understood = join_words([*pool.unknown_names, *pool.unread], most=_MOST_EXAMPLES)
    if not not_understood:
        message = f"on one reading, {finding.message}"
        return finding._replace(severity="unverified", message=message)
    return finding._replace(
        severity="unverified",
        message=f"{finding.message}, but has lines that are not understood: {not_understood}",
        fix=f"correct the card pool, or {finding.fix}",
    )
