"""The deeds that only Mercator has."""
