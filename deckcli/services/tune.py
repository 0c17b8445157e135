"""Finds the legal changes to a deck that most improve the odds of a condition."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from deckcli.base.errors import DeckcliError
from deckcli.base.words import join_words
from deckcli.formats import CardPool
from deckcli.legality.format_checker import FormatChecker
from deckcli.legality.rules import unclear_line
from deckcli.legality.rules.unknown_card import suggestions
from deckcli.model import Deck, Entry, Format
from deckcli.services.dealing import DealtDeck, deck_effects, notes_on_declarations, role_lookup
from deckcli.services.workspace import Workspace
from deckcli.simulate.odds.bounds import Doubt
from deckcli.simulate.odds.calculator import OddsCalculator
from deckcli.simulate.odds.conditions import CardSelector
from deckcli.simulate.odds.effects import DrawCard, PlayedCondition, PlaySummary
from deckcli.simulate.odds.groups import CardGroups, StackIndexes
from deckcli.simulate.odds.odds_file import OddsFile, Question, load_odds_file
from deckcli.simulate.odds.swaps import best_swaps
from deckcli.simulate.odds.tuning import Proposal, Tuner, with_candidates
from deckcli.simulate.pile import DrawPile

if TYPE_CHECKING:
    from deckcli.simulate.odds.ratios import BestRatios

CountRange = tuple[int, int | None]
"""The least and the most, both included. None sets no upper end."""

DEFAULT_TOP = 8

# These two apply where the format sets no largest size.
_LARGER_SIZES_TRIED = 20
_LARGEST_SIZE_TRIED = 10_000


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


def tune_deck(
    workspace: Workspace, deck: DealtDeck, condition: str, request: TuneRequest
) -> TuneResult:
    """`condition` may be the name of a question in the odds file.

    The proposals are legal on the workspace's day.
    """
    format_checker = workspace.checker.format_checker(deck.format)
    format_on_date = format_checker.format_on_date
    card_pool = format_on_date.card_pool
    offers = [_read_offer(text, card_pool, deck.pile.deck) for text in request.offered]
    calculator = _calculator(workspace, deck.pile, offers, card_pool, request)
    question = calculator.odds_file.question_for(condition)
    question = question.override(second=request.second, turn=request.turn)

    tuner, played = _open_tuner(calculator, question, format_checker, request)
    notes = _notes_on_legality(tuner, format_checker)
    notes.extend(_notes_on_offers(tuner, offers))

    if request.vary or request.size:
        best = _best_ratios(tuner, calculator.groups, format_on_date.format, request)
        proposals = best.overall
        ratios_tried = best.ratios_tried
        by_size = best.by_size
    else:
        proposals = best_swaps(tuner, request.top)
        ratios_tried = None
        by_size = []
    return TuneResult(
        format=deck.format,
        pile=deck.pile,
        question=question,
        cards_seen=tuner.cards_seen,
        probability=tuner.odds_now,
        proposals=proposals,
        ratios_tried=ratios_tried,
        by_size=by_size,
        notes=[
            *notes_on_declarations(workspace, deck.pile),
            *deck.pile.notes,
            *played.notes,
            *calculator.groups.notes,
            *notes,
            *tuner.notes,
        ],
        samples=tuner.samples,
        draw_cards=list(played.draw_cards.values()),
        play=played.summary,
        doubt=played.doubt,
    )


def _open_tuner(
    calculator: OddsCalculator,
    question: Question,
    format_checker: FormatChecker,
    request: TuneRequest,
) -> tuple[Tuner, PlayedCondition]:
    groups = calculator.groups
    kept_stacks: StackIndexes = frozenset()
    for name in request.keep:
        kept_stacks |= _find_group(name, groups)
    varied_stacks: StackIndexes = frozenset()
    for name in request.vary:
        varied_stacks |= _find_group(name, groups)
    condition = calculator.read(question.condition)
    kept_stacks |= groups.needed_by_starters(one_copy_goes=not (request.vary or request.size))
    cards_seen = calculator.cards_seen(question)

    played = PlayedCondition(condition)
    tuner_class = Tuner
    if request.play_effects or condition.needs_play:
        from deckcli.simulate.odds.played_tuning import PlayedTuner

        tuner_class = PlayedTuner
        played = calculator.player.play(
            condition, cards_seen, question.turn, second=question.second, deck_may_change=True
        )
    tuner = tuner_class(
        pile=calculator.pile,
        played=played,
        cards_seen=cards_seen,
        format_checker=format_checker,
        kept_stacks=kept_stacks,
    )
    tuner.fewest_copies.update(groups.copies_that_starters_find())
    tuner.keep_skipped_cards(played.summary, unless_in=varied_stacks)
    return tuner, played


def _read_offer(text: str, card_pool: CardPool, deck: Deck) -> Entry:
    """The card that an offer names.

    An unknown name with a tag may stand for a card that is not at hand. That is refused if it looks
    misspelt, or if it would spoil a decklist of real cards.
    """
    entry = card_pool.resolver.resolve_line(text)
    if entry.card.known:
        return entry
    message = f'no card is named "{entry.written}"'
    near_names = suggestions(entry, card_pool)
    if near_names:
        raise DeckcliError(f'{message}; did you mean "{near_names[0]}"?')
    has_only_real_cards = all(other.card.known for other in deck.entries)
    if not entry.tags or (has_only_real_cards and card_pool.catalogue.complete):
        raise DeckcliError(message)
    return entry


def _calculator(
    workspace: Workspace,
    pile: DrawPile,
    offers: Sequence[Entry],
    card_pool: CardPool,
    request: TuneRequest,
) -> OddsCalculator:
    """A calculator whose pile has a stack for every card that may come in."""
    candidates = [*_spare_cards(pile.deck, card_pool), *offers]
    odds_file = load_odds_file([pile.deck.source], request.questions_file)
    pile = with_candidates(pile, candidates)
    return OddsCalculator(
        pile=pile,
        catalogue=card_pool.catalogue,
        odds_file=odds_file.overlaid_with(OddsFile(groups=request.groups)),
        plays=request.plays,
        roles=role_lookup(workspace, pile, odds_file),
        open_effects=partial(deck_effects, workspace, pile, odds_file),
    )


def _spare_cards(deck: Deck, card_pool: CardPool) -> list[Entry]:
    """The known cards of the Side Deck that could go in the Main Deck."""
    game = card_pool.game
    spare_cards = []
    for entry in deck.entries:
        is_spare = game.zone(entry.zone).is_reserve and entry.card.known
        if is_spare and card_pool.admits(game.main_zone, entry.card):
            spare_cards.append(entry)
    return spare_cards


def _find_group(name: str, groups: CardGroups) -> StackIndexes:
    if name.startswith("{"):
        selector = CardSelector("query", name[1:-1])
    else:
        selector = CardSelector("word", name.strip('"'))
    stacks = groups.select(selector)
    if stacks is None:
        raise DeckcliError(groups.explain_missing(selector))
    return stacks


def _best_ratios(
    tuner: Tuner, groups: CardGroups, format: Format, request: TuneRequest
) -> "BestRatios":
    # This loads numpy, which single swaps do without.
    from deckcli.simulate.odds.ratios import RatioGrid, VariedGroup

    deck_sizes = _deck_sizes(tuner, format, request.size)
    varied_groups = {}
    for name, (least, most) in request.vary.items():
        # No group can have more cards than the deck.
        if most is None or most > max(deck_sizes):
            most = max(least, *deck_sizes)
        varied_groups[name] = VariedGroup(_find_group(name, groups), least=least, most=most)
    return RatioGrid(tuner, varied_groups, deck_sizes).best(request.top)


def _deck_sizes(tuner: Tuner, format: Format, wanted: CountRange | None) -> list[int]:
    """The wanted sizes that are legal, and large enough to deal the cards from."""
    zone = format.zones[format.game.main_zone]
    least, most = wanted or (zone.min, None)
    if most is None:
        most = zone.max or max(least, tuner.pile.size) + _LARGER_SIZES_TRIED
    most = min(most, zone.max or _LARGEST_SIZE_TRIED)
    cards_dealt = tuner.cards_seen + tuner.pile.setup.shields
    least = max(least, zone.min, cards_dealt)

    sizes = list(range(least, most + 1))
    if zone.sizes:
        sizes = [size for size in sizes if size in zone.sizes]
    if not sizes:
        raise DeckcliError(
            f"none of these sizes is legal in {format.id}; see `deckcli formats show {format.id}`"
        )
    return sizes


def _notes_on_legality(tuner: Tuner, format_checker: FormatChecker) -> list[str]:
    format_on_date = format_checker.format_on_date
    notes = _notes_on_doubts(tuner.pile.deck, format_checker)
    errors = [error.message for error in tuner.errors(tuner.copies_now)]
    if errors:
        state = "on that reading the deck is illegal" if notes else "the deck is illegal now"
        notes.append(
            f"{state}, and only changes that make it legal are shown: " + join_words(errors, most=2)
        )

    cards = [entry.card for entry in tuner.pile.deck.entries]
    cards.extend(stack.card for stack in tuner.pile.stacks)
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


def _notes_on_offers(tuner: Tuner, offers: Sequence[Entry]) -> list[str]:
    notes = []
    for offer in offers:
        note = tuner.note_on_offer(offer)
        if note:
            notes.append(note)
    return notes
