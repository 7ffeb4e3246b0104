"""Postflop solutions laid out for pages."""
