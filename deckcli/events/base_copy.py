"""A temporary copy of a base commit, into which the files of a change can be put one by one.

An event that is opened there can rest on nothing that has not been put in.
"""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from deckcli.base import files
from deckcli.base.errors import DeckcliError, UnreadableError, reason
from deckcli.events.event import SetupError
from deckcli.events.git import Repository, Tree

_LINK_TARGET = ".links-are-not-followed/nothing"


class BaseCopy:
    def __init__(self, repository: Repository, ref: str, folder: Path) -> None:
        self.repository = repository
        self.ref = ref
        self.folder = folder
        self.base_tree = repository.tree(repository.commit_of(ref))
        self._fork_tree = repository.tree(repository.merge_base(ref))
        self._head_tree = repository.tree(repository.commit_of("HEAD"))
        self.uncommitted_paths = set(repository.uncommitted_paths())
        self._put(self.base_tree, self.base_tree)

    def committed_changes(self) -> set[str]:
        """What has changed since the branch left the base. The base's own changes do not count."""
        paths = set()
        for path in self._fork_tree.keys() | self._head_tree.keys():
            at_head = self._head_tree.get(path)
            if at_head not in (self._fork_tree.get(path), self.base_tree.get(path)):
                paths.add(path)
        return paths

    def is_link_now(self, path: str) -> bool:
        if path in self.uncommitted_paths:
            return os.path.islink(self.repository.top / path)
        return path in self._head_tree and self._head_tree[path].is_link

    def put_as_before(self, paths: Collection[str]) -> None:
        """These files as they were when the branch left the base."""
        self._remove(paths)
        self._put(paths, self._fork_tree)

    def put_as_now(self, paths: Collection[str]) -> None:
        self._remove(paths)
        self._put([path for path in paths if path not in self.uncommitted_paths], self._head_tree)
        for path in self.uncommitted_paths.intersection(paths):
            original = self.repository.top / path
            if original.is_symlink():
                self._write(path, None)
            elif original.is_file():
                self._write(path, _read(original))

    def path_of(self, path: Path) -> str:
        """A path in the copy, as git names it."""
        return Path(os.path.relpath(path, self.folder)).as_posix()

    def counterpart(self, path: Path) -> Path:
        """Where an absolute path of the repository is in the copy. Any other stays as it is."""
        if not path.is_relative_to(self.repository.top):
            return path
        return self.folder / path.relative_to(self.repository.top)

    def _put(self, paths: Collection[str], tree: Tree) -> None:
        present = [path for path in paths if path in tree]
        plain = [path for path in present if not tree[path].is_link]
        contents = self.repository.contents([tree[path].object_id for path in plain])
        for path, content in zip(plain, contents, strict=True):
            self._write(path, content)
        for path in present:
            if tree[path].is_link:
                self._write(path, None)

    def _remove(self, paths: Collection[str]) -> None:
        for path in paths:
            target = self._target(path)
            if target.is_symlink() or target.is_file():
                target.unlink()

    def _write(self, path: str, content: bytes | None) -> None:
        """None makes a link that leads nowhere. No file is ever written over another."""
        target = self._target(path)
        files.record_input(self.repository.top / path)
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            if target.is_dir():
                target.rmdir()
            if content is None:
                _make_dead_link(target)
                return
            with open(target, "xb") as file:
                file.write(content)
        except OSError as error:
            raise DeckcliError(f"{path} cannot be laid over {self.ref}: {reason(error)}") from None

    def _target(self, path: str) -> Path:
        target = Path(os.path.normpath(self.folder / path))
        if self.path_of(target) != path or not target.is_relative_to(self.folder):
            raise DeckcliError(f"a commit has a file with the impossible path {path}")
        return target


@contextmanager
def copy_of_base(repository: Repository, ref: str) -> Iterator[BaseCopy]:
    """An error within the block names a file of the copy as git does: `main:event.toml`."""
    with TemporaryDirectory(prefix="deckcli-", ignore_cleanup_errors=True) as temporary:
        # A folder of its own keeps `../` from reaching other programs' temporary files.
        folder = Path(temporary).resolve() / "base"
        folder.mkdir()
        try:
            yield BaseCopy(repository, ref, folder)
        except SetupError:
            raise
        except DeckcliError as error:
            raise DeckcliError(without_copy_path(str(error), folder, ref)) from None


def without_copy_path(message: str, folder: Path, ref: str) -> str:
    return message.replace(f"{folder}{os.sep}", f"{ref}:")


def _make_dead_link(path: Path) -> None:
    if os.name == "nt":  # where links need a privilege. A NUL makes a file as unreadable.
        with open(path, "xb") as file:
            file.write(b"\0")
    else:
        path.symlink_to(_LINK_TARGET)


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise UnreadableError(f"cannot be opened: {reason(error)}").at(path) from None
