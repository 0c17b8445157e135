"""Asks git about commits. Files are read as git stores them, whatever `.gitattributes` says."""

import os
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from deckcli.base.errors import DeckcliError, reason
from deckcli.base.words import quoted
from deckcli.events.event import SetupError

_PLAIN_FILE_MODE = "100"
"""How the mode of a file begins, unless it is a link or a submodule."""
_BLOBS_IN_A_CALL = 200
_FETCH_ADVICE = "run `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`"


class StoredFile(NamedTuple):
    object_id: str
    is_link: bool
    """A submodule counts as one."""


Tree = dict[str, StoredFile]
"""A commit's files, by their path from the top of the repository."""


class Repository:
    def __init__(self, path: Path) -> None:
        """The repository that an absolute path is in. The path need not exist."""
        self.top = _top_of(path)
        self._output("rev-parse", "--git-dir")  # git may refuse it, as it does another user's

    def commit_of(self, ref: str) -> str:
        commit = None
        if ref and not ref.startswith("-") and "\0" not in ref:
            commit = self._answer("rev-parse", "--verify", "--quiet", f"{ref}^{{commit}}")
        if commit:
            return commit
        if self._is_shallow():
            raise SetupError(f"this shallow clone has no commit {quoted(ref)}; {_FETCH_ADVICE}")
        raise SetupError(f"git knows no branch or commit {quoted(ref)}; fetch it first")

    def merge_base(self, ref: str) -> str:
        """The commit of `ref` from which the checked-out one branches off."""
        commit = self._answer("merge-base", self.commit_of(ref), self.commit_of("HEAD"))
        if commit:
            return commit
        if self._is_shallow():
            problem = f"this shallow clone does not reach back to where it leaves {quoted(ref)}"
            raise SetupError(f"{problem}; {_FETCH_ADVICE}")
        raise SetupError(f"the checked-out commit shares no history with {quoted(ref)}")

    def tree(self, commit: str) -> Tree:
        tree = {}
        for record in _records(self._output("ls-tree", "-r", "-z", "--full-tree", commit)):
            facts, _, path = record.partition("\t")
            mode, _kind, object_id = facts.split()
            tree[path] = StoredFile(object_id, is_link=not mode.startswith(_PLAIN_FILE_MODE))
        return tree

    def uncommitted_paths(self) -> list[str]:
        """The files that differ from the checked-out commit, or are new and not ignored."""
        options = ["--porcelain", "-z", "--no-renames", "--untracked-files=all"]
        records = _records(self._output("status", *options, "--ignore-submodules=all"))
        paths = [record[len("XY ") :] for record in records]
        return [path for path in paths if not path.endswith("/")]  # which is another repository

    def contents(self, object_ids: Sequence[str]) -> Iterator[bytes]:
        for start in range(0, len(object_ids), _BLOBS_IN_A_CALL):
            batch = object_ids[start : start + _BLOBS_IN_A_CALL]
            request = "".join(f"{object_id}\n" for object_id in batch)
            yield from _blobs(self._output("cat-file", "--batch", stdin=request.encode()))

    def _is_shallow(self) -> bool:
        return self._answer("rev-parse", "--is-shallow-repository") == "true"

    def _answer(self, *arguments: str) -> str | None:
        """One line, or None if git says no."""
        finished = self._run(arguments)
        if finished.returncode:
            return None
        return finished.stdout.decode().strip()

    def _output(self, *arguments: str, stdin: bytes = b"") -> bytes:
        finished = self._run(arguments, stdin)
        if finished.returncode:
            raise DeckcliError(f"git failed: {finished.stderr.decode(errors='replace').strip()}")
        return finished.stdout

    def _run(
        self, arguments: Sequence[str], stdin: bytes = b""
    ) -> subprocess.CompletedProcess[bytes]:
        command = ["git", "--no-replace-objects", "--no-optional-locks", *arguments]
        try:
            return subprocess.run(command, cwd=self.top, input=stdin, capture_output=True)
        except OSError as error:
            raise SetupError(f"--base needs git, which cannot be run: {reason(error)}") from None


def _top_of(path: Path) -> Path:
    """git is not left to look, as it takes a committed folder with a `HEAD` for a repository."""
    for folder in (path, *path.parents):
        if os.path.lexists(folder / ".git"):
            return folder
    raise SetupError(f"--base needs a git repository, and {path} is in none")


def _records(output: bytes) -> list[str]:
    return [os.fsdecode(record) for record in output.split(b"\0") if record]


def _blobs(output: bytes) -> Iterator[bytes]:
    """Each is a line `ID blob SIZE`, the content, and a line end."""
    position = 0
    while position < len(output):
        start = output.index(b"\n", position) + 1
        object_id, *_, size = output[position:start].decode().split()
        if not size.isdecimal():
            raise SetupError(f"this clone lacks the file {object_id}; clone it again in full")
        end = start + int(size)
        yield output[start:end]
        position = end + 1
