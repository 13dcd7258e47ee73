"""XCTest, and how `holdfast test` runs and reports it."""
import os
import pty
import re
import subprocess
import tempfile
import unittest
import xml.etree.ElementTree as ElementTree
from pathlib import Path

from workspace import HAS_FOUNDATION, HOLDFAST, ROOT, Result, Workspace

PARTS = ROOT / "tests/xctest/parts"
FAILURE = re.compile(r"^(.+?):(\d+): error: [-+]\[\w+ [\w:]+\] : (.*)", re.MULTILINE)


def verdicts(result: Result) -> dict[str, str]:
    return dict(re.findall(r"^Test Case '-\[(.*)\]' (\w+) \(\d+\.\d{3} seconds\)\.$", result.stdout, re.MULTILINE))


@unittest.skipUnless(HAS_FOUNDATION, "needs the whole platform")
class Suites(Workspace):
    """Runs the suites of the folder `parts`, which are built once."""
    base: list[str] = []
    build: str

    @classmethod
    def setUpClass(cls) -> None:
        cls.build = cls.enterClassContext(tempfile.TemporaryDirectory(prefix="holdfast-test-"))

    def run_part(self, name: str, *options: str, status: int = 1) -> Result:
        return self.holdfast("test", "--build-dir", f"{self.build}/{name}", PARTS / name, "-Wall", "-Werror", *options,
                             status=status)

    def assert_fails_as_marked(self, result: Result, name: str, cls: str = "") -> None:
        """The failures are those that the comments in the file, or in one class of it, call for."""
        marked = {}
        current = ""
        for number, line in enumerate((PARTS / name).read_text().splitlines(), 1):
            current = line.split()[1] if line.startswith("@implementation") else current
            if "// fails: " in line and cls in ("", current):
                marked[number] = line.partition("// fails: ")[2]
        failures = FAILURE.findall(result.stdout)
        self.assertEqual(sorted(int(line) for _, line, _ in failures), list(marked), result.stdout)
        for file, line, message in failures:
            self.assertEqual(Path(file), PARTS / name)
            self.assertIn(marked[int(line)], message)

    def test_framework(self) -> None:
        result = self.run_part("framework.m")
        self.assert_fails_as_marked(result, "framework.m")
        self.assertEqual(re.findall("steps: (.*)", result.stdout),
                         ["+setUp", "async error setUp test", "second first tearDown error async", "+tearDown"])
        self.assertRegex(result.stdout, r"framework.m:\d+: -\[Assertions testSkip\] : Test skipped: .* - not today\n")
        self.assertRegex(result.stdout, r"Expected failure in -\[Assertions testExpectedFailures\]: failed - inside")
        self.assertEqual(re.findall(r"measured \[(.*?)\] average: ", result.stdout),
                         ["Time, seconds", "CPU Time, s", "Clock Monotonic Time, s", "Memory Physical, kB"])
        found = verdicts(result)
        self.assertEqual([name for name in found if found[name] == "skipped"],
                         ["Assertions testSkip", "Steps testSteps"])
        self.assertEqual(found["Assertions testExpectedFailures"], "passed")
        self.assertRegex(result.stdout.splitlines()[-1], rf"^\t Executed {len(found) + 1} tests, with "
                         rf"{len(FAILURE.findall(result.stdout))} failures \(3 unexpected\) in .* 2 tests skipped$")

        # Neither several processes nor a checking tool changes the outcome.
        for options in (["-j3"], ["-j", "2", "--leaks"], ["--check"]):
            other = self.run_part("framework.m", *options)
            self.assertEqual(FAILURE.findall(other.stdout), FAILURE.findall(result.stdout))
            self.assertEqual(list(verdicts(other).items()), list(found.items()))

    def test_selection(self) -> None:
        listed = self.run_part("framework.m", "--list", "--filter=Hooks", "--filter", "G*/is*", "--skip", "*/testE*",
                               status=0)
        self.assertEqual(listed.stdout.split(), ["Generated/isEven:", "Generated/isEven:", "Hooks/testObservers"])
        result = self.run_part("framework.m", "--filter", "Assertions/testHold", status=0)
        self.assertEqual(verdicts(result), {"Assertions testHold": "passed"})
        self.assertIn("no test matches --filter 'Hook'", self.run_part("framework.m", "--filter=Hook", status=2).stderr)

    def test_tests_that_end_their_process(self) -> None:
        result = self.run_part("trouble.m", "--filter", "Ends", "--junit", "report.xml")
        self.assert_fails_as_marked(result, "trouble.m", "Ends")
        self.assertEqual(list(verdicts(result).values()), ["failed"] * 4 + ["passed"])
        self.assertIn("last words\n", result.stdout)
        for name in ("test1Crash", "test2Exit", "test3Hang"):
            self.assertRegex(result.stdout, rf"\n    -\[Ends {name}\] \(.*trouble.m:\d+\)\n")

        report = ElementTree.parse(self.folder / "report.xml").getroot()
        self.assertEqual((report.get("tests"), report.get("failures")), ("5", "4"))
        self.assertIn("-[Ends test1Crash] (", report.findtext(".//testcase[@name='test1Crash']/failure", ""))
        self.assertEqual([failure.get("message") for failure in report.findall(".//*[@name='test4Text']/failure")],
                         ['failed - <&"é\ufffd\ufffd\n' + "x" * 9000])
        self.assertEqual(report.findtext(".//*[@name='test4Text']/system-out"), "\ufffd\ufffd]]>\n")

    def test_crash_on_a_stack_of_libraries(self) -> None:
        result = self.run_part("trouble.m", "--filter", "EndsInLibrary")
        self.assertRegex(result.stdout, r"(?s)SIGABRT.*\n    abort .*\n    -\[NSException raise\] ")
        self.assertRegex(result.stdout, r"/trouble.m:\d+: error: -\[EndsInLibrary ")

    def test_class_that_cannot_be_set_up(self) -> None:
        result = self.run_part("trouble.m", "--filter", "EndsInSetUp", "--filter", "Leaks/testBlock")
        self.assertIn("error: +[EndsInSetUp setUp] : Test crashed with signal SIGABRT", result.stdout)
        self.assertEqual(verdicts(result), {"EndsInSetUp testNeverRuns": "failed", "Leaks testBlock": "passed"})

    def test_suite_that_breaks_off(self) -> None:
        result = self.run_part("trouble.m", "--filter", "BreaksOff")
        self.assertIn('caught "Broken", "between tests"', result.stdout)
        self.assertEqual(list(verdicts(result).values()), ["passed", "passed"])

    def test_leaks(self) -> None:
        result = self.run_part("trouble.m", "--filter", "Leaks", "--leaks")
        self.assertEqual([name for name, verdict in verdicts(result).items() if verdict == "failed"],
                         ["Leaks testBlock", "Leaks testFixture", "Leaks testMockThatHoldsCycle",
                          "Leaks testProxyThatIsNoMock"])
        self.assertEqual([message for _, _, message in FAILURE.findall(result.stdout)],
                         ["Retain cycle: Node._action -> block -> Node",
                          "Retain cycle: Node._next -> NSMutableArray -> Node",
                          "Retain cycle: Node._next -> NSArray -> Node",
                          "Retain cycle: Node._next -> Relay._target -> Node"])

    def test_check(self) -> None:
        result = self.run_part("trouble.m", "--filter", "Dangles", "--check")
        self.assert_fails_as_marked(result, "trouble.m", "Dangles")
        self.assertIn("  last released in\n", result.stdout)
        self.assertEqual(verdicts(result)["Dangles testPasses"], "passed")

    def test_terminal(self) -> None:
        ours, theirs = pty.openpty()
        line = [str(HOLDFAST), "test", "--build-dir", f"{self.build}/trouble.m", str(PARTS / "trouble.m"), "-Wall",
                "-Werror", "--filter", "Ends/test5Passes"]
        subprocess.run(line, cwd=self.folder, stdout=theirs, stderr=theirs, check=True,
                       env=os.environ | {"TERM": "xterm", "NO_COLOR": ""})
        shown = os.read(ours, 1 << 16).decode()
        os.close(ours)
        os.close(theirs)
        self.assertIn("[1/1] -[Ends test5Passes]", shown)
        self.assertIn("\x1b[32mTest Case '-[Ends test5Passes]' passed", shown)
