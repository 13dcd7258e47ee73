"""Drives gdb and lldb. Each session asks many questions, and both debuggers must give the same answers."""
import re
from pathlib import Path

from inspection import PARTS, Inspection, build, line
from workspace import BUILD, HAS_FOUNDATION

LLDB = "lldb-19"
SEPARATOR = "=-=-="

CAT = "<Cat: ADDRESS, count 2>"
IVARS = ["_kind = ...'k'", "_hidden = {77, 77}", "_last = ...'z'", '__strong _name = @"Tom"',
         f"__weak _friend = weak {CAT}", "_lives = 9", "_paws = 4", "_mood = -5", "_range = ...3, length...4..."]

# In a method of the cat. These need no process.
IN_METHOD = {
    "p _lives": "9",
    "p _lives + self->_paws + self->_mood": "8",
    "p _name": '@"Tom"',
    "p _friend": f"weak {CAT}",
    "p self->_kind": "...'k'",
    "p _range.length": "4",
    "p *self": "{" + ", ".join(IVARS) + "}",
    "p _cmd": "@selector(livesPlus:times:)",
}
IN_MAIN = {
    "p cat": CAT,
    "p cat->_lives": "9",
    "p watcher": f"weak {CAT}",
    "p gone": "weak nil",
    "p other": "nil",
    "p literal": '@"a longer literal, café"',
    "p block": "<block: ADDRESS, count 1>",
    "holdfast object watcher": "\n  ".join([f"weak {CAT}", *IVARS]),
    "holdfast object 64": "ADDRESS (not an object)",
    "holdfast pool": """2 pending releases
  #1 <NSMutableString: ADDRESS, count 1> @"a longer literal, café"
  #0 <NSObject: ADDRESS, count 1>""",
}
WITH_PROCESS = {
    "po cat": "Tom has 9 lives",
    "po watcher": "Tom has 9 lives",
    "po gone": "nil",
    "po cat->_name": "Tom",
    "po cat->_lives": "9",
    "po block": "<...Block: ADDRESS>",
    "po Cat": "Cat",
    "po cat.buddy.description.length": "15",
    "po [[cat buddy] livesPlus:[cat livesPlus:1 times:-1] times:1 + 1]": "-2",
    'po [@"a b]" isEqual:literal]': "0",
    "po [cat bark]": "...Cat has no method bark",
    "po grumpy": "...<Grumpy: ADDRESS, count ...> (...crashed or raised an exception, and was abandoned)",
    "po (id)64": "ADDRESS (not an object)",
    # None of that has left a trace.
    "p same": CAT,
    "holdfast  pool": "2 pending releases...",
}
WITH_CORE = {"po cat": CAT, "po cat->_name": '@"Tom"', "po [cat buddy]": "...no message can be sent in a core file..."}

OBJECT = "<...: ADDRESS, count ...>"
COLLECTIONS = {
    "p tagged": '...@"3 cats"',
    "p numbers": f"{OBJECT} @[@-7, @2.5, @0.1, @0.25, @YES, @9223372036854775807, @18446744073709551615]",
    "p nested": OBJECT + r' @{@"key": @[@"3 cats", @"a \"long\" naïve ☃\n"]}',
    "p set": f"{OBJECT} {{(<NSNull: ...>)}}",
    "p table": OBJECT + " @{@1: {(@2, @1)}}",
    "p many": f"{OBJECT} @[@0, @1, @2, @3, @4, @5, @6, @7, @8, @9, ... 2 more]",
    "p circular": f"{OBJECT} @[@[@[@[@[@[@[@[@[... 1 more]]]]]]]]]",
    "po tagged": "3 cats",
    "po [numbers objectAtIndex:1]": "2.5",
    "po nested": "{...key = ...3 cats...}",
}

# The marked lines of stepped.m, in the order in which `step` comes to them.
STEPS = """first init miss speak inherited hit speak inherited nil weak measure structure inherited_structure weigh
floating population class_method resolve resolved forward forwarded library call function release last""".split()


def pattern_for(answer: str) -> str:
    return re.escape(answer).replace(re.escape("..."), ".*").replace("ADDRESS", "0x[0-9a-f]+")


class Gdb(Inspection):
    debugger = "gdb"
    # What comes before the value that `p` prints.
    label = r"\$\d+ = "
    own_questions = {"p $count(self)": "2", "output _lives": "9", "p/x _lives": "0x9", "p _lives = 3": "3",
                     "p *self": "...'z', ..._lives = 3, ...", "p _lives = 9": "9"}

    def setUp(self) -> None:
        super().setUp()
        self.require(self.debugger)

    def command_line(self, program: Path, commands: list[str]) -> list[str | Path]:
        script = BUILD / "lib/holdfast/holdfast-gdb.py"
        options = (f"--eval-command={each}" for command in commands for each in (command, rf"echo {SEPARATOR}\n"))
        return ["gdb", "-nx", "-batch", "-iex", "set debuginfod enabled off", "-x", script, *options, program]

    def stop_when(self, place: str, condition: str) -> str:
        return f"break {place} if {condition}"

    def open_core(self) -> str:
        return "core-file core"

    def for_core(self, questions: dict[str, str]) -> dict[str, str]:
        return questions

    def answers(self, program: Path, commands: list[str]) -> list[str]:
        command_line = self.command_line(program, commands)
        output = self.execute("sh", "-c", '"$@" 2>&1', "sh", *command_line, LC_ALL="C.UTF-8").stdout
        self.assertNotIn("Traceback", output)
        return [text.strip() for text in output.split(SEPARATOR)]

    def converse(self, program: Path, *parts: list[str] | dict[str, str]) -> None:
        """A part is commands, or questions with their answers."""
        questions = [(each, part[each] if isinstance(part, dict) else None) for part in parts for each in part]
        answers = self.answers(program, [question for question, _ in questions])
        self.assertEqual(len(answers), len(questions) + 1, answers)
        for (question, expected), answer in zip(questions, answers):
            if expected is not None:
                with self.subTest(question):
                    if not re.fullmatch(f"(?:{self.label})?{pattern_for(expected)}", answer, re.DOTALL):
                        self.fail(f"{answer!r} is not {expected!r}")

    def test_objects_in_a_process_and_in_a_core(self) -> None:
        place = f"debugged.m:{line('debugged.m', 'method')}"
        self.converse(build("debugged.m", str(PARTS / "animal.m")), [self.stop_when(place, "_lives == 9"), "run"],
                      IN_METHOD, self.own_questions, {"po _name": "Tom"}, ["up"], IN_MAIN, WITH_PROCESS)
        program = build("debugged.m", str(PARTS / "animal.m"), "--abi=apple")
        self.execute("gdb", "-nx", "-batch", "-ex", f"break {place}", "-ex", "ignore 1 8", "-ex", "run",
                     "-ex", "gcore core", program)
        self.converse(program, [self.open_core()], self.for_core(IN_METHOD), ["up"], self.for_core(IN_MAIN), WITH_CORE)

    def test_collections(self) -> None:
        if not HAS_FOUNDATION:
            self.skipTest("needs GNUstep Base")
        place = f"debugged_foundation.m:{line('debugged_foundation.m', 'end')}"
        self.converse(build("debugged_foundation.m", "--gnustep"), [f"b {place}", "run"], COLLECTIONS)

    def line_of_stop(self, answer: str) -> int | None:
        match = re.search(r"(?m)^(\d+)\t", answer)
        return int(match[1]) if match and "runtime" not in answer else None

    def test_step_enters_methods_and_nothing_else(self) -> None:
        marked = {line("stepped.m", name): name for name in STEPS}
        for flags in (), ("--abi=apple", "--static-runtime"):
            answers = self.answers(build("stepped.m", *flags),
                                   [f"b stepped.m:{line('stepped.m', 'first')}", "run", *["step"] * 52])
            names: list[str] = []
            for answer in answers[1:]:
                number = self.line_of_stop(answer)
                self.assertIsNotNone(number, answer)
                # lldb also stops on a line that a call returns to.
                if number in marked and (marked[number] not in names or marked[number] == STEPS[len(names)]):
                    names.append(marked[number])
                if names[-1] == "last":
                    break
            self.assertEqual(names, STEPS)

    def test_a_breakpoint_ends_a_step(self) -> None:
        places = [f"b stepped.m:{line('stepped.m', name)}" for name in ("release", "dealloc", "last")]
        stops = self.answers(build("stepped.m"), [*places[:2], "run", "step", places[2], "continue"])
        self.assertEqual([self.line_of_stop(stops[index]) for index in (3, 5)],
                         [line("stepped.m", name) for name in ("dealloc", "last")])
        self.assertRegex(stops[3], "[Bb]reakpoint 2")


class Lldb(Gdb):
    debugger = LLDB
    label = r"\(.*?\) (?:\S+ = )?"
    own_questions = {"v _lives": "9", "v self->_mood": "-5", "v more": "0",
                     "script lldb.frame.FindVariable('self').GetChildMemberWithName('_lives').signed": "9",
                     "script lldb.frame.FindVariable('self').GetChildMemberWithName('_mood').signed": "-5"}

    def command_line(self, program: Path, commands: list[str]) -> list[str | Path]:
        self.write("commands", "".join(f"{each}\nscript print('{SEPARATOR}', flush=True)\n" for each in commands))
        return [LLDB, "--no-lldbinit", "--batch", "--source-quietly",
                "-O", "settings set interpreter.echo-commands false",
                "-o", f"command script import {BUILD / 'lib/holdfast/holdfast_lldb.py'}",
                "-o", "command source --stop-on-error false --stop-on-continue false commands", program]

    def stop_when(self, place: str, condition: str) -> str:
        file, number = place.split(":")
        return f"breakpoint set --file {file} --line {number} --condition '{condition}'"

    def open_core(self) -> str:
        return "script lldb.target.LoadCore('core')"

    def for_core(self, questions: dict[str, str]) -> dict[str, str]:
        """There lldb evaluates no Objective-C, so only variables can be shown."""
        return {re.sub("^p ", "v ", question): answer for question, answer in questions.items() if "+" not in question}

    def line_of_stop(self, answer: str) -> int | None:
        match = re.search(r"frame #0: .* at stepped\.m:(\d+)", answer)
        return int(match[1]) if match and "Return value" not in answer else None
