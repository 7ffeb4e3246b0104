"""Reading a postflop solution, street by street and hand by hand."""
