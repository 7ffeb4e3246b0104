"""What each hand should do before the flop: a tree of actions, and one solver for any such tree."""
