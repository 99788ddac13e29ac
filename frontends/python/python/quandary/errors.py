"""The exceptions. Each survives pickling, and so the way back from another process."""

from typing import Any


class _Detailed(Exception):
    """Shows its first argument alone."""

    def __str__(self) -> str:
        return str(self.args[0])


class InputError(_Detailed, ValueError):
    """A text is no puzzle. `file`, `line` and `column` say where, counting from 1."""

    def __init__(self, message: str, file: str, line: int, column: int) -> None:
        super().__init__(message, file, line, column)
        self.file, self.line, self.column = file, line, column


class ModelError(_Detailed, ValueError):
    """A model cannot be compiled, as when a sum could overflow. `constraint` is the engine's number for the culprit."""

    def __init__(self, message: str, constraint: int | None = None) -> None:
        super().__init__(message, constraint)
        self.constraint = constraint


class Stopped(_Detailed):
    """A search reached a limit, or a puzzle has a rule that was not read, so there is no verdict.

    `found` is how many solutions it had met. With an objective, `best` is the best `Solution` so far, if any, and
    `bound` the best value that one can have.
    """

    def __init__(self, message: str, found: int = 0, best: Any = None, bound: int | None = None) -> None:
        super().__init__(message, found, None, bound)
        self.found, self.best, self.bound = found, best, bound


class PuzzleWarning(UserWarning):
    """A puzzle was read or written with some doubt or loss."""
