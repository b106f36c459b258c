"""Files as GMs bring them from other tools. Plain Python, with no database."""
