import signal

from inspection import Inspection, Json, build, first_line, line
from workspace import HOLDFAST

SOURCE, MANUAL, BLOCKS = "check.m", "manual_mrc.m", "stack_blocks_mrc.m"


class Check(Inspection):
    def problem(self, scenario: str, source: str = SOURCE, *options: str) -> Json:
        return self.documents("check", source, scenario, *options, status=1)[0]["problem"]


class Problems(Check):
    def test_dangling_reference(self) -> None:
        problem = self.problem("message")
        self.assertEqual((problem["kind"], problem["class"], problem["selector"]), ("message-to-dead", "Cat", "meow"))
        self.assertEqual([first_line(problem[stack]) for stack in ("use", "released", "allocated")],
                         [line(SOURCE, name) for name in ("message", "release", "new")])
        self.assertEqual([frame["function"] for frame in problem["released"]], ["make_dangling", "message", "main"])

    def test_the_program_stops_at_the_problem(self) -> None:
        result = self.holdfast("check", build(SOURCE, *self.flags), "--", "message", status=1)
        self.assertEqual(result.stdout, "before\n")

    def test_summaries(self) -> None:
        for source, scenario, place, summary in [
            (SOURCE, "structure_message", None, "-[Cat measure:] was sent to a dead object"),
            (SOURCE, "retain", None, "a dead Cat was retained"),
            (SOURCE, "weak_to_dead", None, "a weak reference was made to a dead Cat"),
            (SOURCE, "self_freed", "self", "-[Cat meow] was sent to a dead object"),
            (SOURCE, "ivar_read", "toy", "Cat._toy was used after the object died"),
            (SOURCE, "weak_ivar_read", None, "Cat._owner was used after the object died"),
            (SOURCE, "ivar_write", None, "Cat._lives was written after the object died"),
            (SOURCE, "escape", None, "a reference to the Clingy escaped from its -dealloc"),
            (SOURCE, "foreign_weak", "weak",
             "a weak variable was written behind the runtime's back, and points to an instance of Cat"),
            (SOURCE, "on_thread", None, "-[Cat meow] was sent to a dead object"),
            (SOURCE, "in_child", None, "-[Cat meow] was sent to a dead object"),
            (MANUAL, "after_super_dealloc", "late", "-[Late meow] was sent to a dead object"),
            (MANUAL, "release_in_dealloc", "greedy", "over-release: a dying Greedy was released"),
            (MANUAL, "dead_block", "call", "a dead block was called"),
            (MANUAL, "foreign_pool", "pop", "an autorelease pool was popped on the wrong thread"),
        ]:
            with self.subTest(scenario):
                problem = self.problem(scenario, source)
                self.assertEqual(problem["summary"], summary)
                if place:
                    self.assertEqual(first_line(problem["use"]), line(source, place))

    def history(self, scenario: str, source: str) -> list[tuple[str, int, int]]:
        steps = self.problem(scenario, source)["history"]
        return [(step["event"], step["count"], step["site"]["line"]) for step in steps]

    def test_history(self) -> None:
        self.assertEqual(self.history("over_release", MANUAL),
                         [("alloc", 1, line(MANUAL, "new")), ("retain", 2, line(MANUAL, "retain")),
                          ("release", 1, line(MANUAL, "first")), ("release", 0, line(MANUAL, "second"))])
        self.assertIn(("autorelease", 1, line(MANUAL, "autorelease")), self.history("over_autorelease", MANUAL))
        self.assertEqual(self.history("escape", SOURCE)[-1], ("retain", 1, line(SOURCE, "escape")))

    def test_a_correct_program_is_left_alone(self) -> None:
        result = self.holdfast("check", "--keep", "1", build(SOURCE, *self.flags), "--", "correct", "20000", status=7)
        self.assertEqual((result.stdout, result.stderr), ("done\n", ""))


class ProblemsOnAppleAbi(Problems):
    flags = ("--abi=apple",)


class ProblemsWithStaticRuntime(Problems):
    flags = ("--static-runtime",)


class StackBlocks(Check):
    def test_uses_after_the_frame_is_gone(self) -> None:
        for scenario, use in [("call", "called"), ("call_after_inlining", "called"), ("call_for_structure", "called"),
                              ("call_on_thread", "called"), ("broken_promise", "called"), ("copy", "copied"),
                              ("copy_by_message", "copied"), ("release", "released")]:
            with self.subTest(scenario):
                self.assertEqual(self.problem(scenario, BLOCKS)["summary"],
                                 f"a stack block was {use} after the function that made it had returned")

    def test_places(self) -> None:
        problem = self.problem("call", BLOCKS)
        self.assertEqual((problem["kind"], first_line(problem["use"]), first_line(problem["allocated"])),
                         ("dead-stack-block", line(BLOCKS, "call"), line(BLOCKS, "made")))

    def test_threads_fibres_and_exceptions_raise_no_alarm(self) -> None:
        program = build(BLOCKS, *self.flags)
        for result in self.execute(program, "correct", "7"), self.holdfast("check", program, "--", "correct", "7"):
            self.assertEqual((result.stdout, result.stderr), ("5057 8 8 7 149999\n", ""))


class OptimisedStackBlocks(StackBlocks):
    flags = ("-O2", "--abi=apple", "--static-runtime")


class Limits(Check):
    def test_a_write_is_found_before_the_memory_is_reused(self) -> None:
        result = self.holdfast("check", "--keep=1", build(SOURCE), "--", "ivar_write_long_ago", status=1)
        self.assertIn("Cat._lives was written", result.stderr)
        self.assertEqual(result.stdout, "")

    def test_the_dead_stay_within_the_bound(self) -> None:
        measure = ("import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL);"
                   "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)")
        result = self.execute("python3", "-c", measure, HOLDFAST, "check", "--keep=16", build(SOURCE), "--", "correct",
                              "150000")
        self.assertLess(int(result.stdout), 48 << 10)

    def test_a_deep_chain_of_deallocs(self) -> None:
        self.assertEqual(self.text("check", SOURCE, "deep_chain 300000"), "")

    def test_a_correct_program_with_a_sanitizer(self) -> None:
        result = self.holdfast("check", build(SOURCE, "-fsanitize=address"), "--", "correct", "100", status=7)
        self.assertEqual(result.stderr, "")

    def test_crashes(self) -> None:
        for scenario in "overflow", "overflow_on_thread":
            [report] = self.documents("check", SOURCE, scenario, status=-signal.SIGSEGV)
            self.assertEqual((report["problem"], report["signal"]["stack"][1]["function"]), (None, "descend"))
        [report] = self.documents("check", SOURCE, "throws", status=-signal.SIGABRT)
        self.assertEqual(first_line(report["signal"]["stack"]), line(SOURCE, "throw"))

    def test_no_debug_information(self) -> None:
        for abi in ("--abi=gnustep", "--abi=apple"):
            result = self.holdfast("check", build(SOURCE, "-g0", abi), "--", "self_freed", status=1)
            self.assertRegex(result.stderr, r"-\[Cat leaveAndMeow\] \(check\+0x[0-9a-f]+\)")


class Foundation(Check):
    flags = ("--gnustep",)

    def test_dangling_reference(self) -> None:
        problem = self.problem("dangling", "foundation.m")
        self.assertEqual(problem["summary"], "-[NSMutableArray count] was sent to a dead object")
        self.assertEqual(first_line(problem["use"]), line("foundation.m", "dangling"))

    def test_correct_program(self) -> None:
        self.assertEqual(self.text("check", "foundation.m", "correct 3"), "")
