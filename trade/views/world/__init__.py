"""The pages on which a GM makes the world his own."""
