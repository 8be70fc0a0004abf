"""Statuses as exceptions."""

from typing import Any

from ._native import ffi, lib

__all__ = ["BadInput", "Error", "FileError", "Limit", "NoMemory", "NoPlan", "Stale", "failed"]


class Error(Exception):
    """`line` and `column` count from 1, and are 0 where the cause is not in a file."""

    def __init__(self, message: str, line: int = 0, column: int = 0) -> None:
        super().__init__(message, line, column)
        self.message, self.line, self.column = message, line, column
        self.path: str | None = None

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.path, self.line, self.column) if part)
        return f"{place}: {self.message}" if place else self.message


class BadInput(Error, ValueError):
    pass


class FileError(BadInput):
    """A file could not be read or written."""


class NoPlan(Error):
    pass


class Limit(Error):
    """A limit was reached, so a plan may yet exist."""


class NoMemory(Error, MemoryError):
    pass


class Stale(Error):
    pass


_KINDS: dict[int, type[Error]] = {
    lib.THRONG_NO_PLAN: NoPlan,
    lib.THRONG_BAD_INPUT: BadInput,
    lib.THRONG_LIMIT: Limit,
    lib.THRONG_NO_MEMORY: NoMemory,
    lib.THRONG_STALE: Stale,
    lib.THRONG_FILE_ERROR: FileError,
}


def failed(status: int) -> bool:
    """False for OK and for STALE. For the statuses that calls through `lib` return."""
    return bool(lib.throng_failed(status))


def exception_from(error: Any, path: str | None = None) -> Error:
    message = ffi.string(error.message).decode(errors="replace")
    exception = _KINDS.get(error.status, Error)(message, error.line, error.column)
    exception.path = path
    return exception


def call(function: Any, *arguments: Any, path: str | None = None) -> None:
    """Calls a C function, adding its last argument, the error."""
    error = ffi.new("throng_error *")
    if function(*arguments, error) != lib.THRONG_OK:
        raise exception_from(error, path)


def receive(ctype: str, function: Any, *arguments: Any, path: str | None = None) -> Any:
    """Likewise, and returns what the function stores through the argument before the error."""
    result = ffi.new(ctype + " *")
    call(function, *arguments, result, path=path)
    return result[0]
