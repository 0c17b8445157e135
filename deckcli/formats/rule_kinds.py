"""The kinds of entry that a format's `[rules]` table can have."""

from typing import NamedTuple


class RuleKind(NamedTuple):
    module: str
    """The module of `deckcli.legality.rules` that checks it."""
    optional_keys: tuple[str, ...] = ()
    required_keys: tuple[str, ...] = ()
    """With `optional_keys`: what it takes besides the bounds, zones and wording of every rule."""


RULE_KINDS = {
    "count": RuleKind("count_limit", optional_keys=("where", "per")),
    "distinct": RuleKind("distinct_limit", optional_keys=("where",), required_keys=("field",)),
    "points": RuleKind("point_cap"),
}
