"""Print pip constraints that pin each dependency to the lowest version in pyproject.toml."""

import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
for requirement in project["dependencies"]:
    name, lowest_version = requirement.split(">=")
    print(f"{name}=={lowest_version}")
