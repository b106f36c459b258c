"""Sea Trade, from The Dragon #6. Clause numbers are those of docs/sea-trade.md."""
