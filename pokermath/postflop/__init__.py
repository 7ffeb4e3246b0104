"""Two ranges after the flop, with betting: the tree, and a solver with no card abstraction."""
