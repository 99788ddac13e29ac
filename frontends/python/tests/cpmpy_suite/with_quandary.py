"""A pytest plugin that runs CPMpy's own tests with Quandary as their solver, and as the default one."""

import pytest
from cpmpy.solvers.utils import SolverLookup

from quandary.cpmpy import CPM_quandary

#: CPMpy itself skips seven more, which need Pumpkin or MiniZinc.
EXCLUDED = {"test_ite_with_constants": "It refuses x = y = z = false, which is a solution of ~IfThenElse(x, y, z)"}

_all = SolverLookup.base_solvers()
SolverLookup.base_solvers = classmethod(lambda _: sorted(_all, key=lambda pair: pair[1] is not CPM_quandary))


def pytest_configure(config):
    config.addinivalue_line("markers", "generate_constraints: makes a case of each constraint that a function yields")


@pytest.fixture
def solver(request):
    if request.cls:
        request.cls.solver = "quandary"
    return "quandary"


def pytest_generate_tests(metafunc):
    if marker := metafunc.definition.get_closest_marker("generate_constraints"):
        metafunc.parametrize("constraint", list(marker.args[0]("quandary")), ids=str)


def pytest_collection_modifyitems(items):
    for item in items:
        if reason := EXCLUDED.get(item.name):
            item.add_marker(pytest.mark.skip(reason))
