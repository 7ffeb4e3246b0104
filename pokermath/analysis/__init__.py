"""How good a play was: the grade of a decision, and the luck of an all-in."""
