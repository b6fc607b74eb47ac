"""Fail if modules import each other in a circle, even inside a function or for type checking alone."""

import sys
from graphlib import CycleError, TopologicalSorter

import grimp

graph = grimp.build_graph("ai", "controller", "model", "view", cache_dir=None)
imports = {module: graph.find_modules_directly_imported_by(module) - {module} for module in graph.modules}
try:
    TopologicalSorter(imports).prepare()
except CycleError as error:
    sys.exit("An import cycle: " + " imports ".join(reversed(error.args[1])))
print(f"No import cycle among {len(imports)} modules.")
