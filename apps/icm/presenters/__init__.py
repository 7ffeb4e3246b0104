"""ICM requests and their results, laid out for pages and for the API."""
