"""Maps as plain data: routes, plans of places, and their geometry."""
