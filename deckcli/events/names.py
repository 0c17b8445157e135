"""When two names, ids or email addresses are the same player's."""

import re

from deckcli.base.words import fold
from deckcli.model import Player

_BETWEEN_WORDS = re.compile(r"[\s_.,-]+")
_PLAIN_LETTERS = str.maketrans(
    {
        "ł": "l",
        "ø": "o",
        "đ": "d",
        "ð": "d",
        "ħ": "h",
        "ı": "i",
        "ŧ": "t",
        "æ": "ae",
        "œ": "oe",
        "þ": "th",
    }
)
"""Unicode does not take these apart into a plain letter and an accent."""

_ROUNDED_NUMBER = re.compile(r"\d[.,]\d+[eE]\+?\d+")  # `1.23457E+11`, whose last digits are lost
_ZERO_DECIMALS = re.compile(r"(?<=\d)[.,]00?$")
_DIGIT = re.compile(r"\d")
_STAND_IN_ID = re.compile(r"0+|9{4,}|1{6,}|0?123456(7|78|789|7890)?")
"""What people type into a required field when they have no id."""
_EMAIL_ADDRESS = re.compile(r"[^\s@]+@[^\s@]+")
_STAND_IN_MAILBOXES = ("no", "none", "na", "noemail", "anonymous")

_LONGEST_FILE_NAME = 255
_FILE_EXTENSION = re.compile(r"\.\w{1,5}$")
_COPY_NUMBER = re.compile(r" ?\(\d{1,3}\)$")
_AROUND_UPLOADERS_NAME = re.compile(r" [-–] |_")


def name_key(name: str) -> str:
    """`Plàyer  1` and `player-1` have the same key, and so have `Łukasz` and `Lukasz`."""
    words = [fold(word) for word in _BETWEEN_WORDS.split(name)]
    key = " ".join(word for word in words if word)
    return key.translate(_PLAIN_LETTERS) or name


def id_key(player_id: str) -> str:
    """The same however a spreadsheet shows the number: `0101`, `101` or `101.0`.

    Empty for an answer that tells nobody apart, such as `N/A` or `0000000000`.
    """
    if _ROUNDED_NUMBER.fullmatch(player_id):
        return ""
    key = fold(_ZERO_DECIMALS.sub("", player_id))
    if not _DIGIT.search(key) or _STAND_IN_ID.fullmatch(key):
        return ""
    return key.lstrip("0")


def email_key(address: str) -> str:
    """Empty for what is no address, such as the `anonymous` of Microsoft Forms."""
    key = address.strip().casefold()
    if not _EMAIL_ADDRESS.fullmatch(key):
        return ""
    if fold(key.partition("@")[0]) in _STAND_IN_MAILBOXES:
        return ""
    return key


def without_extension(path: str) -> str:
    return _FILE_EXTENSION.sub("", path)


def names_in_file_name(stem: str) -> list[str]:
    """The parts of a file's name, less its extension, that may be a player's name.

    Google Forms makes `my deck - Player 1`, Microsoft Forms `my deck_Player 1`, and an organiser
    `Player 1 - my deck`. A second file of one name gets `(1)`.
    """
    stem = _COPY_NUMBER.sub("", stem)
    parts = [stem]
    if len(stem) > _LONGEST_FILE_NAME:
        return parts
    for separator in _AROUND_UPLOADERS_NAME.finditer(stem):
        parts.append(stem[separator.end() :])
        parts.append(stem[: separator.start()])
    return [part for part in parts if part]


def described(player: Player) -> str:
    """`Player 1 (0101)`: enough to tell two players of one name apart."""
    detail = player.id or player.email
    if player.name and detail:
        return f"{player.name} ({detail})"
    return player.name or detail
