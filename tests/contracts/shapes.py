"""The shape of a result: each key path, with its types and the values that scripts switch on.

A path is written as in jq, with `*` for keys that are data, such as card names. A value is written
with `=` before it, so a shape reads `".decks[].verdict": ["=legal", "string"]`.
"""

import csv
import datetime
import io
from collections import defaultdict
from collections.abc import Mapping, Sequence
from xml.etree import ElementTree

# The ends of the paths of objects whose keys are data.
KEYED_BY_DATA = (
    ".in",
    ".out",
    ".points",
    ".limits",
    ".shared",
    ".statuses",
    ".curve",
    ".second_curve",
    ".unpriced",
    ".unknown",
    ".unused",
    ".in_deck",
    ".roles",
    ".breakdowns.*",
    ".breakdowns",
    ".proposals[].counts",
    ".by_size[].counts",
)

# The ends of the paths whose values are promised. Messages are left out, as they may be reworded.
ENUMERATED = (
    ".schema",
    ".verdict",
    ".legal",
    ".severity",
    ".rule",
    ".format_from",
    ".method",
    ".policy",
    ".syntax",
    ".status",
    ".needed",
    ".falls_short",
    ".built[]",
    ".card_data[].kind",
    ".formats[].id",
    ".formats[].game",
)

# bool is before int, which it is a kind of.
TYPE_NAMES = [
    (type(None), "null"),
    (bool, "boolean"),
    (int, "integer"),
    (float, "number"),
    (str, "string"),
    (datetime.date, "date"),
    (Mapping, "object"),
    (Sequence, "array"),
]


def type_name(value):
    for python_type, name in TYPE_NAMES:
        if isinstance(value, python_type):
            return name
    return type(value).__name__


def sorted_shape(shape):
    return {path: sorted(shape[path]) for path in sorted(shape)}


def data_shape(data):
    shape = defaultdict(set)
    add_value(shape, "", data)
    del shape[""]
    for facts in shape.values():
        # Where fractions occur, it is chance whether a whole number does too.
        if "number" in facts:
            facts.discard("integer")
    return sorted_shape(shape)


def add_value(shape, path, value):
    kind = type_name(value)
    shape[path].add(kind)
    if kind == "object":
        add_members(shape, path, value)
    elif kind == "array":
        for item in value:
            add_value(shape, f"{path}[]", item)
    elif value is not None and path.endswith(ENUMERATED):
        shape[path].add(f"={value}")


def add_members(shape, path, members):
    for key, value in members.items():
        if path.endswith(KEYED_BY_DATA):
            add_value(shape, f"{path}.*", value)
        else:
            add_value(shape, f"{path}.{key}", value)
    # In a report of many findings, this tells which rule has which severity.
    if "rule" in members and "severity" in members:
        shape[f"{path}(rule={members['rule']}).severity"].add(f"={members['severity']}")


def csv_shape(text):
    rows = list(csv.DictReader(io.StringIO(text)))
    shape = defaultdict(set)
    for row in rows:
        for title in row:
            shape[title].add("column")
        for title in ("verdict", "rules"):
            words = row.get(title, "").split()
            shape[title].update(f"={word}" for word in words)
    return sorted_shape(shape)


def xml_shape(text):
    shape = defaultdict(set)
    add_element(shape, "", ElementTree.fromstring(text))
    return sorted_shape(shape)


def add_element(shape, parent_path, element):
    path = f"{parent_path}/{element.tag}"
    shape[path].add("element")
    for name, value in element.attrib.items():
        shape[f"{path}/@{name}"].add("attribute")
        if name == "type":
            shape[f"{path}/@{name}"].add(f"={value}")
    for child in element:
        add_element(shape, path, child)


def lost_facts(recorded, current):
    """A line for each path that is gone, or that has lost a type or a value."""
    breaks = []
    for path, facts in recorded.items():
        if path not in current:
            breaks.append(f"{path} is gone")
        elif not set(facts) <= set(current[path]):
            breaks.append(f"{path} was {facts} and is now {current[path]}")
    return breaks


def shape_breaks(recorded, current):
    """New keys and values are allowed. So is a null among the types, which a new note may bring."""
    breaks = lost_facts(recorded, current)
    for path, facts in recorded.items():
        current_facts = set(current.get(path, []))
        if not current_facts.issuperset(facts):
            continue
        for fact in sorted(current_facts.difference(facts)):
            if fact != "null" and not fact.startswith("="):
                breaks.append(f"{path} was {facts} and may now be {fact}")
    return breaks
