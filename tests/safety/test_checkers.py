"""The ordinary runtime under the checkers that users bring: silent for a correct program, and blind to no mistake."""
import re
from pathlib import Path

from workspace import BUILD, ROOT, Workspace

SAFETY = Path(__file__).resolve().parent
FOUND = 9
OPTIONS = {f"{tool}_OPTIONS": f"exitcode={FOUND}" for tool in ("ASAN", "LSAN", "TSAN")}
VALGRIND = ["valgrind", "--quiet", "--leak-check=full", "--fair-sched=yes", f"--error-exitcode={FOUND}"]
CORRECT: dict[str, list[str]] = {
    "parts/handovers.m": [], "reentry_mrc.m": [], "model_mrc.m": ["2"], "chains.m": ["40000"],
}


class Checkers(Workspace):
    def build(self, source: str, flags: list[str]) -> Path:
        program = self.folder / Path(source).stem
        manual = ["-fno-objc-arc"] if source.endswith("_mrc.m") else []
        self.holdfast("cc", "-gdwarf-4", "-D_GNU_SOURCE", f"-I{ROOT}/tests/support", *manual, *flags, SAFETY / source,
                      "-o", program)
        return program

    def check(self, flags: list[str], launcher: list[str], **mistakes: str) -> None:
        for source, arguments in CORRECT.items():
            with self.subTest(source):
                result = self.execute(*launcher, self.build(source, flags), *arguments, status=0, stdin="", **OPTIONS)
                self.assertEqual(result.stderr, "")
        program = self.build("parts/mistakes.m", flags)
        for name, report in mistakes.items():
            with self.subTest(name):
                result = self.execute(*launcher, program, name, status=FOUND, stdin="", **OPTIONS)
                self.assertRegex(result.stderr, re.compile(report, re.DOTALL))

    def test_address_sanitizer(self) -> None:
        self.check(["-fsanitize=address"], [], use_after_free="heap-use-after-free.*use_after_free",
                   overflow="heap-buffer-overflow", leak="detected memory leaks", leak_block="detected memory leaks")

    def test_leak_sanitizer(self) -> None:
        self.check(["-fsanitize=leak"], [], leak="detected memory leaks", leak_block="detected memory leaks")

    def test_thread_sanitizer(self) -> None:
        self.check(["-fsanitize=thread"], [], race="data race", use_after_free="heap-use-after-free")

    def test_valgrind(self) -> None:
        self.require("valgrind")
        self.check([], VALGRIND, use_after_free="Invalid write.*use_after_free", overflow="Invalid write",
                   leak="definitely lost.* leak ", leak_block="definitely lost.* leak_block ")


class Hardening(Workspace):
    def test_no_executable_stack_and_no_text_relocations(self) -> None:
        libraries = BUILD / "lib/holdfast"
        self.write("empty.m", "#import <Foundation/Foundation.h>\nint main(void) { return ![NSObject new]; }")
        self.holdfast("cc", "--static-runtime", "empty.m", "-o", "static")
        for image in (*libraries.glob("*.so"), self.folder / "static"):
            headers = self.execute("readelf", "--wide", "--segments", "--dynamic", image).stdout
            self.assertRegex(headers, r"GNU_STACK.* RW ")
            self.assertNotRegex(headers, "TEXTREL| RWE ")
