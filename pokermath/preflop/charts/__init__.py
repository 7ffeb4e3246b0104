"""Shove-or-fold charts: heads-up by depth, the common tables, and the library's way to the solver."""
