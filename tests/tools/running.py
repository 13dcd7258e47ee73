"""What the tests of `holdfast heap` share: programs that stay running to be looked at."""
import json
import subprocess
import time
from pathlib import Path

from inspection import Inspection, Json, build


class Program:
    def __init__(self, executable: Path, *arguments: str) -> None:
        self.process = subprocess.Popen([executable, *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                        text=True)
        self.id = str(self.process.pid)
        self.output = self.await_ready()

    def await_ready(self) -> str:
        assert self.process.stdout
        line = self.process.stdout.readline()
        assert line.endswith("ready\n"), line
        self.await_rest()
        return str(line.removesuffix("ready\n"))

    def await_rest(self) -> str:
        """Returns the state of the main thread once it has stopped running, and so changing the heap."""
        while (state := Path(f"/proc/{self.id}/stat").read_text().rpartition(")")[2].split()[0]) in "RD":
            time.sleep(0.001)
        return state

    def send(self, number: int) -> None:
        print(number, file=self.process.stdin, flush=True)
        self.await_ready()

    def finish(self) -> int:
        if self.process.returncode is None:
            self.process.communicate(timeout=60)
        return self.process.wait()


class Running(Inspection):
    def start(self, *arguments: str, source: str = "heap.m", executable: Path | None = None) -> Program:
        program = Program(executable or build(source, *self.flags), *arguments)
        self.addCleanup(lambda: self.assertEqual(program.finish(), 0))
        return program

    def report(self, *arguments: str | Path) -> Json:
        return json.loads(self.holdfast("heap", "--json", *arguments).stdout)

    def paths(self, target: str | Path, subject: str) -> dict[str, int]:
        return {path["path"]: path.get("count", path.get("references"))
                for path in self.report(target, "--why", subject)["paths"]}

    def dump_core(self, program: Program) -> Path:
        self.require("gcore")
        self.execute("gcore", "-o", "core", program.id, DEBUGINFOD_URLS="")
        return self.folder / f"core.{program.id}"


def by_class(rows: Json) -> dict[str, Json]:
    return {row["class"]: row for row in rows}
