"""Tournaments: event files, the decklists that players send in, locks and rulings."""
