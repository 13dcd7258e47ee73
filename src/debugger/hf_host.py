"""What the other modules need from a debugger. hf_gdb.py and hf_lldb.py each provide it."""
from typing import NamedTuple, Protocol


class Failure(Exception):
    """Something could not be done. The message is for the user."""


class Result(NamedTuple):
    """The value of an expression."""
    bits: int | None  # of a pointer or an integer
    is_pointer: bool
    text: str  # as the debugger prints it


class BitField(NamedTuple):
    first_bit: int  # in the byte at the ivar's offset
    width: int
    is_signed: bool


class Debugger(Protocol):
    """Each method concerns the selected frame, and raises Failure."""

    def read(self, address: int, size: int) -> bytes: ...

    def address_of(self, symbol: str) -> int: ...

    def thread_pointer(self) -> int: ...

    def evaluate(self, expression: str) -> Result: ...

    def call(self, expression: str) -> Result:
        """Evaluates C that calls a function. It ignores breakpoints, and a crash leaves the thread as it was."""

    def can_call(self) -> bool:
        """False for a core, and inside the runtime, where the thread may hold a lock."""

    def declared_ivar(self, class_name: str, name: str, address: int) -> str | BitField | None:
        """Formats the memory at `address` with the ivar's type. None if the debug information lacks the ivar."""


_debugger: Debugger | None = None


def use(adapter: Debugger) -> None:
    global _debugger
    _debugger = adapter


def debugger() -> Debugger:
    assert _debugger
    return _debugger
