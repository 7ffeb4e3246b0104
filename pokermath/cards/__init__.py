"""Cards, two-card combos and their classes, and how hands rank on a board."""
