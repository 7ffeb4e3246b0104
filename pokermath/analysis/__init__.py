"""How good a play was: a decision's grade, a whole hand's review, and an all-in's luck."""
