"""What the syntaxes share to change a decklist within its own text."""
