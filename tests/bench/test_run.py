"""The benchmarks build and print their table. No figure is judged here."""
import unittest

from workspace import BUILD, HAS_FOUNDATION, ROOT, Workspace

RUN = (ROOT / "bench/run", "--holdfast", BUILD, "--turns=1")


class Run(Workspace):
    def row(self, case: str, *options: str) -> dict[str, str]:
        heading, *rows = self.execute(*RUN, *options, case).stdout.splitlines()
        name, *cells = rows[0].split()
        self.assertEqual(name, case)
        return dict(zip(heading.split()[-len(cells):], cells))

    def test_both_of_our_columns(self) -> None:
        row = self.row("weak_fan_in")
        self.assertGreater(float(row["holdfast"]), 0)
        self.assertGreater(float(row["static"]), 0)

    def test_the_other_suites(self) -> None:
        for suite, case in ("wide", "class_monitor"), ("memory", "after_burst"):
            with self.subTest(suite):
                self.assertRegex(self.row(case, f"--suite={suite}", "--no-static")["holdfast"], r"^-?\d+\.\d$")

    @unittest.skipUnless(HAS_FOUNDATION, "needs `make foundation`")
    def test_the_foundation_programs_get_their_results_right(self) -> None:
        table = self.execute(*RUN, "--suite=foundation").stdout
        self.assertRegex(table, r"rebuilt.*\n(\w+ +\d+\.\d +-\n){5}$")

    def test_a_peer_that_is_not_there_is_refused(self) -> None:
        self.assertIn("there is no lib/libobjc.so in", self.execute(*RUN, "--libobjc2=.", status=2).stderr)
