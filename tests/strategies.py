"""Hypothesis strategies that the tests of several packages share."""

from hypothesis import strategies as st


def token_soup(tokens):
    """Text made mostly of a syntax's own tokens, which gets further into a parser than noise."""
    piece = st.sampled_from(tokens) | st.text(max_size=3)
    return st.lists(piece, max_size=30).map("".join)


_QUERY_MARKS = ["(", ")", " ", " or ", "-", '"', "\\", ":", "<=", "!=", "?"]
_QUERY_WORDS = ["is:", "extra", "atk", "released", "type", "12"]
QUERIES = token_soup(_QUERY_MARKS + _QUERY_WORDS)
