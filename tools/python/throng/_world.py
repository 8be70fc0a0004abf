"""A running crowd."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _types as t
from ._arrays import fresh, given
from ._calls import WorldCalls
from ._errors import exception_from, receive
from ._events import Events
from ._handle import Handle, Name, Path
from ._native import ffi, lib
from ._scenario import Builder, Scenario
from ._structs import Packed, text, unpack, unpack_settings
from ._types import Kind
from ._views import Blocks, Columns, FactColumn, WalkerColumns

if TYPE_CHECKING:
    from typing_extensions import Buffer, Unpack

__all__ = ["World"]


class _ScenarioInForce(Scenario):
    """Follows a world through its edits."""

    def __init__(self, world: World) -> None:
        self._pointer, self._lock, self._error = world.pointer, world._lock, world._error
        self._path = None

    @property
    def pointer(self) -> Any:
        return lib.throng_world_scenario(self._pointer)


class World(WorldCalls):
    """Facts, goals and the like go by name or by index. A call on a batch of agents skips the stale
    ones, and returns a Status for each."""

    def __init__(self, scenario: Scenario, **members: Unpack[t.WorldDef]) -> None:
        self._open(lib.throng_world_create, scenario, members)

    @classmethod
    def restore(
        cls, builder: Builder, snapshot: Path | Buffer, **members: Unpack[t.WorldDef]
    ) -> World:
        """Goes on from a file of `save_file`'s, or from the bytes of `save`."""
        world = cls.__new__(cls)
        if isinstance(snapshot, str | os.PathLike):
            world._open(lib.throng_restore_file, builder, members, text(snapshot))
        else:
            saved = ffi.from_buffer(snapshot)
            world._open(lib.throng_restore, builder, members, saved, len(saved))
        return world

    def _open(self, create: Any, origin: Handle, members: t.WorldDef, *arguments: Any) -> None:
        blocks = self._blocks = Blocks()
        definition = Packed("throng_world_def", members)
        definition.pointer.allocator = blocks.allocator
        with origin._lock:
            made = receive("throng_world *", create, origin.pointer, definition.pointer, *arguments)
        # The world uses its allocator to the last, and its hooks throughout.
        kept = blocks, members
        super().__init__(made, lambda world, _kept=kept: lib.throng_world_destroy(world))
        self._events = None
        self.scenario: Scenario = _ScenarioInForce(self)

    def _look_up(self, kind: Kind, name: str) -> int:
        return self.find_area(name) if kind == Kind.AREA else self.scenario.find(kind, name)

    def tick(self) -> Events:
        events = ffi.new("throng_events *")
        with self._lock:
            self._events = None
            if lib.throng_tick(self._pointer, events, self._error):
                raise exception_from(self._error)
            self._events = events
        return Events(self, events)

    def reserve(self, agents: int) -> None:
        """Makes room for this many agents, so that no tick pays for it."""
        with self._lock:
            self._events = None
            self._call(lib.throng_reserve, agents)

    def edit(self, builder: Builder) -> None:
        """Takes on the builder's definitions, all at once or not at all."""
        with self._lock, builder._lock:
            self._events = None
            self._call(lib.throng_edit, builder.pointer)

    def spawn(
        self,
        count: int | None = None,
        *,
        entry: Name = None,
        goal: Name = None,
        facts: str | None = None,
        then: t.Then = t.Then.LEAVE,
        keys: ArrayLike | None = None,
        population: Any = None,
    ) -> NDArray[np.uint64]:
        """Returns the new agents' ids. There is one agent unless `count` says otherwise, or one
        for each row of `population`, which is a dict of arrays or a DataFrame."""
        spawn = lib.throng_default_spawn()
        if population is not None:
            rows = Packed("throng_population", population)
            spawn.population = rows.pointer[0]
            spawn.count = spawn.population.rows
        count = spawn.count if count is None else count
        agents, room = fresh("uint64_t", count)
        own_facts = ffi.NULL if facts is None else ffi.new("char[]", text(facts))
        own_keys = ffi.NULL if keys is None else given("uint64_t", keys, (count,))
        spawn.count, spawn.facts, spawn.then, spawn.keys = count, own_facts, then, own_keys
        spawn.entry, spawn.goal = self._index(Kind.ENTRY, entry), self._index(Kind.GOAL, goal)
        self._call(lib.throng_spawn, ffi.addressof(spawn), room)
        return agents

    def set_goal(
        self, agents: ArrayLike, goal: Name, then: t.Then | None = None
    ) -> NDArray[np.uint8]:
        """Interrupts each agent's action, unless it was to complete in the next tick anyway.
        Without `then`, an agent that was to leave leaves after this goal, and any other stays."""
        batch = given("throng_agent", agents)
        statuses, room = fresh("uint8_t", len(batch))
        with self._lock:
            if then is not None:
                index = self._index(Kind.GOAL, goal)
                self._batch(lib.throng_set_goal, batch, len(batch), index, then, room)
                return statuses
            ids = np.frombuffer(ffi.buffer(batch), np.uint64)
            leave = self.will_leave(ids)
            statuses[leave] = self.set_goal(ids[leave], goal, t.Then.LEAVE)
            statuses[~leave] = self.set_goal(ids[~leave], goal, t.Then.STAY)
        return statuses

    def set_targets(
        self,
        agents: ArrayLike,
        target: Name,
        kind: t.TargetKind | None,
        ids: ArrayLike | None = None,
    ) -> NDArray[np.uint8]:
        """Gives each agent its own item of `ids`, in which areas may go by name. With a `kind` of
        None or NO_TARGET the agents let go. If an id names nothing, or an area would pass its
        `holds`, the call fails and changes nothing."""
        batch = given("throng_agent", agents)
        statuses, room = fresh("uint8_t", len(batch))
        with self._lock:
            if kind is None or kind == t.TargetKind.NO_TARGET:
                kind, named = t.TargetKind.NO_TARGET, ffi.NULL
            elif ids is None:
                raise TypeError("expected ids; to let go of the target, pass None as the kind")
            else:
                ids = self._indices(Kind.AREA, ids) if kind == t.TargetKind.AREA_TARGET else ids
                named = given("uint64_t", ids, (len(batch),))
            index = self._index(Kind.TARGET, target)
            self._batch(lib.throng_set_targets, batch, len(batch), index, kind, named, room)
        return statuses

    def get_def(self) -> t.WorldDef:
        """The settings that the world runs with, less its allocator, jobs and hooks."""
        definition = Packed("throng_world_def", {}).pointer
        with self._lock:
            self._call(lib.throng_get_def, definition)
            settings: t.WorldDef = unpack_settings(definition[0])
        return settings

    def set_grid(
        self, field: Name, cells: ArrayLike, x: float = 0, y: float = 0, cell_size: float = 1
    ) -> None:
        """`cells` has a row for each y. The corner is that of least x and y."""
        rows, columns = np.shape(cells)
        grid = Packed("throng_grid", (cells, columns, rows, x, y, cell_size))
        self._call(lib.throng_set_grid, self._index(Kind.FIELD, field), grid.pointer)

    def save(self) -> NDArray[np.uint8]:
        """The bytes of a snapshot."""
        with self._lock:
            snapshot, room = fresh("uint8_t", self._receive("size_t", lib.throng_save, ffi.NULL, 0))
            return snapshot[: self._receive("size_t", lib.throng_save, room, len(room))]

    @staticmethod
    def snapshot_note(snapshot: Buffer) -> str | None:
        """What `set_note` gave the world whose snapshot has these bytes."""
        saved = ffi.from_buffer(snapshot)
        note: str | None = unpack(lib.throng_snapshot_note(saved, len(saved)))
        return note

    def get_views(self) -> Columns:
        views = ffi.new("throng_views *")
        with self._lock:
            self._call(lib.throng_get_views, views)
            return Columns._of(self._blocks, views)

    def view_walkers(self) -> WalkerColumns:
        view = ffi.new("throng_walker_view *")
        with self._lock:
            self._call(lib.throng_view_walkers, view)
            return WalkerColumns._of(self._blocks, view)

    def view_fact(self, fact: Name) -> FactColumn:
        view = ffi.new("throng_fact_view *")
        with self._lock:
            self._call(lib.throng_view_fact, self._index(Kind.FACT, fact), view)
            return FactColumn(self._blocks.column(view.words, "uint64_t"), view.shift, view.mask)
