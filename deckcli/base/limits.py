"""Bounds on untrusted input, each far above any real deck or cube."""

FILE_BYTES = 1024 * 1024
"""A decklist."""
DATA_FILE_BYTES = 64 * 1024 * 1024
"""Formats, cardsets, card imports and sign-up sheets."""
DECOMPRESSED_BYTES = 64 * 1024
"""What a deck code may unpack to."""
LINE_CHARS = 1_000
COUNT = 9_999
"""Copies on one line."""
NESTING = 40
"""Parentheses in a query or a condition, and formats that extend each other."""
QUERY_CHARS = 20_000
