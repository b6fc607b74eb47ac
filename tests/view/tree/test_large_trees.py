import pytest

from controller.window.background.jobs import Jobs
from model.errors import InputError
from tests.driving import PATIENCE, choose, click
from view.tree.editor import TreeEditor


def test_a_large_tree_is_generated_and_read_in_the_background(qtbot):
    editor = TreeEditor()
    qtbot.addWidget(editor)
    editor.jobs = Jobs(editor)
    editor.show()
    choose(editor.levels, "depth 7")
    with qtbot.waitSignal(editor.changed, timeout=PATIENCE):
        click(editor.generate)
        with pytest.raises(InputError, match="still being read"):
            editor.state()
    assert editor.state().root.size == sum(3**level for level in range(8))
