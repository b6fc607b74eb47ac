"""Numbers and lists as a sentence holds them."""

from collections.abc import Iterable, Sequence
from math import isclose, isinf

from model.language import _, pgettext, retold

_USUAL_DIGITS, _WRITTEN_DIGITS, _ALL_DIGITS = 3, 5, 15
_ROUNDING_ERROR = 1e-12  # what is left of a sum that should be zero
_PLACES = (_("1st"), _("2nd"), _("3rd"), _("4th"), _("5th"), _("6th"))


def listed(names: Sequence[str]) -> str:
    if len(names) == 1:
        return names[0]
    return _("{names} and {last}").format(names=", ".join(names[:-1]), last=names[-1])


def place_title(place: int) -> str:
    return retold(_PLACES[place - 1])


def full_count(count: int) -> str:
    """In German, a comma between thousands would be read as a decimal point."""
    return f"{count:,}".replace(",", pgettext("between thousands", ","))


def short_count(count: float) -> str:
    for size, words in ((1e9, _("{count} G")), (1e6, _("{count} M")), (1e3, _("{count} k"))):
        if count >= size * 0.9995:
            return words.format(count=f"{count / size:.3g}")
    return f"{count:.0f}"


def number(value: float, among: Iterable[float] = (), exact: bool = False) -> str:
    """A search's value, in as few digits as tell it from zero and from the values that it is shown `among`.

    A value that is `exact`, or short enough for someone to have written it, keeps all its digits.
    """
    if isinf(value):
        return "+∞" if value > 0 else "−∞"
    if exact or float(f"{value:.{_WRITTEN_DIGITS}g}") == value:
        return _in_digits(value, _ALL_DIGITS)
    if abs(value) < _ROUNDING_ERROR:
        return "0"
    near = [other for other in among if 0 < abs(other - value) < abs(value) / 10]
    for digits in range(_USUAL_DIGITS, _ALL_DIGITS):
        text = _in_digits(value, digits)
        if all(_in_digits(other, digits) != text or isclose(other, value, rel_tol=1e-13) for other in near):
            return text
    return _in_digits(value, _ALL_DIGITS)


def signed(value: float, among: Iterable[float] = (), exact: bool = False) -> str:
    """The `number`, with a plus sign if it is above zero."""
    text = number(value, among, exact)
    return "+" + text if text[0].isdigit() and text != "0" else text


def _in_digits(value: float, digits: int) -> str:
    whole_digits = len(f"{abs(value):.0f}")
    return f"{value + 0:.{max(digits, whole_digits)}g}".replace("-", "−")
