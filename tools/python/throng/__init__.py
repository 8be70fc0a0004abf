"""Throng tells each of millions of agents what to do next, every tick.

Each method is the C call of the same name, which the C headers document. `lib` and `ffi` are the
whole C API, through cffi.
"""

from pathlib import Path

from ._diagram import *
from ._errors import *
from ._events import *
from ._native import ffi as ffi
from ._native import lib as lib
from ._problems import *
from ._scenario import *
from ._types import *
from ._viewer import *
from ._views import *
from ._walk import *
from ._world import *

__version__: str = ffi.string(lib.THRONG_VERSION).decode()

EXAMPLES = Path(__file__).parent / "examples"
