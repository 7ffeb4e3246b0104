"""Each player's share of the pot at showdown: exact where that is quick, and else simulated."""
