"""The code that builds the files in `pokermath/data/`. `python -m pokermath.tables NAME` builds one."""
