"""Carries out hf_stepping.py's moves in lldb.

A stop hook notices that a step has ended in Holdfast's code, and resumes the thread with a plan that makes the moves.
So it serves `step`, `thread step-in` and front ends alike.
"""
from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import Any

import lldb  # type: ignore[import]

from hf_stepping import Move, OwnCode, Place, Step

Frame = Any  # an lldb.SBFrame

# By the thread's id.
last_places: dict[int, Place] = {}
steps: dict[int, Step] = {}


def file_of(address: Any) -> str:
    """Code that the compiler adds is on no line, and has only the file of its function."""
    line = address.GetLineEntry()
    return (line if line else address.GetCompileUnit()).GetFileSpec().fullpath or ""


def frames_of(thread: Any) -> Iterator[Frame]:
    """Those that have a return address. Counting them would unwind the whole stack, which takes lldb long."""
    for index in count():
        frame = thread.GetFrameAtIndex(index)
        if not frame.IsValid():
            return
        if not frame.IsInlined() and not frame.IsArtificial():
            yield frame


def place_at(target: Any, pc: int, frame: int = 0, return_address: int = 0) -> Place:
    address = target.ResolveLoadAddress(pc)
    line = address.GetLineEntry()
    return Place(pc, address.GetSymbol().GetName() or "", address.GetModule().GetFileSpec().fullpath or "",
                 file_of(address), line.GetLine(), line.GetStartAddress().GetLoadAddress(target) == pc, frame,
                 return_address)


def place_of(thread: Any) -> Place:
    frames = frames_of(thread)
    newest, caller = next(frames), next(frames, None)
    return place_at(thread.GetProcess().GetTarget(), newest.GetPC(), newest.GetCFA(), caller.GetPC() if caller else 0)


def has_runtime(target: Any) -> bool:
    return bool(target.FindSymbols("holdfast_layout").GetSize())


def own_code(target: Any) -> OwnCode:
    sends = (found.GetSymbol().GetStartAddress() for found in target.FindSymbols("objc_msgSend"))
    return OwnCode(max(map(file_of, sends), default=""))


def body_of(target: Any, pc: int) -> int:
    function = target.ResolveLoadAddress(pc).GetFunction()
    return int(function.GetStartAddress().GetLoadAddress(target) + function.GetPrologueByteSize()) if function else pc


class StopHook:
    def __init__(self, target: Any, _arguments: Any, _session: Any) -> None:
        pass

    def handle_stop(self, context: Any, _stream: Any) -> bool:
        """Returns whether to stay stopped."""
        thread = context.GetThread()
        place, origin = place_of(thread), last_places.get(thread.GetThreadID())
        last_places[thread.GetThreadID()] = place
        if not origin or thread.GetStopDescription(32) != "step in" or not has_runtime(context.GetTarget()):
            return True
        step = Step(origin, own_code(context.GetTarget()), partial(body_of, context.GetTarget()))
        # Whoever has stopped in the runtime is stepping through it.
        if not step.is_visible(origin) or not step.is_own(place):
            return True
        steps[thread.GetThreadID()] = step
        return bool(thread.StepUsingScriptedThreadPlan("hf_lldb.Plan", False).Fail())


class Plan:
    def __init__(self, plan: Any, *_varies_with_version: Any) -> None:
        self.plan = plan
        self.step = steps.pop(plan.GetThread().GetThreadID())
        self.move = Move.INSTRUCTION

    def explains_stop(self, _event: Any) -> bool:
        return bool(self.plan.GetThread().GetStopReason() == lldb.eStopReasonTrace)

    def should_step(self) -> bool:
        return True

    def is_stale(self) -> bool:
        """A breakpoint or a signal has ended the step."""
        return self.plan.GetThread().GetStopReason() not in (lldb.eStopReasonTrace, lldb.eStopReasonPlanComplete)

    def stop_description(self, stream: Any) -> None:
        stream.Print("step in")

    def run_to(self, address: int) -> None:
        target = self.plan.GetThread().GetProcess().GetTarget()
        self.plan.QueueThreadPlanForRunToAddress(target.ResolveLoadAddress(address))

    def choose(self, place: Place) -> Move:
        thread = self.plan.GetThread()
        if self.move == Move.TO_BODY or self.move == Move.LINE and self.step.is_visible(place):
            return Move.STOP
        callers = (place_at(thread.GetProcess().GetTarget(), each.GetPC()) for each in frames_of(thread))
        move = self.step.next_move(place, callers)
        return Move.STOP if move == Move.TO_BODY and self.step.body_of(place.pc) == place.pc else move

    def should_stop(self, _event: Any) -> bool:
        thread = self.plan.GetThread()
        place, left = place_of(thread), self.step.previous
        if self.move == Move.OUT and place.frame <= left.frame:
            # A recursive call has returned to the same address. One instruction later, the wait begins again.
            if place.pc != left.return_address:
                self.run_to(left.return_address)
            return False
        self.move = self.choose(place)
        if self.move == Move.OUT:
            # lldb's plan for stepping out would print the function's result.
            self.run_to(place.return_address)
        elif self.move == Move.LINE:
            line = thread.GetProcess().GetTarget().ResolveLoadAddress(place.pc).GetLineEntry()
            start, end = line.GetStartAddress(), line.GetEndAddress()
            if line:
                self.plan.QueueThreadPlanForStepInRange(start, end.GetFileAddress() - start.GetFileAddress())
            else:
                self.move = Move.INSTRUCTION
        elif self.move == Move.TO_BODY:
            self.run_to(self.step.body_of(place.pc))
        elif self.move == Move.STOP:
            self.plan.SetPlanComplete(True)
        return self.move == Move.STOP
