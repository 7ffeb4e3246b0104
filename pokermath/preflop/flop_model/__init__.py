"""What hands earn in a pot that sees a flop with chips behind. docs/flops.md has the method."""
