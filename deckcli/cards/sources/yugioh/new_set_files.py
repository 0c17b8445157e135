"""Project Ignis's `prerelease-*.cdb` and `release-*.cdb`, which come and go with each set."""

import re
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from deckcli.cards.sources.download.source import Source, SourceError, read_json
from deckcli.cards.sources.download.store import DownloadStore
from deckcli.cards.sources.yugioh import edopro
from deckcli.cards.sources.yugioh.cdb import CdbRow, read_cdb

_FILE_NAME = re.compile(r"(?:pre)?release-(?P<set>[A-Za-z0-9]{1,30})[A-Za-z0-9_.-]{0,60}\.cdb")
"""`prerelease-betb.cdb`, `prerelease-betb-en.cdb` or `release-betb.cdb`."""
_MOST_FILES = 100


class NewSetFile(NamedTuple):
    likely_set_code: str
    """What the file's name suggests. Some, such as `OTHERS`, are no set's."""
    rows: list[CdbRow]


class _TreeEntry(BaseModel):
    path: str


class _Tree(BaseModel):
    tree: list[_TreeEntry]


def _read_file_names(path: Path) -> list[str]:
    paths = {entry.path for entry in _Tree.model_validate(read_json(path)).tree}
    if not paths:
        raise SourceError("empty: it names no files")
    names = [name for name in paths if _FILE_NAME.fullmatch(name)]
    if len(names) > _MOST_FILES:
        raise SourceError(f"it names more than {_MOST_FILES} files of new cards")
    return names


INDEX = Source(
    title="index of new cards",
    address="api.github.com/repos/ProjectIgnis/BabelCDB/git/trees/master",
    read=_read_file_names,
    cost_if_lost="EDOPro's ids for the newest cards stay unknown",
    needed=False,
    may_shrink=True,
)


def fetch_new_set_files(downloads: DownloadStore) -> list[NewSetFile]:
    """A card's first id is its main one, so the `release-` files, with passcodes, come first."""
    names = downloads.fetch_or_fall_back(INDEX)
    if names is None:
        return []
    _discard_withdrawn_files(names, downloads)

    new_set_files = []
    for name in sorted(names, key=lambda name: (name.startswith("pre"), name)):
        rows = downloads.fetch_or_fall_back(_source(name))
        match = _FILE_NAME.fullmatch(name)
        if rows and match:
            new_set_files.append(NewSetFile(likely_set_code=match["set"].upper(), rows=rows))
    return new_set_files


def _discard_withdrawn_files(names: list[str], downloads: DownloadStore) -> None:
    folder = downloads.path(edopro.CARDS).parent
    for path in list(folder.glob("*.cdb")):
        if _FILE_NAME.fullmatch(path.name) and path.name not in names:
            downloads.discard(_source(path.name))


def _source(file_name: str) -> Source[list[CdbRow]]:
    return Source(
        title="new cards",
        address=f"{edopro.CDB_FOLDER}/{file_name}",
        read=partial(read_cdb, may_be_empty=True),  # cards leave it as they are released
        cost_if_lost="the ids in that file stay unknown",
        needed=False,
        bulk=True,
        may_shrink=True,
    )
