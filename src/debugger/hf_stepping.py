"""What `step` does once it has reached Holdfast's own code: it follows a message to its method, and leaves the rest.

A send is followed an instruction at a time, so this needs to know nothing of caches, and finds whatever method the
runtime does: after +initialize, a resolver or forwarding, or none for nil.
"""
import re
from collections.abc import Callable, Iterable
from enum import Enum, auto
from pathlib import PurePath
from typing import NamedTuple

# The C library is among them because the compiler calls it where the source has no call.
LIBRARIES = re.compile(r"lib(c|objc|gnustep-base|XCTest|holdfast-\w+)\.so")
# These end by jumping to a method.
SENDS = re.compile(r"objc_msgSend|hf_send|call_handler|_objc_msgForward|method_invoke")
# The compiler calls these in place of messages, which they send if the class has methods of its own.
SHORTCUTS = re.compile(r"objc_alloc|send_alloc|alloc_and_send_init")
# Far more than any send takes.
MOST_INSTRUCTIONS = 1000
LONGEST_CALL_INSTRUCTION = 15


class Place(NamedTuple):
    """Where a frame is."""
    pc: int
    function: str  # the symbol, and not what was inlined there
    image: str  # empty for code that was made at run time
    file: str  # empty without debug information
    line: int
    starts_line: bool
    frame: int  # the caller's stack pointer, so a deeper frame has a smaller one
    return_address: int


class Move(Enum):
    STOP = auto()
    INSTRUCTION = auto()
    OUT = auto()  # of the function
    LINE = auto()  # the debugger's own step
    TO_BODY = auto()  # past the prologue, and then stop


class OwnCode:
    """Tells Holdfast's code from the program's."""

    def __init__(self, file_of_sends: str) -> None:
        """The libraries may be linked into the program, so their code is also known by its sources."""
        folders = PurePath(file_of_sends).parents
        self.folders = tuple(f"{folders[2] / part}/" for part in ("runtime", "platform")) if len(folders) > 2 else ()

    def holds(self, image: str, file: str) -> bool:
        return bool(LIBRARIES.match(PurePath(image).name)) or file.startswith(self.folders)


class Step:
    """One `step` command, which began in the program's code at `origin`."""

    def __init__(self, origin: Place, own_code: OwnCode, body_of: Callable[[int], int]) -> None:
        """`body_of` gives the end of the prologue of the function that an address is in."""
        self.body_of = body_of
        self.origin = origin
        self.own_code = own_code
        self.previous = origin
        self.instructions = 0

    def is_own(self, place: Place) -> bool:
        return self.own_code.holds(place.image, place.file)

    def is_visible(self, place: Place) -> bool:
        return bool(place.file) and not self.is_own(place)

    def leads_to_method(self, place: Place) -> bool:
        # A block that serves as a method is reached through a trampoline, which is in no image.
        return not place.image or self.is_own(place) and bool(SENDS.match(place.function))

    def was_sent_here(self, place: Place) -> bool:
        was_called = 0 < place.return_address - self.previous.pc <= LONGEST_CALL_INSTRUCTION
        has_returned = place.frame > self.previous.frame
        return self.leads_to_method(self.previous) and not was_called and not (has_returned and self.previous.image)

    def choose(self, place: Place, callers: Iterable[Place]) -> Move:
        if self.leads_to_method(place) or self.is_own(place) and SHORTCUTS.match(place.function):
            self.instructions += 1
            if self.instructions <= MOST_INSTRUCTIONS:
                return Move.INSTRUCTION
        if not self.is_visible(place):
            return Move.OUT if any(map(self.is_visible, callers)) else Move.STOP
        self.instructions = 0
        if self.was_sent_here(place):
            return Move.TO_BODY if place.pc < self.body_of(place.pc) else Move.STOP
        # The line has called a function, whose prologue retains its arguments. Or the user has the debugger skip it.
        if place.frame < self.origin.frame:
            return Move.TO_BODY if place.pc <= self.body_of(place.pc) else Move.OUT
        is_new_line = place.starts_line and place.line not in (0, self.origin.line)
        return Move.STOP if place.frame > self.origin.frame or is_new_line else Move.LINE

    def next_move(self, place: Place, callers: Iterable[Place]) -> Move:
        """To be asked when the debugger's own step has ended in code that is not visible, and after each move but a
        LINE that has ended in code that is."""
        move = self.choose(place, callers)
        self.previous = place
        return move


def is_in_runtime(place: Place, own_code: OwnCode) -> bool:
    return PurePath(place.image).name.startswith("libobjc.") or place.file.startswith(own_code.folders[:1])
