"""Generated tables. `python -m pokermath.data NAME` rebuilds one."""
