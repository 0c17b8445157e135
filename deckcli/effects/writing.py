"""Effects as the TOML that a user would write: a step to a line."""

import json
import re
from collections.abc import Sequence
from typing import Any

from deckcli.base.words import with_controls_escaped
from deckcli.effects.language import Effect
from deckcli.effects.tables import tables_of

_BARE_KEY = r"[A-Za-z0-9_-]+"


def effects_toml(card_key: str, effects: Sequence[Effect]) -> str:
    """A card with no effects gets one that does nothing, which can be pasted anywhere in a file."""
    name = card_key if re.fullmatch(_BARE_KEY, card_key) else _quoted(card_key)
    blocks = []
    for table in tables_of(effects or [Effect(when=("always",))]):
        lines = [f"[[effects.{name}]]"]
        lines.extend(f"{key} = {_value_of_key(value)}" for key, value in table.items())
        blocks.append("\n".join(lines) + "\n")
    return "\n".join(blocks)


def _value_of_key(value: Any) -> str:
    has_several_tables = isinstance(value, list) and len(value) > 1 and isinstance(value[0], dict)
    if has_several_tables:
        return "[\n" + "".join(f"  {_inline(item)},\n" for item in value) + "]"
    return _inline(value)


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        pairs = [f"{key} = {_inline(content)}" for key, content in value.items()]
        return "{ " + ", ".join(pairs) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(_inline(item) for item in value) + "]"
    if isinstance(value, str):
        return _quoted(value)
    return json.dumps(value)


def _quoted(text: str) -> str:
    """A query with double quotes is easier to read between single ones."""
    if '"' in text and "'" not in text and text.isprintable():
        return f"'{text}'"
    return with_controls_escaped(json.dumps(text, ensure_ascii=False))
