"""The turn of Yu-Gi-Oh! and of Magic & Wizards."""
