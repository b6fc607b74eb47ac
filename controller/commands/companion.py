"""`plyground companion`: the Triple Triad companion, without the main window."""

import argparse

from controller.window.shell import launch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(options: argparse.Namespace) -> int:
    return launch.run(None, "triad-companion")
