"""Project Ignis's `.cdb` databases for EDOPro, and its table of prerelease ids."""

from pathlib import Path

from pydantic import BaseModel

from deckcli.cards.sources.download.source import Source, read_json
from deckcli.cards.sources.yugioh.cdb import CdbRow, read_cdb

_REPOSITORIES = "raw.githubusercontent.com/ProjectIgnis"
CDB_FOLDER = f"{_REPOSITORIES}/BabelCDB/master"


class _Mappings(BaseModel):
    mappings: list[tuple[int, int]]


def _read_prerelease_ids(path: Path) -> list[tuple[int, int]]:
    """Pairs of a prerelease id and the passcode that the card got."""
    return _Mappings.model_validate(read_json(path)).mappings


def _cdb_source(file_name: str, title: str, cost_if_lost: str) -> Source[list[CdbRow]]:
    return Source(
        title=title,
        address=f"{CDB_FOLDER}/{file_name}",
        read=read_cdb,
        cost_if_lost=cost_if_lost,
        bulk=True,
    )


CARDS = _cdb_source(
    "cards.cdb", title="artwork and token ids", cost_if_lost="most other artworks stay unknown"
)
RUSH = _cdb_source(
    "cards-rush.cdb", title="Rush Duel ids", cost_if_lost="Rush Duel cards are known only by name"
)
SKILLS = _cdb_source(
    "cards-skills.cdb", title="Skill ids", cost_if_lost="Skills are known only by name"
)
UNOFFICIAL = _cdb_source(
    "cards-unofficial.cdb", title="pre-errata ids", cost_if_lost="pre-errata ids stay unknown"
)
GOAT = _cdb_source(
    "goat-entries.cdb", title="Goat ids", cost_if_lost="EDOPro's Goat ids stay unknown"
)
PRERELEASE = Source(
    title="prerelease ids",
    address=f"{_REPOSITORIES}/DeltaBagooska/master/mappings.json",
    read=_read_prerelease_ids,
    cost_if_lost="prerelease ids stay unknown",
    needed=False,  # the repository is renamed every few years
)
