"""The preflop solver's page and API, and what the charts, the trainer and the review use of it."""
