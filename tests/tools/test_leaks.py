import signal
import xml.etree.ElementTree as ElementTree

from inspection import PARTS, Inspection, Json, build, first_line, line

SOURCE, MANUAL = "leaks.m", "manual_mrc.m"
FAMILY = "Parent._child -> Child._onDone -> block -> Parent"


class Leaks(Inspection):
    def report(self, scenario: str, source: str = SOURCE, status: int = 1) -> Json:
        [report] = self.documents("leaks", source, scenario, status=status)
        return report

    def group(self, scenario: str, source: str = SOURCE, status: int = 1) -> Json:
        [group] = self.report(scenario, source, status)["groups"]
        return group


class Causes(Leaks):
    def test_alike_cycles_are_one_group(self) -> None:
        group = self.group("through_block 50")
        self.assertEqual([group[key] for key in ("path", "instances", "members", "objects")], [FAMILY, 50, 150, 250])
        self.assertEqual(group["held"], [{"class": "Node", "count": 100}])
        self.assertEqual([step["site"]["line"] for step in group["steps"]],
                         [line(SOURCE, name) for name in ("parent", "child", "block")])
        self.assertEqual(group["steps"][2]["capture"], "parent")
        self.assertTrue(all(step["certain"] for step in group["steps"]))

    def test_paths(self) -> None:
        for scenario, path in {
            "through_block_variable": "Child._onDone -> block -> __block variable -> Child",
            "through_nested_blocks": "Child._onDone -> block -> block -> Child",
            "through_association": "Parent._child -> Child.(association) -> Parent",
            "behind_unretained_global": FAMILY,
            "exit_after_cycle": FAMILY,
            "on_ended_thread": FAMILY,
            "main_thread_ends_first": FAMILY,
        }.items():
            with self.subTest(scenario):
                self.assertEqual(self.group(scenario)["path"], path)

    def test_weak_and_unretained_references_are_not_edges(self) -> None:
        group = self.group("unreleased_with_back_references")
        self.assertEqual((group["cause"], group["class"], group["objects"]), ("unreleased", "Parent", 5))

    def test_reachable_objects_are_not_leaks(self) -> None:
        self.assertEqual(self.report("held_by_roots", status=0)["groups"], [])
        self.assertEqual(self.report("exit_while_holding", status=3)["groups"], [])
        for _ in range(10):
            self.assertEqual(self.report("held_by_threads", status=0)["groups"], [])

    def test_members_and_an_abandoned_pool(self) -> None:
        report = self.report("", "members.mm")
        self.assertCountEqual([group["path"] for group in report["groups"]],
                              [f"Box.{ivar} -> Box" for ivar in ("_vector", "_shared", "_pair", "_array", "_pooled")])
        self.assertEqual(report["objects"], 5)

    def test_missing_super_dealloc(self) -> None:
        group = self.group("no_super_dealloc", MANUAL)
        self.assertEqual((group["cause"], group["suspects"]), ("missing-super-dealloc", ["-[Forgetful dealloc]"]))
        self.assertEqual(group["site"]["line"], line(MANUAL, "forgetful"))

    def test_without_arc(self) -> None:
        group = self.group("unreleased", MANUAL)
        self.assertEqual((group["cause"], group["instances"], group["objects"]), ("unreleased", 3, 6))
        self.assertIn("if a release or a __bridge_transfer", self.text("leaks", MANUAL, "unreleased", status=1))
        group = self.group("cycle", MANUAL)
        self.assertEqual((group["path"], group["steps"][0]["certain"]), ("Cat._friend -> Cat", False))


class CausesOnAppleAbi(Causes):
    flags = ("--abi=apple",)


class CausesOptimisedWithStaticRuntime(Causes):
    flags = ("-O2", "--static-runtime")


class Endings(Leaks):
    def test_crash(self) -> None:
        report = self.report("crash", status=-signal.SIGSEGV)
        self.assertEqual(report["signal"]["name"], "SIGSEGV")
        self.assertEqual(first_line(report["signal"]["stack"]), line(SOURCE, "crash"))
        self.assertEqual(report["groups"][0]["path"], FAMILY)

    def test_overflow_on_another_thread(self) -> None:
        report = self.report("overflow_on_thread", "check.m", status=-signal.SIGSEGV)
        self.assertEqual((report["signal"]["thread"], report["groups"]), (2, []))

    def test_termination(self) -> None:
        self.assertEqual(self.group("terminated", status=-signal.SIGTERM)["path"], FAMILY)
        self.assertIn("ended without a report (Killed)", self.text("leaks", SOURCE, "killed", status=-signal.SIGKILL))

    def test_each_process_reports_its_own_leaks(self) -> None:
        reports = self.documents("leaks", SOURCE, "child_leaks", status=1)
        self.assertEqual([(report["child"], report["objects"]) for report in reports], [(True, 3), (False, 0)])
        self.assertEqual(self.report("parent_leaks")["objects"], 3)

    def test_closed_descriptors(self) -> None:
        self.assertIn(FAMILY, self.text("leaks", SOURCE, "closes_descriptors", status=1))

    def test_the_output_file_is_opened_again(self) -> None:
        self.assertEqual(self.text("leaks", SOURCE, "closes_descriptors", "--output", "report", status=1), "")
        self.assertIn(FAMILY, (self.folder / "report").read_text())

    def test_the_report_never_reaches_a_file_of_the_program(self) -> None:
        self.assertIn(FAMILY, self.text("leaks", SOURCE, "reuses_descriptors", status=1))
        self.assertEqual((self.folder / "own").read_text(), "")

    def test_a_drawing_that_cannot_be_written(self) -> None:
        self.require("dot")
        (self.folder / "full.svg").symlink_to("/dev/full")
        self.assertIn("full.svg: No space left", self.text("leaks", SOURCE, "long_list", "--graph=full.svg", status=2))

    def test_a_report_that_cannot_be_written(self) -> None:
        for tool in ("leaks", "trace"):
            self.assertIn("cannot write the report to /dev/full: No space left",
                          self.text(tool, SOURCE, "long_list", "--output", "/dev/full", status=2))

    def test_no_debug_information(self) -> None:
        text = self.holdfast("leaks", build(SOURCE, "-g0"), "--", "through_block", status=1).stderr
        self.assertIn(FAMILY, text)
        self.assertRegex(text, r"Parent +allocated in family \(leaks\+0x[0-9a-f]+\)")

    def test_sanitizer_is_refused(self) -> None:
        result = self.holdfast("leaks", build(MANUAL, "-fsanitize=address"), "--", "cycle", status=2,
                               ASAN_OPTIONS="detect_leaks=0")
        self.assertIn("has its own malloc", result.stderr)


class Scale(Leaks):
    def test_a_million(self) -> None:
        self.assertEqual(self.report("long_list 1000000", status=0)["objects"], 0)
        self.assertEqual(self.group("long_cycle 1000000")["path"], "Node._next (1000000 times) -> Node")
        group = self.group("doubly_linked 1000000")
        self.assertEqual((group["length"], group["members"]), (2, 1000000))

    def test_the_text_stays_short(self) -> None:
        text = self.text("leaks", SOURCE, "varied 200", status=1)
        self.assertLess(len(text.splitlines()), 160)
        self.assertIn("in 190 smaller groups", text)
        self.assertEqual(len(self.report("varied 200")["groups"]), 200)


class Drawing(Leaks):
    def labels(self, *arguments: str, status: int) -> list[str]:
        self.require("dot")
        self.holdfast("leaks", "--graph", "cycles.svg", *arguments, status=status)
        drawing = ElementTree.parse(self.folder / "cycles.svg")
        return [(text.text or "").strip() for text in drawing.iter("{http://www.w3.org/2000/svg}text")]

    def test_names_stay_text(self) -> None:
        name = 'a <b>&"é\\N.m'
        self.write(name, (PARTS / SOURCE).read_text())
        labels = self.labels(name, "-D_GNU_SOURCE", f"-I{PARTS}", "--", "through_block", status=1)
        for label in ("Parent", "_child", "Child", "_onDone", "block", "parent", f"{name}:{line(SOURCE, 'parent')}"):
            self.assertIn(label, labels)

    def test_no_cycles(self) -> None:
        self.assertEqual(self.labels(str(build(SOURCE)), "--", "long_list", status=0), ["No retain cycles"])


class Foundation(Leaks):
    flags = ("--gnustep",)

    def test_collections(self) -> None:
        self.assertCountEqual([group["path"] for group in self.report("cycles", "foundation.m")["groups"]], [
            "Owner._things -> NSMutableArray -> Owner",
            "Owner._things -> NSDictionary -> NSArray -> Owner",
            "Owner._things -> NSMutableSet -> Owner",
            "Owner._things -> NSMapTable -> Owner",
        ])

    def test_weak_and_removed_elements_are_not_edges(self) -> None:
        self.assertEqual(self.group("weak_collections", "foundation.m")["cause"], "unreleased")

    def test_what_foundation_borrows_makes_no_cycle(self) -> None:
        self.assertEqual(self.group("borrowers", "foundation.m")["cause"], "unreleased")
        self.assertEqual(self.group("half_opaque_map", "foundation.m")["cause"], "cycle")

    def test_an_object_that_only_its_own_timer_or_source_keeps(self) -> None:
        groups = self.report("dropped", "timers.m")["groups"]
        self.assertEqual({group["path"]: group["instances"] for group in groups}, {
            "Ticking._timer -> NSTimer._target -> Ticking": 1,
            "Ticking._timer -> NSTimer._block -> block -> Ticking": 1,
            "Ticking._source -> OS_dispatch_source -> block -> Ticking": 2,
        })
        self.assertEqual(self.report("no_leaks", "timers.m", status=0)["groups"], [])

    def test_work_that_is_still_queued_keeps_its_objects(self) -> None:
        self.assertEqual(self.report("pending_work", "timers.m", status=0)["groups"], [])

    def test_correct_program(self) -> None:
        self.assertEqual(self.report("correct 3", "foundation.m", status=0)["groups"], [])
