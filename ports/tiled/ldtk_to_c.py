#!/usr/bin/env python3
"""Converts an LDtk project to C: see docs/ldtk.md."""

import sys

from clack_levels.command import main

if __name__ == "__main__":
    sys.exit(main(is_project=True))
