"""Downloads, and one adapter per upstream file."""
