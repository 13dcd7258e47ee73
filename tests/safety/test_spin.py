"""spin tries every interleaving of a model of the weak and last-release protocol, and finds each planted fault."""
import re
from pathlib import Path

from workspace import Workspace

MODEL = Path(__file__).resolve().parent / "parts/weak.pml"
# With how many owners each fault shows, and the assertion that it breaks.
FAULTS = {
    "RETAINS_AT_ZERO": (1, "references[result]>0"),
    "KEEPS_GENERATION": (1, ""),
    "READS_ONCE": (1, "may_read_nil"),
    "FORGETS_STRAY_RELEASE": (2, "deallocs"),
    "IGNORES_CLAIMS": (1, "freed[claimed]"),
}


class Spin(Workspace):
    def verify(self, owners: int, fault: str) -> str:
        self.require("spin", "gcc")
        self.execute("spin", f"-DOWNERS={owners}", f"-DFAULT={fault}", "-a", MODEL)
        self.execute("gcc", "-w", "-DSAFETY", "pan.c", "-o", "pan")
        return self.execute("./pan", "-n", "-w22").stdout

    def test_the_protocol_holds(self) -> None:
        for owners in (1, 2):
            with self.subTest(owners=owners):
                report = self.verify(owners, "0")
                self.assertIn("errors: 0\n", report)
                self.assertNotRegex(report, "too small|not completed")

    def test_planted_faults_are_found(self) -> None:
        for fault, (owners, assertion) in FAULTS.items():
            with self.subTest(fault):
                self.assertRegex(self.verify(owners, fault), f"assertion violated .*{re.escape(assertion)}")
