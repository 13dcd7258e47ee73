"""What the three tools have in common."""
import json
import os
import pty
import shutil
import subprocess

from inspection import PARTS, Inspection, build
from workspace import BUILD, HOLDFAST

CYCLE = """#import <Foundation/Foundation.h>
@interface Knot : NSObject
@property id end;
@end
@implementation Knot
@end
int main(int argc, char **argv) {
    Knot *knot = [Knot new];
    knot.end = knot;
    puts(argv[argc - 1]);
}
"""


class Options(Inspection):
    def test_a_source_file_as_users_save_it(self) -> None:
        self.write("mon nœud.m", "\ufeff" + CYCLE.replace("\n", "\r\n"))
        result = self.holdfast("leaks", "mon nœud.m", "--", "--json", status=1)
        self.assertEqual(result.stdout, "--json\n")
        self.assertIn("Knot  allocated in main (mon nœud.m:8)", result.stderr)
        self.assertNotIn("\x1b", result.stderr)

    def test_columns_line_up_under_accents(self) -> None:
        self.write("knot.m", CYCLE.replace("Knot", "Nœud").replace("= knot;", "= ^{ return knot; };"))
        report = self.holdfast("leaks", "knot.m", status=1).stderr
        self.assertRegex(report, r"\n  Nœud   allocated .*\n  block  written")
        events = self.holdfast("trace", "-w", "knot.m").stderr.splitlines()
        self.assertEqual({text.index("main (") for text in events if "alloc" in text}, {events[0].index("where")})

    def test_json_has_standard_output_to_itself(self) -> None:
        result = self.holdfast("leaks", "--json", self.write("knot.m", CYCLE), "--", "words", status=1)
        self.assertEqual((json.loads(result.stdout)["objects"], result.stderr), (1, "words\n"))
        result = self.holdfast("leaks", "--json", "--output=report", "knot.m", "--", "words", status=1)
        self.assertEqual((json.loads((self.folder / "report").read_text())["objects"], result.stdout), (1, "words\n"))

    def test_colour_on_a_terminal(self) -> None:
        terminal, other_end = pty.openpty()
        subprocess.run([HOLDFAST, "check", build("manual_mrc.m"), "--", "over_release"], stderr=other_end,
                       env=os.environ | {"TERM": "xterm", "NO_COLOR": ""})
        self.assertIn(b"\x1b[1mholdfast check", os.read(terminal, 1000))
        os.close(terminal)
        os.close(other_end)

    def test_a_script_may_start_the_program(self) -> None:
        script = self.write("wrapper", f"#!/bin/sh\n'{build('manual_mrc.m')}' cycle\ntrue\n")
        script.chmod(0o755)
        self.assertIn("Cat._friend -> Cat", self.holdfast("leaks", script, status=1).stderr)

    def test_an_installation_with_a_space_in_its_path(self) -> None:
        shutil.copytree(BUILD / "lib", self.folder / "my tools/lib", ignore=shutil.ignore_patterns("gnustep", "*.a"))
        result = self.holdfast("leaks", build("manual_mrc.m"), "--", "cycle", status=1,
                               HOLDFAST_PREFIX=str(self.folder / "my tools"))
        self.assertIn("Cat._friend -> Cat", result.stderr)

    def test_refusals(self) -> None:
        program = PARTS / "check.m"
        self.assert_refused("did not load Holdfast's runtime", "check", "/bin/true")
        self.assert_refused("--keep takes a number", "check", "--keep=lots", program)
        self.assert_refused("--graph needs a file name", "leaks", "--graph=cycles.txt", program)
        self.assert_refused("cannot be used with --json", "trace", "--json", "--chrome=trace.json", program)
        self.assert_refused("would overwrite .*knot.m", "trace", "--chrome", self.write("knot.m", CYCLE), program)
        self.assertEqual((self.folder / "knot.m").read_text(), CYCLE)
        self.assert_refused("No such file", "trace", "--output=missing/file", build("manual_mrc.m"))
