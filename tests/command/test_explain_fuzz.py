"""Fuzzes what explain reads, starting from clang's real output. $FUZZ_SECONDS asks for a longer, unseeded run."""
import os
import re

from workspace import BUILD, COMPILERS, ROOT, Workspace

SEED = """
__attribute__((objc_root_class)) @interface Cat { @public id toy; } + (id)make; @end
typedef struct { id first; } Box;
static void keep(Cat *cat, id value) { cat->toy = value; }
Box play(Box *box) {
    __block __weak id cat = [Cat make];
    keep(cat, ^{ return cat; });
    return *box;
}
"""


class Fuzz(Workspace):
    def code(self, compiler: str, *flags: str) -> str:
        text = self.holdfast("cc", "-w", "-g", "-S", "-emit-llvm", "-fno-discard-value-names", "-o-", *flags,
                             "-xobjective-c", "-", stdin=SEED, OBJC=compiler).stdout
        return re.sub(r"(?m)^(attributes|declare|;|\$|@\.objc_null|!\d+ = !(\{|DI(Derived|Composite))).*\n", "", text)

    def test_no_input_crashes_explain(self) -> None:
        for compiler in {COMPILERS[0], COMPILERS[-1]}:
            self.write(f"corpus/{compiler}", self.code(compiler) + "\f" + self.code(compiler, "-O2"))
            self.write(f"corpus/{compiler}-apple", self.code(compiler, "--abi=apple"))
        command = ROOT / "src/command"
        sources = [path for path in command.glob("explain/*.c") if path.name != "explain.c"]
        self.execute(COMPILERS[-1], "-g", "-O1", "-D_GNU_SOURCE", "-fsanitize=fuzzer,address,undefined",
                     "-fno-sanitize-recover=all", f"-I{command}", ROOT / "tests/command/parts/fuzz_explain.c", *sources,
                     f"-I{command.parent}", *(command.parent / "common").glob("*.c"), "-ljansson", "-o", "fuzzer")
        seconds = os.environ.get("FUZZ_SECONDS")
        length = [f"-max_total_time={seconds}"] if seconds else ["-seed=1", "-runs=300"]
        result = self.execute("./fuzzer", "-timeout=20", f"-artifact_prefix={BUILD}/", *length, "corpus")
        self.assertRegex(result.stderr, r"Done \d+ runs")
