"""Which of a card's ids EDOPro accepts in a format.

A version is told by its number, so any catalogue that has the id will do.
"""

from dataclasses import replace

from deckcli.model import Card, Entry, Format


def accepted_ids(card: Card, format: Format) -> list[int]:
    """The ids of the version that the format plays, the main one first."""
    if format.simulator_ids is None:
        return list(card.ids)
    versions = format.game.id_versions
    ids = [card_id for card_id in card.ids if card_id not in format.simulator_ids.skip]
    for name in format.simulator_ids.versions:
        ids_of_version = [each for each in ids if versions[name].includes(each, card.ids[0])]
        if ids_of_version:
            return ids_of_version

    usual_ids = []
    for card_id in ids:
        if not any(version.includes(card_id, card.ids[0]) for version in versions.values()):
            usual_ids.append(card_id)
    return usual_ids or ids


def with_accepted_id(entry: Entry, format: Format) -> Entry:
    """The entry as if it were written with an accepted id. One that is keeps its artwork."""
    if format.simulator_ids is None:
        return entry
    ids = accepted_ids(entry.card, format)
    is_by_id = entry.written.isdecimal() and entry.written != entry.card.name
    if not ids or (is_by_id and int(entry.written) in ids):
        return entry
    return replace(entry, written=str(ids[0]))
