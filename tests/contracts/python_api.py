"""Describes `deckcli.api`: its names, its signatures, and the attributes in docs/python.md."""

import datetime
import inspect
from pathlib import Path

from deckcli import api
from tests.contracts import results, shapes

DAY = "2025-03-01"

ATTRIBUTES = {
    "Verdict": ["verdict", "legal", "source", "format", "list_date", "counts"],
    "Finding": ["rule", "severity", "message", "cards", "lines", "fix", "suggestions"],
    "Deck": ["name", "source"],
    "Format": ["id", "name", "description", "copies"],
    "Odds": ["probability", "method", "interval", "samples"],
}


def describe_names():
    described = {}
    for name in api.__all__:
        member = getattr(api, name)
        if inspect.isclass(member):
            described[name] = {"is": "class"}
        else:
            described[name] = {"is": "function", "parameters": describe_parameters(member)}
    return described


def describe_parameters(function):
    parameters = []
    for parameter in inspect.signature(function).parameters.values():
        described = {"name": parameter.name, "kind": parameter.kind.name.lower()}
        if parameter.default is not parameter.empty:
            described["default"] = repr(parameter.default)
        parameters.append(described)
    return parameters


def name_breaks(recorded, current):
    found = []
    for name, before in recorded.items():
        after = current.get(name)
        if after is None:
            found.append(f"{name} is gone")
        elif after["is"] != before["is"]:
            found.append(f"{name} is no longer a {before['is']}")
        elif before["is"] == "function":
            for change in signature_breaks(before["parameters"], after["parameters"]):
                found.append(f"{name}(): {change}")
    return found


def signature_breaks(recorded, current):
    found = []
    unmatched = {parameter["name"]: parameter for parameter in current}
    for place, before in enumerate(recorded):
        name = before["name"]
        after = unmatched.pop(name, None)
        if after is None:
            found.append(f"`{name}` is gone")
        elif not before.items() <= after.items():
            found.append(f"`{name}` was {before} and is now {after}")
        elif before["kind"] != "keyword_only" and current.index(after) != place:
            found.append(f"`{name}` has moved")
    for name, added in unmatched.items():
        if "default" not in added and not added["kind"].startswith("var_"):
            found.append(f"`{name}` is new and required")
    return found


def attributes(result, names):
    """One that is missing is left out, so that the comparison names it."""
    return {name: getattr(result, name) for name in names if hasattr(result, name)}


def public_data(result, class_name):
    assert isinstance(result, getattr(api, class_name))
    return attributes(result, ATTRIBUTES[class_name])


def verdict_data(verdict):
    data = public_data(verdict, "Verdict")
    for name, findings in attributes(verdict, ["findings", "faults"]).items():
        data[name] = [public_data(finding, "Finding") for finding in findings]
    return data


def deck_data(deck):
    cards = []
    for card, copies in deck.cards(zone="main").items():
        card_data = attributes(card, ["name", "known", "ids", "fields"])
        cards.append({"card": card_data, "copies": copies})
    return public_data(deck, "Deck") | {"cards": cards}


def goldfish_data(path):
    result = api.goldfish(path, games=20, turns=3)
    turns = []
    for measures in result.turns:
        turn = {}
        for name, estimate in measures.items():
            turn[name] = attributes(estimate, ["mean", "low", "high"])
        turns.append(turn)
    return attributes(result, ["games"]) | {"turns": turns}


def combos_data(**arguments):
    result = api.combos("decks/combos.txt", **arguments)
    hands = []
    for hand in result.hands:
        names = {key: [card.name for card in getattr(hand, key)] for key in ("cards", "reaches")}
        hands.append(attributes(hand, ["complete", "steps"]) | names)
    skipped = [card.name for card in result.skipped]
    return attributes(result, ["probability", "bound"]) | {"hands": hands, "skipped": skipped}


def call_everything():
    league = api.load_format("league")
    deck = api.read_deck(Path("decks/legal.txt"), league)
    sketch = api.parse_deck("3 Sangan [starter]\n9 No Such Card", "league", source="sketch")
    decks = [deck, Path("decks/misspelt.txt"), "decks/unreadable.json"]
    verdicts = api.check_all(decks, date=datetime.date.fromisoformat(DAY))
    groups = {"spell": "is:spell", "draw": ["Upstart Goblin"]}
    return {
        "load_format": public_data(league, "Format"),
        "read_deck": deck_data(deck),
        "parse_deck": deck_data(sketch),
        "check": verdict_data(api.check("decks/illegal.txt", "league", DAY)),
        "check_all": {"verdicts": [verdict_data(verdict) for verdict in verdicts]},
        "odds, exact": public_data(api.odds(deck, "spell and draw", groups=groups), "Odds"),
        "odds, sampled": public_data(api.odds(deck, "starter", sample=50), "Odds"),
        "combos": combos_data(to="Celtic Guardian"),
        "combos, with a goal": combos_data(goal='field("Celtic Guardian")'),
        "goldfish, Duel Masters": goldfish_data("decks/fire.txt"),
        "goldfish, Yu-Gi-Oh!": goldfish_data("decks/legal.txt"),
        "goldfish, Magic & Wizards": goldfish_data("decks/wizards.txt"),
    }


def describe_results():
    """Make the calls in the current folder, which is empty."""
    results.copy_inputs()
    return {call: shapes.data_shape(data) for call, data in call_everything().items()}


def result_breaks(recorded, current):
    found = []
    for call, shape in recorded.items():
        for change in shapes.shape_breaks(shape, current.get(call, {})):
            found.append(f"{call}: {change}")
    return found
