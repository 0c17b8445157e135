"""The Yu-Gi-Oh! sources."""
