"""Calendars, which only name days. Plain Python: the rules and `argosy inspect` use them too."""
