"""What `tune` is asked and what it answers, and the steps that its two ways of tuning share."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from deckcli.base.errors import DeckcliError
from deckcli.base.words import join_words
from deckcli.builder.naming import entry_by_short_name, find_each
from deckcli.formats import CardPool
from deckcli.formats.short_names import take_only_card
from deckcli.legality.format_checker import FormatChecker
from deckcli.legality.rules import unclear_line
from deckcli.legality.rules.unknown_card import suggestions
from deckcli.model import Card, Deck, Entry, Format
from deckcli.services.dealing import DealtDeck, deck_effects, role_lookup
from deckcli.services.workspace import Workspace
from deckcli.simulate.odds.bounds import Doubt
from deckcli.simulate.odds.calculator import OddsCalculator
from deckcli.simulate.odds.conditions import CardSelector
from deckcli.simulate.odds.effects import DrawCard, PlaySummary
from deckcli.simulate.odds.groups import CardGroups, StackIndexes
from deckcli.simulate.odds.odds_file import OddsFile, Question, load_odds_file
from deckcli.simulate.odds.tuning import Proposal, with_candidates, with_side_candidates
from deckcli.simulate.pile import DrawPile
from deckcli.simulate.play_models import Policy

CountRange = tuple[int, int | None]
"""The least and the most, both included. None sets no upper end."""

DEFAULT_TOP = 8


class TuneRequest(NamedTuple):
    """What may change. With `vary` or `size` ratios are tried, and otherwise single swaps.

    A group, in `vary` and `keep`, is a tag, a defined group, a card's name or a `{query}`.
    """

    vary: Mapping[str, CountRange] = {}
    """The counts to try for each group."""
    size: CountRange | None = None
    """The sizes of the Main Deck to try. With `vary`, by default all that are legal."""
    offered: Sequence[str] = ()
    """Cards that may come in besides the deck's own, each with its tags: `Sangan [starter]`."""
    keep: Sequence[str] = ()
    """Groups that must stay as they are."""
    top: int = DEFAULT_TOP
    """The most proposals to give."""
    second: bool | None = None
    """This and `turn` replace those of a named question, unless they are None."""
    turn: int | None = None
    plays: int | None = None
    """Where the hand is refilled: how many cards are played each turn. By default all."""
    groups: Mapping[str, str | Sequence[str]] = {}
    """Groups by name, each a query or the names of cards. They win over those of the odds file."""
    questions_file: Path | None = None
    """An odds file to read instead of those beside the deck."""
    play_effects: bool = False
    side: bool = False
    """Whether cards only change places with those of the Side Deck."""
    is_goal: bool = False
    """Whether to rank swaps by goldfish, even if the odds of hands could answer the condition."""

    # The rest apply only to tuning by goldfish.
    pool: str | None = None
    """A query for the cards that may come in."""
    owned: str | None = None
    """The file of a collection, whose cards may come in."""
    steps: int = 1
    games: int | None = None
    """How many games measure each winner. By default, as many as the play model has time for."""
    policy: Policy = "curve"
    seed: int = 0


class CardSwap(NamedTuple):
    card_in: Card
    card_out: Card
    tags: tuple[str, ...]
    """Those of the card that comes in."""


class GoalSearch(NamedTuple):
    """How a deck was tuned by goldfish."""

    steps: Sequence[Proposal]
    """The best swap of each step, with its gain over the step before."""
    steps_wanted: int
    swaps: Sequence[CardSwap]
    """The cards of those steps."""
    candidates: int
    """How many different cards might have come in."""
    has_legal_swaps: bool
    seed: int
    policy: Policy | None
    """None in a game that has no policies."""
    warnings: Sequence[str]
    """On proposed cards whose text is not all played."""


class TuneResult(NamedTuple):
    format: Format
    pile: DrawPile
    question: Question
    cards_seen: int
    probability: float
    """The odds of the deck as it is."""
    proposals: Sequence[Proposal]
    """The best first."""
    ratios_tried: int | None
    """None if single swaps were tried instead."""
    by_size: Sequence[Proposal]
    """If ratios were tried, the best at each size of deck."""
    notes: Sequence[str]
    samples: int = 0
    """If not 0, each deck's odds are sampled from this many hands."""
    draw_cards: Sequence[DrawCard] = ()
    play: PlaySummary = PlaySummary()
    doubt: Doubt = Doubt()
    """On the odds of each deck."""
    goal_search: GoalSearch | None = None
    """None unless the swaps were ranked by goldfish."""
    side: bool = False
    """Whether the cards that come in are from the Side Deck, and those that go out go there."""


def read_offer(text: str, card_pool: CardPool, deck: Deck) -> Entry:
    """The card that an offer names.

    An unknown name with a tag may stand for a card that is not at hand. That is refused if it looks
    misspelt, or if it would spoil a decklist of real cards.
    """
    entry = card_pool.resolver.resolve_line(text)
    if entry.card.known:
        return entry
    has_only_real_cards = all(other.card.known for other in deck.entries)
    may_be_made_up = entry.tags and not (has_only_real_cards and card_pool.catalogue.complete)
    if not may_be_made_up:
        known_cards = [card for card in deck.all_cards() if card.known]
        shortened = entry_by_short_name(entry, card_pool, known_cards)
        if shortened:
            return shortened
    message = f'no card is named "{entry.written}"'
    near_names = suggestions(entry, card_pool)
    if near_names:
        raise DeckcliError(f'{message}; did you mean "{near_names[0]}"?')
    if not may_be_made_up:
        raise DeckcliError(message)
    return entry


def calculator_with(
    workspace: Workspace, deck: DealtDeck, candidates: Sequence[Entry], request: TuneRequest
) -> OddsCalculator:
    """A calculator whose pile has a stack for every card that may come in."""
    odds_file = load_odds_file([deck.pile.deck.source], request.questions_file)
    if request.side:
        pile = with_side_candidates(deck.pile, candidates)
    else:
        pile = with_candidates(deck.pile, candidates)
    return OddsCalculator(
        pile=pile,
        catalogue=workspace.catalogues[deck.format.game.id],
        odds_file=odds_file.overlaid_with(OddsFile(groups=request.groups)),
        plays=request.plays,
        roles=role_lookup(workspace, pile, odds_file),
        open_effects=partial(deck_effects, workspace, pile, odds_file),
    )


def spare_cards(deck: Deck, card_pool: CardPool) -> list[Entry]:
    """The known cards of the Side Deck that could go in the Main Deck."""
    game = card_pool.game
    spares = []
    for entry in deck.entries:
        is_spare = game.zone(entry.zone).is_reserve and entry.card.known
        if is_spare and card_pool.admits(game.main_zone, entry.card):
            spares.append(entry)
    return spares


def find_group(name: str, groups: CardGroups) -> StackIndexes:
    if name.startswith("{"):
        selector = CardSelector("query", name[1:-1])
    else:
        selector = CardSelector("word", name.strip('"'))
    stacks = groups.select(selector)
    if stacks is not None:
        return stacks
    fitting = groups.cards_by_short_name(selector.text)
    if not fitting or selector.kind == "query":
        raise DeckcliError(groups.explain_missing(selector))
    return groups.stacks_of(take_only_card(selector.text, fitting))


def find_groups(names: Sequence[str], groups: CardGroups) -> StackIndexes:
    """The stacks of any of them."""
    stacks: StackIndexes = frozenset()
    return stacks.union(*find_each(names, lambda name: find_group(name, groups)))


def read_offers(texts: Sequence[str], card_pool: CardPool, deck: Deck) -> list[Entry]:
    return find_each(texts, lambda text: read_offer(text, card_pool, deck))


def notes_on_legality(
    pile: DrawPile, errors: Sequence[str], format_checker: FormatChecker
) -> list[str]:
    """`errors` say what makes the deck illegal now."""
    format_on_date = format_checker.format_on_date
    notes = _notes_on_doubts(pile.deck, format_checker)
    if errors:
        state = "on that reading the deck is illegal" if notes else "the deck is illegal now"
        notes.append(
            f"{state}, and only changes that make it legal are shown: " + join_words(errors, most=2)
        )

    cards = [entry.card for entry in pile.deck.entries]
    cards.extend(stack.card for stack in pile.stacks)
    has_unknown_cards = any(not card.known for card in cards)
    lacks_ban_list = format_on_date.ban_list_lookup and not format_on_date.ban_list
    may_be_restricted = any(card.key in format_on_date.cards_in_doubt for card in cards)
    if has_unknown_cards or lacks_ban_list or may_be_restricted:
        notes.append(
            "the changes break no rule that could be checked, "
            "but `deckcli check` cannot verify this deck"
        )
    return notes


def _notes_on_doubts(deck: Deck, format_checker: FormatChecker) -> list[str]:
    """A doubt that leaves this deck's verdict as it is may still decide that of a changed deck."""
    if not deck.doubts:
        return []
    faults = format_checker.check(deck).faults
    is_verdict_open = any(fault.rule == unclear_line.RULE for fault in faults)
    if not is_verdict_open and not deck.likely_doubts():
        return []
    return [
        "the decklist can be read in more than one way, and the changes are judged on the first "
        "reading only, so `tune` cannot verify this deck; `deckcli check` says what to rewrite"
    ]
