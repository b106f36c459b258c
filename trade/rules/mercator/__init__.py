"""Mercator, for Classic Traveller. Clause numbers are those of docs/mercator.md."""
