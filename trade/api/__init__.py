"""The API. Its routes call the same deeds as the pages."""
