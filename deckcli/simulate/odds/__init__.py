"""The odds of a hand: conditions, exact counting, sampling and tuning."""
