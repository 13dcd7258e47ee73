"""Carries out hf_stepping.py's moves in gdb.

gdb's own `step` stays in charge. While it runs, a silent watchpoint on the program counter stops it at the first
instruction that is not the program's, and the handler of that stop makes the remaining moves.
"""
import re
from collections.abc import Iterator
from typing import Any

import gdb  # type: ignore[import]

from hf_runtime import is_loaded
from hf_stepping import Move, OwnCode, Place, Step

Frame = Any  # a gdb.Frame


def frames_from(frame: Frame) -> Iterator[Frame]:
    """Those that have a return address, and so none of an inlined function."""
    while frame:
        if frame.type() not in (gdb.INLINE_FRAME, gdb.TAILCALL_FRAME):
            yield frame
        frame = frame.older()


def symbol_at(pc: int) -> str:
    match = re.search(r"<(.*?)(\+\d+)?>$", gdb.format_address(pc))
    return match[1] if match else ""


def file_of(line: Any) -> str:
    return str(line.symtab.fullname()) if line.symtab else ""


def place_of(frame: Frame) -> Place:
    pc, line = frame.pc(), frame.find_sal()
    callers = frames_from(frame)
    next(callers)
    caller = next(callers, None)
    function = symbol_at(pc)
    image = gdb.solib_name(pc) or (gdb.current_progspace().filename if function else "")
    return Place(pc, function, image, file_of(line), line.line, starts_line=line.pc == pc,
                 frame=int(caller.read_register("sp")) if caller else (1 << 64) - 1,
                 return_address=caller.pc() if caller else 0)


def address_of(symbol: str) -> int:
    # In Objective-C, gdb would run the program's code to learn whether the name is that of a class.
    with gdb.with_parameter("language", "c"):
        return int(gdb.parse_and_eval(f"(unsigned long)&{symbol}"))


def own_code() -> OwnCode:
    try:
        return OwnCode(file_of(gdb.find_pc_line(address_of("objc_msgSend"))))
    except gdb.error:
        return OwnCode("")


def is_dynamic_linking(place: Place) -> bool:
    """gdb finds its own way through this."""
    return place.function.endswith("@plt") or bool(re.search(r"/ld-[^/]*$", place.image))


class Sentry(gdb.Breakpoint):  # type: ignore[misc]
    def __init__(self, step: Step) -> None:
        super().__init__("$pc", gdb.BP_WATCHPOINT, internal=True)
        self.silent = True
        self.thread = gdb.selected_thread().global_num
        self.step = step
        self.has_stopped = self.is_linking = False
        self.passed: set[int] = set()

    def stop(self) -> bool:
        frame = gdb.newest_frame()
        if frame.pc() in self.passed:
            return False
        place = place_of(frame)
        # The first entry of a PLT has no name.
        self.is_linking = is_dynamic_linking(place) or self.is_linking and not place.function
        if self.is_linking:
            return False
        if self.step.is_visible(place):
            self.passed.add(place.pc)
            return False
        self.has_stopped = self.step.is_own(place) or place.frame < self.step.origin.frame
        return self.has_stopped


def body_of(pc: int) -> int:
    """Where a breakpoint on the function would be."""
    block = gdb.block_for_pc(pc)
    while block and block.superblock and not block.superblock.is_static:
        block = block.superblock
    if not block or not block.function:
        return pc
    probe = gdb.Breakpoint(function=block.function.name, internal=True)
    addresses = [location.address for location in probe.locations if block.start <= location.address < block.end]
    probe.delete()
    return int(min(addresses, default=pc))


class Stepper:
    def __init__(self) -> None:
        self.sentry: Sentry | None = None
        self.is_moving = False
        self.last_stop: Any = None

    def begin(self) -> None:
        """Runs before each `step`."""
        if self.is_moving or not gdb.selected_thread() or not gdb.selected_thread().is_stopped():
            return
        self.remove_sentry()
        if not is_loaded():
            return
        step = Step(place_of(gdb.newest_frame()), own_code(), body_of)
        # Whoever has stopped in the runtime is stepping through it.
        if step.is_visible(step.origin):
            self.sentry = Sentry(step)

    def remove_sentry(self) -> None:
        if self.sentry and self.sentry.is_valid():
            self.sentry.delete()
        self.sentry = None

    def take_sentry(self) -> Step | None:
        """Removes the sentry. Returns its step if that has moves left to make."""
        if not self.sentry or not self.sentry.is_valid():
            return None
        step, has_stopped = self.sentry.step, self.sentry.has_stopped
        self.remove_sentry()
        # gdb's step can also end in the runtime by itself, as has been seen while other threads run.
        is_in_own_code = bool(gdb.selected_thread()) and step.is_own(place_of(gdb.newest_frame()))
        return step if has_stopped or is_in_own_code else None

    def breakpoints_hit(self) -> list[Any]:
        return [each for each in getattr(self.last_stop, "breakpoints", ()) if each.is_valid() and each.visible]

    def is_interrupted(self) -> bool:
        """By the end of the program, a signal, or a breakpoint of the user's."""
        return not gdb.selected_thread() or isinstance(self.last_stop, gdb.SignalEvent) or bool(self.breakpoints_hit())

    def on_stop(self, event: Any) -> None:
        self.last_stop = event
        if self.is_moving:
            return
        step = self.take_sentry()
        if not step or self.is_interrupted():
            return
        self.is_moving = True
        try:
            with gdb.with_parameter("suppress-cli-notifications", True):
                while self.make_move(step) and not self.is_interrupted():
                    pass
        finally:
            self.is_moving = False
            self.remove_sentry()
        if gdb.selected_thread():
            self.show_stop(step.origin)

    def make_move(self, step: Step) -> bool:
        """Returns whether the step goes on."""
        place = place_of(gdb.newest_frame())
        move = step.next_move(place, map(place_of, frames_from(gdb.newest_frame())))
        if move == Move.INSTRUCTION:
            gdb.execute("stepi")
        elif move == Move.OUT:
            # Unlike `finish`, this adds no value to the history.
            next(frames_from(gdb.newest_frame())).select()
            gdb.execute(f"until *{place.return_address:#x}")
        elif move == Move.LINE:
            self.sentry = Sentry(step)
            gdb.execute("step")
            return bool(self.take_sentry())
        elif move == Move.TO_BODY and (body := body_of(place.pc)) != place.pc:
            gdb.execute(f"advance *{body:#x}")
        return move in (Move.INSTRUCTION, Move.OUT)

    def show_stop(self, origin: Place) -> None:
        """As gdb would: the reason, the function if it is another one, the line, and the displays."""
        place, hit = place_of(gdb.newest_frame()), self.breakpoints_hit()
        if hit:
            gdb.write(f"\n{'Watchpoint' if hit[0].expression else 'Breakpoint'} {hit[0].number}, ")
        heading, _, line = gdb.execute("frame", to_string=True).partition("\n")
        if (place.frame, place.function) != (origin.frame, origin.function) or hit or not line:
            gdb.write(re.sub(r"^#0 +", "", heading) + "\n")
        gdb.write(line)
        gdb.execute("display")
