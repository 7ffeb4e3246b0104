"""The shipped tables of all-ins before the flop, by class."""
