"""The Duel Masters turn, played on arrays of games."""
