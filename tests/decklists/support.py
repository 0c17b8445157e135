"""What the tests of reading share."""

import base64
import zlib

from deckcli import api

SAMPLE_DECK = {
    "main": {"Sangan": 3, "Nibiru, the Primal Being": 1},
    "extra": {"Stardust Dragon": 2},
    "side": {"Raigeki": 1},
}


def read(text, format_id="ygo-tcg"):
    """The copies of each card, by zone and by the card's key."""
    deck = api.parse_deck(text, format_id)
    zones = {}
    for zone in deck.zone_ids():
        zones[zone] = {card.key: copies for card, copies in deck.cards(zone).items()}
    return zones


def omega_code(packed):
    return base64.b64encode(zlib.compress(packed, wbits=-15)).decode()
