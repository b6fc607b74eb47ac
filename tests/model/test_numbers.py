from math import inf

from hypothesis import given
from hypothesis import strategies as st

from model.wording import number, signed


def test_numbers_as_a_class_reads_them():
    values = (3.0, -0.0, 0.1 + 0.2 - 0.3, 0.7999999999999972, -2.5, 12.25, 0.0002, 2 / 3, inf, -inf, 1e12)
    texts = ["3", "0", "0", "0.8", "−2.5", "12.25", "0.0002", "0.667", "+∞", "−∞", "1000000000000"]
    assert list(map(number, values)) == texts
    assert [signed(value) for value in (3, 0, -1, inf, 1234.5678)] == ["+3", "0", "−1", "+∞", "+1235"]
    assert number(1.00000001, exact=True) == "1.00000001"


@given(st.floats(0.001, 1e6), st.integers(1, 10))
def test_values_shown_together_are_told_apart(value, digit):
    pair = value, value * (1 + 10**-digit)
    assert number(pair[0], pair) != number(pair[1], pair)
