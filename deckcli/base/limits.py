"""Bounds on untrusted input, each far above any real deck or cube."""

FILE_BYTES = 1024 * 1024
LINE_CHARS = 1_000
COUNT = 9_999
NESTING = 40
QUERY_CHARS = 20_000
DECOMPRESSED_BYTES = 64 * 1024
DATA_FILE_BYTES = 64 * 1024 * 1024
"""Formats, cardsets, card imports and sign-up sheets."""
