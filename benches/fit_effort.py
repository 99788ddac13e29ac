#!/usr/bin/env python3
"""Fits the constants of `frontends/steps/src/effort.rs` to people's recorded times, and prints them."""

import argparse
import sys
from pathlib import Path

from command_line import reporting_errors
from programs import ROOT, find_ours
from reasoning.effort import FOLDS, fit, held_out_correlation, recorded, scale_and_power
from row import QUANDARY


def main(arguments: argparse.Namespace) -> int:
    solves = recorded(find_ours(arguments.quandary, None)[QUANDARY], arguments.data)
    constants = fit(solves)
    scale, power = scale_and_power(solves, constants)
    for name, value in (constants._asdict() | {"scale": scale, "power": power}).items():
        print(f"{name}: {value:.3g}")
    print(f"rank correlation on puzzles not fitted on, in {FOLDS} folds: {held_out_correlation(solves):.3f}")
    return 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quandary", metavar="COMMAND", help="use this in place of a fresh release build")
    parser.add_argument("--data", type=Path, default=ROOT.parent / "shared" / "data", metavar="DIR")
    sys.exit(reporting_errors(main, parser.parse_args()))
