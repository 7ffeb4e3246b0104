#!/usr/bin/env python
"""The `pokerweb` command, for a checkout."""

from pokerweb.command import main

if __name__ == "__main__":
    main()
