"""The preflop solver. Start with `iteration.py`, which calls the rest."""
