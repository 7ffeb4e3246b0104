"""What the pages draw: the study view, the grid, the table and plots."""
