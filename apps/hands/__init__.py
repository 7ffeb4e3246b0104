"""Importing and storing hand histories, and the facts of their tournaments."""
