"""The preflop tree: which actions it offers, how a real line joins it, and its nodes."""
