"""The import graph. `lint-imports` checks its layers, and this checks that it has no cycle within a layer."""

from graphlib import TopologicalSorter

import grimp


def test_no_modules_import_each_other_in_a_cycle():
    """Imports inside functions and under TYPE_CHECKING count too. The `CycleError` lists the modules."""
    graph = grimp.build_graph("game", "editor", exclude_type_checking_imports=False, cache_dir=None)
    TopologicalSorter({module: graph.find_modules_directly_imported_by(module) for module in graph.modules}).prepare()
