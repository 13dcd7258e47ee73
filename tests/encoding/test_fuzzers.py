"""Runs libFuzzer on the parsers of type encodings and property attributes. $FUZZ_RUNS sets the length of a run."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
RUNTIME = ROOT / "src/runtime"

TYPES = ['Vv32@0:8r^{Node=c^{Node}[3s](?=Di)}16@?<v@?@"Cat">24', '{?="a"@"b"b8I3""b32i0"c"Ajd}', "{?=cb3b40![16,16f]}",
         "{Box<void (*)(int), '}'>=^^?[4294967295c]}", "^" * 256 + "i"]
ATTRIBUTES = ['T@"NSString",C,N,Gtitle,V_name', 'T{Pair<int, char>=ic},"long"value,?']


class Fuzzers(unittest.TestCase):
    def fuzz(self, name: str, seeds: list[str]) -> None:
        with tempfile.TemporaryDirectory() as folder:
            fuzzer, corpus = Path(folder, name), Path(folder, "corpus")
            subprocess.run([os.environ["OBJC"], "-g", "-O1", "-fsanitize=fuzzer,address,undefined",
                            "-fno-sanitize-recover=all", "-D_GNU_SOURCE", "-DHF_CHECKED=0",
                            "-DHOLDFAST_BUILDING_RUNTIME",
                            f"-I{ROOT}/include", f"-I{RUNTIME}", HERE / f"parts/{name}.c", RUNTIME / "model/encoding.c",
                            RUNTIME / "model/attributes.c", "-o", fuzzer], check=True)
            corpus.mkdir()
            for number, seed in enumerate(seeds):
                (corpus / str(number)).write_text(seed)
            runs = os.environ.get("FUZZ_RUNS", "100000")
            result = subprocess.run([fuzzer, "-seed=1", f"-runs={runs}", "-max_len=600", "-timeout=10", corpus],
                                    cwd=folder, capture_output=True, text=True, errors="replace")
            self.assertEqual(result.returncode, 0, result.stderr[-4000:])

    def test_encodings(self) -> None:
        self.fuzz("fuzz_encoding", TYPES)

    def test_attributes(self) -> None:
        self.fuzz("fuzz_attributes", ATTRIBUTES)
