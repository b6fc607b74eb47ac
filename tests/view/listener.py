"""A small screen reader, for the system's Python, which has pyatspi. It plays a turn and prints what it met.

Its arguments are the command that opens the window.
"""

import json
import subprocess
import sys
import time
from pathlib import Path

import pyatspi
from gi.repository import GLib

PATIENCE = 60  # seconds; only a fault waits this long
BOARD = "Chinese Checkers board"
heard, renamed = [], []


def wait_for(find):
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        if time.monotonic() > deadline:
            sys.exit(f"Waited in vain, having heard {heard}")
        while GLib.MainContext.default().iteration(False):
            pass
        time.sleep(0.05)
    return found


def shown(parent):
    for child in filter(None, parent):
        if child.getState().contains(pyatspi.STATE_SHOWING):
            yield child
            if child.name != BOARD:
                yield from shown(child)


def named(parent, start):
    return wait_for(lambda: next((one for one in shown(parent) if one.name.startswith(start)), None))


def press(button):
    button.queryAction().doAction(0)


def label_of(control):
    relations = [r for r in control.getRelationSet() if r.getRelationType() == pyatspi.RELATION_LABELLED_BY]
    return " ".join(r.getTarget(index).name for r in relations for index in range(r.getNTargets()))


def window_of(one):
    while one.parent and one.parent.getRole() != pyatspi.ROLE_APPLICATION:
        one = one.parent
    return one


def play_a_turn():
    application = wait_for(lambda: next(filter(None, pyatspi.Registry.getDesktop(0)), None))
    board = named(application, BOARD)
    wait_for(lambda: board.childCount)
    holes = {hole.name: hole for hole in board}
    press(holes["d1, Red"])
    wait_for(lambda: holes["e5, empty"].name.startswith("Move to e5"))
    press(holes["e5, empty"])
    wait_for(lambda: any("to e5" in words for words in heard))
    pyatspi.Registry.registerEventListener(renamed.append, "object:property-change:accessible-name")
    press(named(application, "New Game"))
    dialog = wait_for(lambda: next((w for w in application if w.getRole() == pyatspi.ROLE_DIALOG), None))
    labels = wait_for(lambda: [label_of(c) for c in shown(dialog) if c.getRole() == pyatspi.ROLE_COMBO_BOX])
    while GLib.MainContext.default().iteration(False):
        pass
    table = window_of(board)  # where the game goes on, and renames things at its own pace
    elsewhere = sum(window_of(event.source) != table for event in list(renamed))
    return {"holes": list(holes), "heard": heard, "labels": labels, "renamed": elsewhere}


if __name__ == "__main__":
    pyatspi.Registry.registerEventListener(lambda event: heard.append(event.any_data), "object:announcement")
    with subprocess.Popen(sys.argv[1:], stdout=sys.stderr) as window:
        try:
            Path("met.json").write_text(json.dumps(play_a_turn()))
        finally:
            window.kill()
