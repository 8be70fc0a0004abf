"""Every public struct must be able to grow, as docs/embedding.md promises. The list comes from the
headers, so a new struct is covered at once."""

import pytest
from throng import ffi
from throng._types import CLASSES, DEFAULTS

STRUCTS = [
    name
    for name in (*CLASSES, "throng_events", "throng_error")
    if ffi.typeof(name).kind == "struct"
]
# Small values, and the parts that a definition lists. To say more, their owner gains a member.
FIXED = """allocator amount arrival capacity_change chance column draft duration effect_def evidence
    extra flip grid ground_state hazard import_action jobs method_def node point polygons position
    ring shape share start_state step strategy timed visit
    population_column row_line import_crew""".split()


@pytest.mark.parametrize("name", STRUCTS)
def test_a_struct_has_a_size_or_spare_room_unless_it_is_fixed(name):
    members = [member for member, _ in ffi.typeof(name).fields]
    can_grow = members[0] == "size" or members[-1] == "reserved"
    assert can_grow != (name.removeprefix("throng_") in FIXED)


@pytest.mark.parametrize("name", DEFAULTS)
def test_a_definition_ends_without_padding(name):
    """A member added in padding would leave `size` alone, and be read from an older host's junk."""
    _, last = ffi.typeof(name).fields[-1]
    assert last.offset + ffi.sizeof(last.type) == ffi.sizeof(name)
