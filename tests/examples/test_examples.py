"""Runs each program in examples/ as a user would, under both ABIs and on the small base."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"

OUTPUT = {
    "autoreleasing": ["in the pool: count 1", "the variable is gone, and the pool is about to end", "the cat dies",
                      "done"],
    "blocks": ["second call: 2", "ring", "the alarm dies", "the alarm is gone"],
    "cycle": ["the variable is nil, and nothing has died"],
    "demo": ["Tom holds Jerry strongly, and Jerry refers back weakly.", "  Tom is born", "  Jerry is born",
             "A block captures Tom, so he outlives his variable.", "  Jerry is admired by Tom",
             "Dropping the block releases Tom, who releases Jerry.", "  Tom dies", "  Jerry dies",
             "  the weak reference to Jerry is nil"],
    "properties": ["strong: 3 rooms and a garden", "copy: 3 rooms", "the cat dies", "weak: nil"],
    "strong": ["one variable: count 1", "two variables: count 2", "one again: count 1", "the cat dies", "done"],
    "unsafe_unretained": ["borrowed: count 1", "the cat dies", "the pointer is dangling"],
    "weak": ["with a weak variable: count 1", "while it is being read: count 2", "the cat dies",
             "the weak variable is nil"],
}


class Examples(unittest.TestCase):
    def check_all(self, *options: str) -> None:
        for name, lines in OUTPUT.items():
            with self.subTest(name):
                result = subprocess.run([os.environ["HOLDFAST"], "run", *options, EXAMPLES / f"{name}.m"],
                                        capture_output=True, text=True)
                self.assertEqual((result.returncode, result.stderr), (0, ""))
                self.assertEqual(result.stdout.splitlines(), lines)

    def test_gnustep_abi(self) -> None:
        self.check_all()

    def test_apple_abi(self) -> None:
        self.check_all("--abi=apple")

    def test_small_base(self) -> None:
        self.check_all("--small-base")

    def test_valgrind_finds_nothing(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            demo = Path(folder, "demo")
            subprocess.run([os.environ["HOLDFAST"], "cc", "--small-base", EXAMPLES / "demo.m", "-o", demo], check=True)
            result = subprocess.run(["valgrind", "--quiet", "--leak-check=full", demo], capture_output=True, text=True)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertEqual(result.stdout.splitlines(), OUTPUT["demo"])

    def test_none_is_left_out(self) -> None:
        """The server waits for input, and runs in the session of docs/heap.md."""
        self.assertEqual(sorted(path.stem for path in EXAMPLES.glob("*.m")), sorted([*OUTPUT, "server"]))
