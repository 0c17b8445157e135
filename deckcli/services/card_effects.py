"""Says how cards are understood."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from deckcli.base.words import fold
from deckcli.effects.bundled import TEXT_NOT_HELD
from deckcli.effects.declarations import declared_in
from deckcli.effects.library import EffectLibrary
from deckcli.effects.understanding import CardEffects
from deckcli.effects.vocabulary import MANA_TURN
from deckcli.effects.words import draw_card_in_words, effect_in_words
from deckcli.model import Card, Game
from deckcli.services.card_lookup import CardDetails
from deckcli.services.workspace import Workspace
from deckcli.simulate.odds.odds_file import OddsFile, read_odds_file
from deckcli.simulate.play_models import play_models

_ONLY_CHARGED = (
    "It may have a drawback or a restriction that is not understood, so it is only used as mana."
)


class ExplainedCard(NamedTuple):
    understood: CardEffects
    played: Sequence[str]
    """Its effects in words. A blocked card has none."""
    caveat: str
    """Why none of it is played, or what else limits all its effects. It may be empty."""
    is_never_played: bool = False
    """Whether no effect of its kind of card is played, so that the caveat says it all."""
    as_draw_card: str = ""
    """What `odds --effects` does with it, if the shorthand for draw and dig cards says."""
    doubts: Sequence[str] = ()
    """What may be mistakes in its declared effects."""
    has_mana: bool = False
    """Whether its game has the turn of Duel Masters."""


def explain_cards(
    workspace: Workspace, cards: Sequence[CardDetails], questions_file: Path | None = None
) -> dict[Card, ExplainedCard]:
    """In a game whose text is not read, only the cards with declared effects are explained."""
    odds_file = read_odds_file(questions_file) if questions_file else OddsFile()
    explained = {}
    for details in cards:
        card, game = details.card, details.game
        catalogue = workspace.catalogues[game.id]
        library = EffectLibrary(catalogue, declared_in(odds_file.declarations, catalogue))
        understood = library.effects_of(card)
        if game.text_reader or library.is_written_out(card) or understood.source == "fields":
            as_draw_card = _shorthand_in_words(card, understood, game, odds_file)
            in_words = _explain(card, understood, game, as_draw_card)
            explained[card] = in_words._replace(doubts=library.doubts_about([card]))
    return explained


def held_parts(parts: Sequence[str]) -> list[str]:
    """Those whose words are at hand, as a starter card's are not."""
    return [part for part in parts if part != TEXT_NOT_HELD]


def _shorthand_in_words(
    card: Card, understood: CardEffects, game: Game, odds_file: OddsFile
) -> str:
    built_in = {} if understood.source == "declared" else game.effects
    by_name = {fold(name): effect for name, effect in {**built_in, **odds_file.effects}.items()}
    if fold(card.name) not in by_name:
        return ""
    return draw_card_in_words(by_name[fold(card.name)], game)


def _explain(card: Card, understood: CardEffects, game: Game, as_draw_card: str) -> ExplainedCard:
    if list(card.values("pool")) == ["rush"] and understood.source != "declared":
        caveat = "Rush Duel cards are not read, and no effect is played in Rush Duel."
        return ExplainedCard(understood, played=[], caveat=caveat, is_never_played=True)
    play_model = play_models().get(game.play_model)
    has_mana = game.play_model == MANA_TURN
    if play_model is None or (play_model.line_finder is None and not has_mana):
        caveat = f"Effects in the effect language are not played in {game.name}."
        return ExplainedCard(understood, played=[], caveat=caveat, is_never_played=True)
    effects = () if understood.is_blocked else understood.effects
    in_words = [effect_in_words(effect, game, others=effects) for effect in effects]
    played = [words for words in in_words if words]
    if has_mana:
        caveat = _ONLY_CHARGED if understood.is_blocked else ""
        return ExplainedCard(understood, played, caveat, has_mana=True)
    return ExplainedCard(understood, played, _caveat(card, understood), as_draw_card=as_draw_card)


def _caveat(card: Card, understood: CardEffects) -> str:
    if understood.source == "none":
        return "Its data has no text, so no combo plays it. It can be searched for and discarded."
    if understood.is_blocked:
        return (
            "It may have a drawback or a restriction that is not understood, so no combo plays "
            "it. It can be searched for, Set and discarded."
        )
    is_activated = any("activated" in effect.when for effect in understood.effects)
    if is_activated and "Trap" in card.values("type"):
        return "A Trap is Set and waits a turn, unless an effect lets it be activated sooner."
    return ""
