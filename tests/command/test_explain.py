"""holdfast explain"""
import json
import os
import pty
import re
import subprocess
from collections import Counter
from pathlib import Path
from typing import Any

from workspace import COMPILERS, HOLDFAST, ROOT, Workspace

CONSTRUCTS = ROOT / "tests/command/parts/constructs.m"
SMALL = "void use(id); void f(id a) { use(a);\n    __weak id w = a; // café\n}\n"
STORE = "retains the new value, releases the old"
NODE = {
    "Node.h": "#import <objc/NSObject.h>\n@interface Node : NSObject\n@property (nonatomic) long value;\n"
              "- (void)grow:(long)a by:(long)b;\n@end\n",
    "Node.m": '#import "Node.h"\n@implementation Node\n- (void)grow:(long)a by:(long)b {\n'
              "while (a--) self.value += b;\n}\n@end\n",
    "main.m": '#import "Node.h"\nint main(int count, char **words) {\nNode *node = [Node new];\n'
              "while (count--) [node grow:count by:2];\n}\n",
}

Json = dict[str, Any]


def calls_at(report: Json, text: str) -> list[Json]:
    [line] = [line for line in report["lines"] if text in line["text"]]
    return list(line["calls"])


def all_calls(report: Json) -> list[Json]:
    return [call for line in report["lines"] for call in line["calls"]] + list(report["elsewhere"])


def summarise(calls: list[Json], *keys: str) -> list[tuple[Any, ...]]:
    return [(call["call"], *(call[key] for key in keys)) for call in calls]


def remarks_at(report: Json, text: str) -> list[tuple[str, str, str]]:
    return [(call["meaning"], remark["action"], remark["detail"])
            for call in calls_at(report, text) for remark in call.get("remarks", [])]


def runtime_calls_in(assembly: str) -> list[str]:
    """Reads AArch64 code, where a call is either direct or through a register that was loaded from the GOT."""
    registers: dict[str, str] = {}
    targets = []
    pattern = r"\s(?:ldr|mov)\s+(\w+), (?:.*:got_lo12:(\w+))?|\sbl?r?\s+(\w+)"
    for register, loaded, target in re.findall(pattern, assembly):
        registers[register] = loaded
        targets.append(registers.get(target, target) if target else "")
    return [name for name in targets if name.startswith(("objc_", "_Block_"))]


class Explain(Workspace):
    def explain(self, *arguments: str | Path, **environment: str) -> Json:
        result = self.holdfast("explain", "--json", *arguments, status=0, stdin="", **environment)
        self.assertEqual(result.stderr, "")
        return dict(json.loads(result.stdout))

    def check_constructs(self, report: Json) -> None:
        def expect(text: str, *calls: tuple[Any, ...], keys: tuple[str, ...] = ("meaning",)) -> None:
            self.assertEqual(summarise(calls_at(report, text), *keys), list(calls), text)

        expect("_bowl = food", ("objc_storeStrong", f"assigns _bowl: {STORE}"))
        expect("(void)feed:", ("objc_storeStrong", "retains food"))
        expect("Cat *cat = [Cat make]",
               ("objc_retainAutoreleasedReturnValue", "takes over the result of [Cat make], or else retains it"))
        expect("__weak id observer", ("objc_initWeak", "makes observer a weak reference to cat"))
        expect("__unsafe_unretained id bare")
        expect("objc_sync_enter(lock)")
        expect("end of redundant", ("objc_storeStrong", "releases alias as its scope ends"),
               ("objc_storeStrong", "releases original as its scope ends"))
        expect("end of pool", ("objc_destroyWeak", "observer", False), ("objc_storeStrong", "cat", False),
               ("objc_autoreleasePoolPop", None, False), ("objc_destroyWeak", "observer", True),
               keys=("subject", "exception_only"))
        expect("id toy", ("objc_storeStrong", "_toy", "in -[Cat setToy:]"), keys=("subject", "context"))
        expect("@implementation Cat", *[(call, ivar, "-[Cat .cxx_destruct]") for call, ivar in [
            ("objc_storeStrong", "_done"), ("objc_destroyWeak", "_owner"), ("objc_storeStrong", "_toy"),
            ("objc_storeStrong", "_bowl")]], keys=("subject", "function"))
        expect("latest = cat", ("objc_storeStrong", f"assigns latest: {STORE}"))
        expect("shared = caught", ("objc_storeStrong", True), keys=("exception_only",))
        expect("shared = collection", ("objc_storeStrong", False), keys=("exception_only",))
        expect("case 2:", ("objc_storeStrong", "releases shared and sets it to nil", False),
               keys=("meaning", "exception_only"))
        expect("Pair pair =", ("objc_retain", "a field of pair"), ("objc_copyWeak", "a field of pair"),
               keys=("subject",))
        self.assertEqual([call["meaning"] for call in calls_at(report, "end of dealloc")], ["sends [super dealloc]"])
        copied = [call for call in calls_at(report, "cat.done =") if "copied" in (call["context"] or "")]
        self.assertEqual(summarise(copied, "subject"), [
            ("objc_storeStrong", "cat"), ("_Block_object_assign", "latest"), ("objc_copyWeak", "weakCat")])
        self.assertEqual({call["context"] for call in calls_at(report, "__block id latest")},
                         {"when latest moves to the heap", "when latest is freed from the heap"})
        self.assertEqual(report["elsewhere"], [])

    def test_each_construct_under_each_compiler_and_abi(self) -> None:
        for compiler in COMPILERS:
            for abi, discard in ("gnustep", "objc_release"), ("apple", "objc_unsafeClaimAutoreleasedReturnValue"):
                with self.subTest(compiler=compiler, abi=abi):
                    report = self.explain(f"--abi={abi}", CONSTRUCTS, OBJC=compiler)
                    self.assertEqual(report["abi"], abi)
                    self.check_constructs(report)
                    self.assertEqual(calls_at(report, "        [Cat make];")[-1]["call"], discard)

    def test_the_calls_are_those_of_the_assembly(self) -> None:
        # Without these options, the back end copies and shares the instructions of calls.
        self.require("aarch64-linux-gnu-gcc")
        plain = ["-mllvm", "-enable-tail-merge=0", "-mllvm", "-disable-tail-duplicate", "-mllvm",
                 "-disable-early-taildup", "-mllvm", "-tail-dup-placement=0"]
        for compiler in COMPILERS:
            for flags in ["-O0"], ["-O2"], ["-O2", "--abi=apple"], ["-O0", "-xobjective-c++"]:
                with self.subTest(compiler=compiler, flags=flags):
                    flags += ["--target=aarch64-linux-gnu", "-fplt", "-fobjc-arc-exceptions", "--no-plugin"]
                    source = self.write("one.m", re.sub(r"(?ms)^void structures.*?^}|objc_sync_enter\(lock\);", "",
                                                        CONSTRUCTS.read_text()))
                    assembly = self.holdfast("cc", *flags, *plain, "-g", "-S", "-o-", source, OBJC=compiler).stdout
                    shown = [call["call"] for call in all_calls(self.explain("--sends", *flags, source, OBJC=compiler))
                             if call["fate"] in ("kept", "added")]
                    self.assertEqual(dict(Counter(shown)), dict(Counter(runtime_calls_in(assembly))))

    def test_what_the_optimiser_removes(self) -> None:
        for compiler in COMPILERS:
            with self.subTest(compiler=compiler):
                report = self.explain("-O2", CONSTRUCTS, OBJC=compiler)
                self.assertEqual(report["optimisation"], "-O2")
                self.assertEqual(summarise(calls_at(report, "id alias"), "fate"), [("objc_retain", "removed")])
                self.assertEqual(summarise(calls_at(report, "end of redundant"), "subject", "fate"),
                                 [("objc_release", "alias", "removed"), ("objc_release", "original", "kept")])
                self.assertIn(("objc_release", "inlined from share", "added"),
                              summarise(calls_at(report, "share(cat)"), "context", "fate"))

    def test_remarks_within_and_across_files(self) -> None:
        for name, text in NODE.items():
            self.write(name, text)
        send = "sends [node grow:by:]"
        for compiler, abi in zip(COMPILERS, ["--abi=gnustep", "--abi=apple", "--abi=gnustep"]):
            with self.subTest(compiler=compiler):
                [(meaning, action, reason)] = remarks_at(self.explain("-O2", abi, "main.m", OBJC=compiler), "node grow")
                self.assertEqual((meaning, action), (send, "left"))
                self.assertIn("no class in this file", reason)

                main, node = json.loads(self.holdfast("explain", "--json", "-O2", "-flto", abi, "main.m", "Node.m",
                                                      OBJC=compiler).stdout)
                self.assertEqual((main["file"], node["file"]), ("main.m", "Node.m"))
                self.assertEqual(remarks_at(main, "node grow")[0], (send, "inlined", "-[Node grow:by:]"))
                self.assertIn(("objc_msgSend", "inlined from -[Node grow:by:]", "added"),
                              summarise(calls_at(main, "node grow"), "context", "fate"))
                self.assertEqual(remarks_at(node, "self.value"),
                                 [("sends [self value]", "inlined", "-[Node value]"),
                                  ("sends [self setValue:]", "inlined", "-[Node setValue:]")])
        self.assertRegex(self.holdfast("explain", "-O2", "main.m", "Node.m").stdout,
                         r"(?s)^==> main.m <==\n.*\{left: no class.*\n\n==> Node.m <==\n"
                         r".*sends \[self value\] \{inlined: -\[Node value\]\}\n.*Holdfast's optimiser: 2 inlined")
        for flag in "-O1", "--no-plugin", "-fno-builtin-objc_msgSend":
            self.assertEqual(calls_at(self.explain("-O2", flag, "Node.m"), "self.value"), [], flag)

    def test_the_text(self) -> None:
        self.write("small.m", SMALL)
        self.assertEqual(self.holdfast("explain", "small.m").stdout, """\
1 | void use(id); void f(id a) { use(a);
  :   > objc_storeStrong  retains a
2 |     __weak id w = a; // café
  :       > objc_initWeak  makes w a weak reference to a
3 | }
  :   > objc_destroyWeak  ends the weak reference w
  :   > objc_storeStrong  releases a as its scope ends

4 runtime calls.
""")
        self.assertRegex(self.holdfast("explain", "-O2", CONSTRUCTS).stdout,
                         r"(?s)- objc_retain  retains original \[removed\].*\[exception only\].*; -O2 removed \d+")

    def test_colour_is_for_terminals(self) -> None:
        self.write("small.m", SMALL)
        for setting, expected in ("", True), ("1", False):
            reader, terminal = pty.openpty()
            subprocess.run([HOLDFAST, "explain", "small.m"], cwd=self.folder, stdout=terminal, check=True,
                           env=os.environ | {"TERM": "xterm", "NO_COLOR": setting})
            self.assertEqual(b"\033[" in os.read(reader, 4096), expected)
            os.close(reader)
            os.close(terminal)

    def test_sends(self) -> None:
        for flag in "--abi=gnustep", "--abi=apple", "-fobjc-legacy-dispatch", "--target=aarch64-linux-gnu":
            self.write("send.m", "@interface Cat\n- (void)eat:(int)fish;\n@end\nvoid f(Cat *cat) {\n[cat eat:1];\n}")
            [call] = calls_at(self.explain("--sends", flag, "send.m"), "[cat eat")
            self.assertRegex(call["meaning"], r"^sends \[(cat|\.\.\.) eat:\]$")
        self.assertEqual(calls_at(self.explain("send.m"), "[cat eat"), [])

    def test_files_as_users_save_them(self) -> None:
        text = "void f(id a) { }\n" + SMALL.replace("void f", "void g")
        expected = self.explain(self.write("clean.m", text))["lines"]
        for name, data in {
            "crlf.m": text.replace("\n", "\r\n"),
            "cr.m": text.replace("\n", "\r"),
            "bom.m": "\ufeff" + text,
            "unfinished.m": text.rstrip(),
            'mon dossier/été "x" \\ $1,@.m': text,
            "./sub/../clean.m": text,
        }.items():
            with self.subTest(name):
                self.write(name, data)
                report = self.explain(name)
                self.assertEqual((report["file"], report["lines"]), (name, expected))
        latin = self.explain(self.write("latin.m", text.encode("latin-1")))
        self.assertEqual(summarise(calls_at(latin, "caf\ufffd")), [("objc_initWeak",)])
        self.assertEqual(self.explain(self.write("empty.m", ""))["lines"], [])

    def test_headers_macros_and_unusual_names(self) -> None:
        self.write("keep.h", "extern id kept;\nstatic inline void keep(__unsafe_unretained id x) { kept = x; }\n")
        self.write("main.m", '#include "keep.h"\n#define SET(x) kept = x\nvoid f(void) {\n'
                             'id naïve = kept;\nkeep(naïve);\nSET(naïve);\nconst char *s = "call @objc_retain(";\n}\n')
        report = self.explain("main.m")
        self.assertEqual(summarise(calls_at(report, "SET(naïve)"), "subject"), [("objc_storeStrong", "kept")])
        self.assertEqual(calls_at(report, "const char"), [])
        self.assertEqual(summarise(report["lines"][-1]["calls"], "subject"), [("objc_storeStrong", "naïve")])
        self.assertEqual(summarise(report["elsewhere"], "function", "line"), [("objc_storeStrong", "keep", 2)])

    def test_a_shared_helper_is_shown_at_each_block(self) -> None:
        self.write("two.m", "void use(id);\nvoid f(id one, id two) {\nuse(^{ use(one); });\nuse(^{ use(two); });\n}\n")
        report = self.explain("two.m")
        for name in "one", "two":
            helpers = [call["subject"] for call in calls_at(report, f"use({name})") if call["context"]]
            self.assertEqual(helpers, [name, name])

    def test_helpers_that_call_each_other(self) -> None:
        self.write("loop.m", "id kept;\n__attribute__((nodebug)) void again(void) { kept = 0; again(); again(); }\n"
                             "void f(void) { again(); }\n")
        self.assertEqual(summarise(all_calls(self.explain("-w", "loop.m")), "context"),
                         [("objc_storeStrong", "in again")])

    def test_temporaries_and_a_parameter_named_block(self) -> None:
        self.write("main.m", "id get(void);\nvoid f(id block) {\nif (block && get()) return;\n}\n")
        self.assertEqual([call["subject"] for call in all_calls(self.explain("main.m"))],
                         ["block", "the result of get()", "the result of get()", "block"])

    def test_without_arc(self) -> None:
        self.write("manual.m", "void use(id); void f(id a) { id b = a; use(b); }")
        self.assertEqual(all_calls(self.explain("-fno-objc-arc", "manual.m")), [])

    def test_errors_and_warnings_pass_through_once(self) -> None:
        self.write("bad.m", "int main(void) { return missing; }\n")
        result = self.holdfast("explain", "bad.m", status=1)
        self.assertEqual((result.stdout, result.stderr), ("", self.holdfast("cc", "-c", "bad.m", status=1).stderr))
        self.write("warn.m", "#warning careful\n")
        self.assertEqual(self.holdfast("explain", "-O2", "warn.m").stderr, self.holdfast("cc", "-c", "warn.m").stderr)

    def test_refusals(self) -> None:
        self.write("small.m", SMALL)
        self.write("generated.m", "int a;\n#line 50\nint b;\n")
        os.truncate(self.write("huge.m", ""), 17 << 20)
        self.assert_refused("needs a source file", "explain")
        self.assert_refused("absent.m: No such file", "explain", "small.m", "absent.m")
        self.assertIn("cannot write", self.execute("sh", "-c", '"$0" explain small.m >/dev/full', HOLDFAST,
                                                   status=2).stderr)
        self.assert_refused("absent.m: No such file", "explain", "absent.m")
        self.assert_refused("not a source file", "explain", HOLDFAST)
        self.assert_refused("-o has no use", "explain", "small.m", "-o", "out")
        self.assert_refused("generated.m:2: #line", "explain", "generated.m")
        self.assert_refused("larger than the 16 MB", "explain", "huge.m")
