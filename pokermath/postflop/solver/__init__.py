"""The postflop solver. Start with `iteration.py`, which calls the rest."""
