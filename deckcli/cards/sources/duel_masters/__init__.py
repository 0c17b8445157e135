"""The Duel Masters source."""
