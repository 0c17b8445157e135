"""Where the bundled data and the user's stored state are."""

import os
import sys
from functools import cache
from pathlib import Path


@cache
def bundled() -> Path:
    """The folder with `formats/` and `cardsets/`: inside the package in a wheel, else the checkout."""
    package = Path(__file__).resolve().parent.parent
    return package / "data" if (package / "data").is_dir() else package.parent


def home() -> Path:
    """The folder of all stored state."""
    if moved := os.environ.get("DECKCLI_HOME"):
        return Path(moved).expanduser().absolute()
    return _usual_home()


@cache
def _usual_home() -> Path:
    if (
        sys.platform == "linux"
    ):  # the same place as below, without an import that costs a tenth of a check
        data = os.environ.get("XDG_DATA_HOME", "")
        return Path(
            data if os.path.isabs(data) else os.path.expanduser("~/.local/share"), "deckcli"
        )
    import platformdirs

    return Path(platformdirs.user_data_dir("deckcli", appauthor=False))


def roots() -> list[Path]:
    """The folders whose `formats/` and `cardsets/` are searched. For any one name, the first wins."""
    return list(dict.fromkeys([bundled(), Path.cwd(), home()]))


def is_bundled(path: Path) -> bool:
    return path.is_relative_to(bundled() / "formats") or path.is_relative_to(bundled() / "cardsets")


def shown(path: Path) -> str:
    """A path as short as it can be, for messages."""
    for base in (bundled(),) if is_bundled(path) else (Path.cwd(),):
        if path.is_relative_to(base):
            return path.relative_to(base).as_posix()
    return str(path)
