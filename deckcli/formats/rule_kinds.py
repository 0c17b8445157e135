"""The kinds of entry that a format's `[rules]` table can have."""

from typing import NamedTuple


class RuleKind(NamedTuple):
    module: str
    """The module of `deckcli.legality.rules` that checks it."""
    optional_keys: tuple[str, ...] = ()
    required_keys: tuple[str, ...] = ()
    """With `optional_keys`: what it takes besides the bounds, zones and wording of every rule."""

    def takes(self, key: str) -> bool:
        """Whether this is one of the kind's own keys."""
        return key in self.optional_keys or key in self.required_keys


RULE_KINDS = {
    "count": RuleKind("count_limit", optional_keys=("where", "per")),
    "distinct": RuleKind("distinct_limit", optional_keys=("where",), required_keys=("field",)),
    "points": RuleKind("point_cap"),
}
