import re

from inspection import Inspection, build
from workspace import BUILD

SCRIPT = BUILD / "lib/holdfast/holdfast-gdb.py"

EXPECTED = {
    "output cat": "<Cat: ADDRESS, count 2>",
    "output watcher": "weak <Cat: ADDRESS, count 2>",
    "output gone": "weak nil",
    "output other": "nil",
    "output literal": '@"a longer literal, café"',
    "output block": "<block: ADDRESS, count 1>",
    "output *cat": '{__strong _name = @"Tom", __weak _friend = weak <Cat: ADDRESS, count 2>, _lives = 9}',
    "output $count(watcher)": "2",
    "holdfast object watcher": """weak <Cat: ADDRESS, count 2>
  __strong _name = @"Tom"
  __weak _friend = weak <Cat: ADDRESS, count 2>
  _lives = 9""",
    "holdfast object 64": "ADDRESS (not an object)",
    "holdfast pool": """2 pending releases
  #1 <NSMutableString: ADDRESS, count 1> @"a longer literal, café"
  #0 <NSObject: ADDRESS, count 1>""",
}


class Script(Inspection):
    def answers(self, *start: str) -> dict[str, str]:
        commands = [*start, "up", *(each for question in EXPECTED for each in (r"echo ===\n", question))]
        output = self.execute("gdb", "-nx", "-batch", "-iex", "set debuginfod enabled off", "-x", SCRIPT,
                              *(f"--eval-command={command}" for command in commands), build("debugged.m", *self.flags),
                              LC_ALL="C.UTF-8").stdout
        return dict(zip(EXPECTED, (re.sub("0x[0-9a-f]+", "ADDRESS", text).strip() for text in output.split("===")[1:])))

    def test_live_process_and_core_dump(self) -> None:
        self.require("gdb")
        self.assertEqual(self.answers("break stop", "run", "gcore core"), EXPECTED)
        self.assertEqual(self.answers("core-file core"), EXPECTED)


class ScriptOnAppleAbi(Script):
    flags = ("--abi=apple",)
