"""The postflop tree: its bet sizes, its nodes, and the paths that name them."""
