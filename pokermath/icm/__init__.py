"""The Independent Chip Model: what stacks are worth in prize money."""
