import os
from contextlib import closing

from ai.runtime.child import Child
from ai.runtime.control import Control


def read_input_and_load_numpy(_control):
    import numpy

    return os.read(0, 1), int(numpy.add(1, 2))


def test_the_parents_pipe_is_not_the_childs_standard_input():
    """On Windows, loading NumPy would wait behind the thread that reads that pipe."""
    with closing(Child()) as child, Control().within(60) as limit, limit.on_stop(child.kill):
        assert child.call(read_input_and_load_numpy, control=Control()) == (b"", 3)


def test_a_killed_child_is_at_once_no_longer_alive():
    child = Child()
    child.kill()
    assert not child.alive
    child.close()
