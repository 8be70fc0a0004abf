"""Each public call has a method in both bindings, or a reason here for having none. The list comes
from the headers, so a new call is covered at once."""

from pathlib import Path

import pytest

TOOLS = Path(__file__).parents[2] / "tools"

IN_NEITHER = {
    "throng_mark": "It is for readers of file formats, and takes the address of a C value.",
    "throng_set_normaliser": "It takes a C function. The scenario reader sets its own.",
    "throng_solver_supervise": "It takes a C function. A work limit bounds a search too.",
    "throng_simd_name": "It belongs to no object. The stats name the instruction set in use.",
    "throng_rings_of": "It belongs to no object. A shape's corners show where each ring ends.",
    "throng_usable_cores": "It belongs to no object. The stats have the number of threads.",
    "throng_load": "Loading is done by throng_read and throng_compile, to allow settings.",
    "throng_read_seconds": "It is for the options of a command line.",
    "throng_create_draft": "It is a helper for files, which the language has of its own.",
    "throng_replace_file": "It is a helper for files, which the language has of its own.",
    "throng_pddl_identify": "It lets a command line take a domain and a problem in any order.",
    "throng_viewer_open": "The viewer would own the world. A host attaches one to its own.",
}
REASONS = {
    "python/throng/*.py": {
        **IN_NEITHER,
        "throng_viewer_reattach": "A Viewer keeps its world alive. Another world gets a new one.",
    },
    "csharp/*.cs": {
        **IN_NEITHER,
        "throng_diagram_create": "Its definition is all pointers. A Diagram is read from a file.",
        "throng_walk_create": "Its definition is all pointers. A Walk is read from a file.",
        "throng_restore_file": "World.Restore takes the bytes, wherever the game keeps them.",
    },
}


@pytest.mark.parametrize("sources", REASONS)
def test_a_call_has_a_method_or_else_a_reason(sources, monkeypatch):
    monkeypatch.syspath_prepend(TOOLS / "generate")
    import calls
    import headers

    lacking = calls.without_method(headers.read("cc"), list(TOOLS.glob(sources)))
    assert lacking == set(REASONS[sources])
