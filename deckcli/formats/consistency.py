"""What a merged format must satisfy, beyond the layout of each of its files."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from deckcli.base.documents import Document
from deckcli.base.errors import DeckcliError
from deckcli.base.words import did_you_mean, join_words, quoted
from deckcli.cards import query
from deckcli.model import Game

Key = tuple[str, ...]
Origins = dict[Key, tuple[Any, Document]]
Problems = Iterator[tuple[Key, str]]

_KEYS_OF_KIND = {"count": {"where", "per"}, "distinct": {"where", "field"}, "points": set[str]()}


def check_consistency(
    values: Mapping[str, Any],
    origins: Origins,
    pools: Sequence[Document],
    game: Game,
    own: Document,
) -> None:
    """Raise one error that gives every problem, each against the last file to touch its key."""
    messages = [
        pool.describe(key, text)
        for pool in pools
        for key, text in _query(("pool",), pool.data["pool"], game)
    ]
    for key, problem in _problems(values, game):
        setters = [document for other, (_, document) in origins.items() if other[: len(key)] == key]
        messages.append(
            (own if not setters or any(s is own for s in setters) else setters[-1]).describe(
                key, problem
            )
        )
    if messages:
        raise DeckcliError("\n".join(messages))


def _problems(values: Mapping[str, Any], game: Game) -> Problems:
    zones = values.get("zones", {})
    if game.main_zone not in zones:
        yield (
            ("zones",),
            f"a format needs sizes for its {game.main_zone} zone, such as zones.{game.main_zone} = {{ min = 40 }}",
        )
    for zone_id, zone in zones.items():
        yield from _among(("zones", zone_id), zone_id, game.zones, f"{game.name} has no zone")
        yield from _bounds(("zones", zone_id), zone)
        yield from _query(("zones", zone_id, "admits"), zone.get("admits", ""), game)
    for rule_id, rule in values.get("rules", {}).items():
        yield from _rule(("rules", rule_id), rule, zones, game)
    for key in ("shared_exempt", "shared_unconfirmed"):
        yield from _query((key,), values.get(key, ""), game)
    if "list_date" in values and "lists" not in values:
        yield ("list_date",), 'this needs a series of dated lists, such as `lists = "tcg"`'
    if "released_by" in values and not game.release_field:
        yield ("released_by",), f"{game.name} cards have no release dates; use a `pool` query"


def _rule(key: Key, rule: Mapping[str, Any], zones: Iterable[str], game: Game) -> Problems:
    if "kind" not in rule:
        yield key, f"a rule needs a kind: {join_words(list(_KEYS_OF_KIND), 'or')}"
        return
    for stray in sorted(rule.keys() & {"where", "per", "field"} - _KEYS_OF_KIND[rule["kind"]]):
        yield (*key, stray), f"a {rule['kind']} rule has no such key"
    if rule["kind"] == "distinct" and "field" not in rule:
        yield key, "a distinct rule needs a `field`"
    if not rule.keys() & {"min", "max", "sizes"}:
        yield key, "a rule needs a `min`, a `max` or `sizes`"
    for name in rule.keys() & {"field", "per"}:
        yield from _among(
            (*key, name), rule[name], ["name", *game.fields], f"{game.name} cards have no field"
        )
    for zone in rule.get("zones", ()):
        yield from _among((*key, "zones"), zone, zones, "the format has no zone")
    yield from _bounds(key, rule)
    yield from _query((*key, "where"), rule.get("where", ""), game)


def _among(key: Key, word: str, known: Iterable[str], lacking: str) -> Problems:
    if word not in known:
        yield (
            key,
            f"{lacking} {quoted(word)}"
            + (did_you_mean(word, known) or f"; there are {join_words(list(known))}"),
        )


def _bounds(key: Key, table: Mapping[str, Any]) -> Problems:
    low, high = table.get("min", 0), table.get("max", float("inf"))
    if low > high:
        yield key, f"min ({low}) is above max ({high}), so no deck can be legal"
    elif outside := [size for size in table.get("sizes", ()) if not low <= size <= high]:
        yield key, f"the size {outside[0]} contradicts min or max"


def _query(key: Key, text: str, game: Game) -> Problems:
    if not text:
        return
    try:
        query.parse(text, game)
    except query.QueryError as error:
        yield key, str(error)
