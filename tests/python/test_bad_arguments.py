"""Calls every public C function, in a release build, with one argument or one member of a struct
spoiled at a time. The list comes from the headers, so a new function is covered at once."""

import math

import pytest
import throng
from throng import ffi, lib
from throng._structs import Packed, name_of
from throng._types import CLASSES, DEFAULTS

FUNCTIONS = [name for name in dir(lib) if name.startswith("throng_") and "_default_" not in name]
ROOM = 64  # Items in each array. Counts stay within it, as a wrong count cannot be detected.
SCENARIO = """
throng: 1
globals: [{name: Open}]
actions: [{name: Pay, gives: Paid, takes: host}]
entries: [{name: Door, goals: Paid, agents: 3, at: [1..3, 1..3]}]
floor: {at: [0..9, 0..9], ground: [{name: Mat, at: [4..5, 0..9]}]}
"""
DOMAIN = "(define (domain d) (:predicates (lit)) (:action strike :effect (lit)))"
PROBLEM = "(define (problem p) (:domain d) (:init) (:goal (lit)))"


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    """Some of the texts are taken as files to write."""
    monkeypatch.chdir(tmp_path)


def bad_values(ctype):
    if ctype.kind in ("pointer", "function"):
        texts = [b"", b"No such name", b"\xff\xfe", b"x" * 5000] if ctype.cname == "char *" else []
        return [ffi.NULL, *(ffi.new("char[]", text) for text in texts)]
    if ctype.cname in ("double", "float"):
        return [math.nan, math.inf, -math.inf, -1, 0, 1e30, 1e-30]
    if ctype.cname == "size_t":
        return [0, 1, 2]
    if ctype.kind == "enum":
        return [*ctype.elements, 99, 2**32 - 1]
    if ctype.cname in ("uint32_t", "uint64_t"):
        top = 2 ** (8 * ffi.sizeof(ctype))
        return [1, 77, top // 2, top - 2, top - 1]
    return []


class Call:
    """Sound arguments for one function, as far as their types tell, on objects of its own."""

    def __init__(self, function):
        self.function, self.kept = function, []
        self.arguments = [self.sound(ctype) for ctype in ffi.typeof(function).args]

    def builder(self):
        builder = throng.read(text=SCENARIO)
        builder.add_area(name="Till", actions="Pay", capacity=1, shape=throng.Shape([7, 7]))
        builder.add_attribute(name="Hunger")
        builder.add_field(name="Smoke")
        builder.add_decider(name="Mind", choices=[{"goal": "Paid", "when": "Hunger > 1"}])
        return builder

    def scenario(self):
        return self.builder().compile()

    def world(self):
        world = throng.World(self.scenario(), threads=1, times_journeys=True)
        self.agents = world.tick().agents.tolist()
        return world

    def solver(self):
        return throng.Solver(self.scenario())

    def diagram(self):
        return throng.Diagram(throng.EXAMPLES / "picnic.net")

    def walk(self):
        room = throng.Polygons([(0, 0), (9, 0), (9, 9), (0, 9)])
        walk = throng.Walk(levels=[room], threads=1)
        walk.add_site(shape=room)
        walk.add_ground(shape=room)
        walk.put(walkers=[0, 1], site=0)
        return walk

    def pddl(self):
        files = [Packed("throng_load_def", {"text": text}) for text in (DOMAIN, PROBLEM)]
        made = ffi.new("throng_pddl **")
        assert (
            lib.throng_pddl_read(files[0].pointer, files[1].pointer, made, ffi.NULL, ffi.NULL) == 0
        )
        return throng._handle.Handle(made[0], lib.throng_pddl_destroy)

    def keep(self, value):
        self.kept.append(value)
        return value

    def sound(self, ctype):
        if ctype.kind == "struct":
            return self.keep(ffi.new(ctype.cname + " *"))[0]
        if ctype.kind == "function" or ctype.cname == "void *":
            return ffi.NULL
        if ctype.kind != "pointer":
            return 1 if ctype.cname in ("size_t", "double") else 0
        if ctype.cname == "char *":
            return self.keep(ffi.new("char[]", b"Paid"))
        if is_handle(ctype):
            make = getattr(self, name_of(ctype.item).removeprefix("throng_"), None)
            return self.keep(make()).pointer if make else ffi.NULL
        array = self.keep(ffi.new(ffi.getctype(ctype.item, "[]"), ROOM))
        if name_of(ctype.item) in DEFAULTS:
            array[0] = DEFAULTS[name_of(ctype.item)]()
            if "name" in dict(ctype.item.fields):
                array[0].name = self.keep(ffi.new("char[]", b"Novelty"))
        elif ctype.item.cname == "uint64_t" and hasattr(self, "agents"):
            array[0:3] = self.agents
        return array

    def make(self):
        """Returns the result, once the objects have shown that they are still sound."""
        result = self.function(*self.arguments)
        failed = (
            name_of(ffi.typeof(self.function).result) == "throng_status" and result != lib.THRONG_OK
        )
        if failed and (error := self.arguments[-1]):
            assert error[0].status == result and ffi.string(error[0].message)
        for kept in self.kept:
            if isinstance(kept, throng.World):
                kept.tick()
            elif isinstance(kept, throng.Walk):
                kept.step()
            elif isinstance(kept, throng.Builder):
                run_if_it_compiles(kept)
        return result


def run_if_it_compiles(builder):
    try:
        world = throng.World(builder.compile(), agents=5, threads=1)
        world.tick()
    except throng.Error as refusal:
        assert refusal.message


def is_handle(ctype):
    is_struct = ctype.kind == "pointer" and ctype.item.kind == "struct"
    return is_struct and name_of(ctype.item) not in (*CLASSES, "throng_events", "throng_error")


def leaves(ctype, path=()):
    for name, field in ctype.fields:
        if field.type.kind == "struct":
            yield from leaves(field.type, (*path, name))
        elif name != "size":
            yield (*path, name), field.type


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_bad_argument_is_refused_or_harmless(name):
    function = getattr(lib, name)
    signature = ffi.typeof(function)
    for i, ctype in enumerate(signature.args):
        for value in bad_values(ctype):
            call = Call(function)
            call.arguments[i] = value
            result = call.make()
            if is_handle(ctype) and name_of(signature.result) == "throng_status":
                assert result == lib.THRONG_BAD_INPUT


def definitions():
    for name in FUNCTIONS:
        for i, ctype in enumerate(ffi.typeof(getattr(lib, name)).args):
            if ctype.kind == "pointer" and name_of(ctype.item) in DEFAULTS:
                yield pytest.param(getattr(lib, name), i, ctype.item, id=f"{name}-{i}")


@pytest.mark.parametrize("function, i, struct", list(definitions()))
def test_a_bad_member_is_refused_or_harmless(function, i, struct):
    for path, ctype in leaves(struct):
        for value in bad_values(ctype):
            call = Call(function)
            inner = call.arguments[i][0]
            for step in path[:-1]:
                inner = getattr(inner, step)
            setattr(inner, path[-1], value)
            print(path, value, flush=True)
            call.make()


@pytest.mark.parametrize("function, i, struct", list(definitions()))
def test_a_definition_of_an_impossible_size_is_refused(function, i, struct):
    for size in (0, 1, ffi.sizeof(struct) - 1, ffi.sizeof(struct) + 8, 2**63):
        call = Call(function)
        call.arguments[i][0].size = size
        assert call.make() == lib.THRONG_BAD_INPUT


@pytest.mark.parametrize("function, i, struct", list(definitions()))
def test_an_older_definition_is_as_good_as_a_whole_one(function, i, struct):
    whole, older = Call(function), Call(function)
    older.arguments[i][0].size -= ffi.sizeof("size_t")
    assert older.make() == whole.make()
    assert ffi.string(older.arguments[-1][0].message) == ffi.string(whole.arguments[-1][0].message)
