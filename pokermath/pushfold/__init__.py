"""Games in which every player either goes all-in before the flop or folds."""
