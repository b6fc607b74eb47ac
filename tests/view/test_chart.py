from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, Qt

from view.controls.chart import Axis, Chart, Series


@given(st.lists(st.floats(-1e9, 1e9) | st.just(inf), max_size=4))
def test_an_axis_holds_every_value_and_a_few_round_numbers(values):
    axis = Axis().fitted(values)
    assert all(axis.span[0] < value < axis.span[1] for value in values if value != inf)
    assert 2 <= len(axis.ticks) <= 8


def test_a_logarithmic_axis_spaces_powers_evenly():
    axis = Axis(log=True, ticks={1: "1", 100: "100", 10**6: "1 M"}).fitted([10, 1000])
    assert (axis.share(100), axis.at(0.5), axis.ticks) == (
        pytest.approx(0.5),
        pytest.approx(100),
        {100: "100"},
    )


def test_a_click_gives_the_x_at_which_a_mark_is_then_drawn(qtbot):
    qtbot.addWidget(chart := Chart("Lead"))
    chart.resize(500, 300)
    chart.show_series([Series("Red", [(0, 0), (60, 0.1), (80, 9)])], Axis("Move"), Axis("Lead"))
    before = chart.grab().toImage()
    chart.clicked.connect(chart.mark)
    qtbot.mouseClick(chart, Qt.MouseButton.LeftButton, pos=QPoint(300, 100))
    after = chart.grab().toImage()
    assert [x for x in range(500) if before.pixel(x, 100) != after.pixel(x, 100)] == [299, 300]
