"""What can happen in a hand: the table, its actions, the betting, and who wins which pot."""
