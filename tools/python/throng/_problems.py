"""Single problems, solved outside any world."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._calls import PddlCalls, SolverCalls
from ._errors import Error, call, receive
from ._handle import Name, Path
from ._native import ffi, lib
from ._scenario import Builder, Scenario, source
from ._structs import Packed, unpack
from ._types import DEFAULT_WORK_LIMIT, ImportDef, Kind, Plan, PlanNode

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Pddl", "Solver"]


class Solver(SolverCalls):
    """Works out one agent's whole plan. `solve` may raise NoPlan or Limit."""

    def __init__(self, scenario: Scenario, work_limit: int = DEFAULT_WORK_LIMIT) -> None:
        with scenario._lock:
            create = lib.throng_solver_create
            made = receive("throng_solver *", create, scenario.pointer, work_limit)
        super().__init__(made, lib.throng_solver_destroy)
        self._scenario = scenario

    def decompose(self, goal: Name) -> tuple[Plan, list[PlanNode]]:
        """As `solve`, with the tasks that led to each step as a tree."""
        plan, index = ffi.new("throng_plan *"), self._index(Kind.GOAL, goal)
        with self._lock:
            nodes = self._list("throng_plan_node", lib.throng_decompose, index, plan)
            return unpack(plan[0]), nodes

    def _look_up(self, kind: Kind, name: str) -> int:
        return self._scenario.find(kind, name)


class Pddl(PddlCalls):
    """A PDDL or HDDL domain and problem. `solve` may raise NoPlan or Limit."""

    def __init__(self, domain: Path, problem: Path | None = None) -> None:
        (first, first_path), (second, second_path) = source(domain), source(problem)
        files = first.pointer, ffi.NULL if problem is None else second.pointer
        made, blamed = ffi.new("throng_pddl **"), ffi.new("throng_load_def **")
        try:
            call(lib.throng_pddl_read, *files, made, blamed)
        except Error as error:
            error.path = second_path if blamed[0] == second.pointer else first_path
            raise
        super().__init__(made[0], lib.throng_pddl_destroy)

    def import_into(self, builder: Builder, **members: Unpack[ImportDef]) -> None:
        """Adds the problem's reachable facts and actions to a scenario."""
        definition = Packed("throng_import_def", members)
        with builder._lock:
            self._call(lib.throng_pddl_import, definition.pointer, builder.pointer)
