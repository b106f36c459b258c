"""The deeds that only Imperium has."""
