"""The trade rules of Imperium. Clause numbers are those of docs/imperium.md."""
