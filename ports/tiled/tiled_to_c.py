#!/usr/bin/env python3
"""Converts a Tiled map to C: see docs/tiled.md."""

import sys

from clack_levels.command import main

if __name__ == "__main__":
    sys.exit(main(is_project=False))
