"""The keys that each kind of stored file accepts, as `formats schema` gives them."""

import json
from collections import defaultdict

from tests.contracts import commands, shapes


def kinds():
    schema_command = commands.describe_all()["deckcli formats schema"]
    return schema_command["argument-1"]["choices"]


def describe(kind, run):
    result = run("formats", "schema", kind)
    assert result.exit_code == 0, result.output
    schema = json.loads(result.stdout)
    shape = defaultdict(set)
    add_schema(shape, "", schema, schema.get("$defs", {}))
    del shape[""]
    return shapes.sorted_shape(shape)


def add_schema(shape, path, schema, definitions):
    """References are followed, since the names of definitions are those of private classes."""
    facts = shape[path]
    if "$ref" in schema:
        name = schema["$ref"].removeprefix("#/$defs/")
        # A table that holds its own kind, as a step of an effect does, is described once.
        others = {other: each for other, each in definitions.items() if other != name}
        add_schema(shape, path, definitions.get(name, {}), others)
    for combiner in ("anyOf", "oneOf", "allOf"):
        for alternative in schema.get(combiner, []):
            add_schema(shape, path, alternative, definitions)
    # TOML has no null: in a schema it only says that the key may be left out.
    if schema.get("type", "null") != "null":
        facts.add(schema["type"])
    for value in schema.get("enum", []):
        facts.add(f"={value}")
    if "const" in schema:
        facts.add(f"={schema['const']}")
    for key, member in schema.get("properties", {}).items():
        add_schema(shape, f"{path}.{key}", member, definitions)
    for key in schema.get("required", []):
        shape[f"{path}.{key}"].add("required")
    if "items" in schema:
        add_schema(shape, f"{path}[]", schema["items"], definitions)
    for member in free_members(schema):
        add_schema(shape, f"{path}.*", member, definitions)


def free_members(schema):
    """The schemas of the values whose keys the user chooses."""
    members = list(schema.get("patternProperties", {}).values())
    additional = schema.get("additionalProperties")
    if additional is True:
        members.append({})
    elif additional:
        members.append(additional)
    return members


def breaks(recorded, current):
    """A key may accept more, or become optional. Only a new table may bring required keys."""
    accepted = {}
    for path, facts in recorded.items():
        accepted[path] = [fact for fact in facts if fact != "required"]
    found = shapes.lost_facts(accepted, current)
    for path, facts in current.items():
        table = path.rpartition(".")[0]
        is_in_old_table = table == "" or table in recorded
        was_required = "required" in recorded.get(path, [])
        if "required" in facts and is_in_old_table and not was_required:
            found.append(f"{path} is newly required")
    return found
