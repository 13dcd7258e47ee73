"""spin tries every interleaving of the models of two protocols, and finds each planted fault."""
import re
from pathlib import Path

from workspace import Workspace

PARTS = Path(__file__).resolve().parent / "parts"
# With how many owners each fault shows, and the assertion that it breaks.
WEAK_FAULTS = {
    "RETAINS_AT_ZERO": (1, "references[result]>0"),
    "KEEPS_GENERATION": (1, ""),
    "READS_ONCE": (1, "may_read_nil"),
    "FORGETS_STRAY_RELEASE": (2, "deallocs"),
    "IGNORES_HAZARDS": (1, "freed[protected]"),
}
BIAS_FAULTS = ["SKIPS_BARRIER", "BARRIER_SPARES_SEQUENCE", "CHECKS_BEFORE_SEQUENCE", "TRUSTS_EARLIER_LOAD",
               "REVOKES_EARLY", "TRUSTS_WITHDRAWAL"]


class Spin(Workspace):
    def verify(self, model: str, *definitions: str) -> str:
        self.require("spin", "gcc")
        self.execute("spin", *definitions, "-a", PARTS / model)
        self.execute("gcc", "-w", "-DSAFETY", "pan.c", "-o", "pan")
        return self.execute("./pan", "-n", "-w22").stdout

    def test_the_protocols_hold(self) -> None:
        for arguments in ("weak.pml", "-DOWNERS=1"), ("weak.pml", "-DOWNERS=2"), ("bias.pml",):
            with self.subTest(arguments):
                report = self.verify(*arguments, "-DFAULT=0")
                self.assertIn("errors: 0\n", report)
                self.assertNotRegex(report, "too small|not completed")

    def test_faults_planted_in_weak_references_are_found(self) -> None:
        for fault, (owners, assertion) in WEAK_FAULTS.items():
            with self.subTest(fault):
                report = self.verify("weak.pml", f"-DOWNERS={owners}", f"-DFAULT={fault}")
                self.assertRegex(report, f"assertion violated .*{re.escape(assertion)}")

    def test_faults_planted_in_the_bias_are_found(self) -> None:
        for fault in BIAS_FAULTS:
            with self.subTest(fault):
                self.assertIn("assertion violated ((header%16)==5)", self.verify("bias.pml", f"-DFAULT={fault}"))
