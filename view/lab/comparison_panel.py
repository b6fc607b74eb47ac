"""Algorithms side by side: a table at the greatest depth, and a chart of nodes against depth."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from model.lab.comparison import Comparison, best_case_title
from model.language import _
from model.wording import short_count
from view.controls.chart import Axis, Chart, Series
from view.controls.widgets import column

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_SHIFT = 0.009  # of the width of the chart


class ComparisonPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setAccessibleName(_("The algorithms compared"))
        self.table.setHeaderLabels([_("Algorithm"), _("Depth"), _("Move"), _("Value"), _("Nodes"), _("Time")])
        header = self.table.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.setMinimumSectionSize(74)
        for place in range(1, self.table.columnCount()):
            self.table.headerItem().setTextAlignment(place, _RIGHT)
        self.chart = Chart(_("Nodes against depth"))
        layout = column(self.table, self.chart)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_comparison(self, comparison: Comparison) -> None:
        self.table.clear()
        for variant, results in comparison.results.items():
            found = results[-1]
            time = _("{time:,.1f} ms").format(time=1000 * found.seconds)
            cells = [
                variant.title,
                str(found.depth),
                found.move,
                comparison.value_text(found),
                f"{found.nodes:,}",
                time,
            ]
            item = QTreeWidgetItem(self.table, cells)
            for place in range(1, len(cells)):
                item.setTextAlignment(place, _RIGHT)
        rows = len(comparison.results) * max(self.table.sizeHintForRow(0), 0)
        self.table.setFixedHeight(self.table.header().sizeHint().height() + rows + 6)
        self._show_chart(comparison)

    def _show_chart(self, comparison: Comparison) -> None:
        """Each line is moved a little to the side, so that equal counts do not hide each other."""
        shift, middle = _SHIFT * comparison.depth, (len(comparison.results) - 1) / 2
        series = [
            Series(variant.title, [(one.depth + shift * (place - middle), one.nodes) for one in results])
            for place, (variant, results) in enumerate(comparison.results.items())
        ]
        series.append(Series(best_case_title(), list(enumerate(comparison.best_case, 1)), is_guide=True))
        depths = range(1, comparison.depth + 1, 1 + comparison.depth // 20)
        most = max((nodes for one in series for _depth, nodes in one.points), default=1)
        counts = [digit * 10**power for power in range(10) for digit in ((1, 2, 5) if most < 2000 else (1,))]
        self.chart.show_series(
            series,
            Axis(_("Depth"), ticks={depth: str(depth) for depth in depths}),
            Axis(_("Nodes"), log=True, ticks={count: short_count(count) for count in counts}),
        )
