"""Builds one test, runs it and judges the result."""
import os
import re
import shlex
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from .configuration import Configuration
from .directives import BASE_OPTIONS, SUPPORT, Source, TestError, read_source

SKIP_STATUS = 77
BUILD_TIMEOUT = 300
MODULE_TIMEOUT = 900


@dataclass(frozen=True)
class Outcome:
    passed: int = 0
    failed: int = 0
    skipped: int = 0
    detail: str = ""


def execute(line: list[str], folder: Path, env: dict[str, str], timeout: int) -> subprocess.CompletedProcess[str]:
    """Runs a command in a process group of its own, so that a timeout ends its children too."""
    with subprocess.Popen(line, cwd=folder, env=os.environ | env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE, encoding="utf-8", errors="replace", process_group=0) as process:
        try:
            stdout, stderr = process.communicate(timeout=timeout)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            raise TestError(f"{shlex.join(line)}\ntimed out after {timeout} s\n{process.communicate()[1]}") from None
    return subprocess.CompletedProcess(line, process.returncode, stdout, stderr)


@dataclass(frozen=True)
class Builder:
    folder: Path
    configuration: Configuration

    def cc(self, other_abi: bool, arguments: list[str]) -> None:
        line = self.configuration.compiler(other_abi) + arguments
        if not BASE_OPTIONS.intersection(arguments):
            line.append("--small-base")
        env = {"OBJC": self.configuration.objc, "HOLDFAST_PREFIX": str(self.configuration.libraries)}
        result = execute(line, self.folder, env, BUILD_TIMEOUT)
        if result.returncode:
            raise TestError(f"{shlex.join(line)}\n{result.stderr}")

    def inputs_for_parts(self, source: Source, other_abi: bool) -> list[str]:
        """Builds the parts that a source names, and returns what to link with it."""
        inputs = []
        for part in source.parts:
            inner = read_source(part.path)
            abi = other_abi != part.other_abi
            if part.kind == "with":
                output = f"{part.path.name}.o"
                self.cc(abi, [*inner.compile_flags, "-fPIC", "-c", str(part.path), "-o", output])
                inputs += [output, *self.inputs_for_parts(inner, abi), *inner.link]
                continue
            library = self.folder / f"{part.path.stem}.so"
            if not library.exists():
                self.link(inner, abi, ["-fPIC", "-shared", "-o", str(library)])
            if part.kind == "library":
                inputs.append(str(library))
        return inputs

    def link(self, source: Source, other_abi: bool, output: list[str]) -> None:
        inputs = self.inputs_for_parts(source, other_abi)
        self.cc(other_abi, [*self.configuration.link_flags, *source.compile_flags, str(source.path), *inputs,
                            *source.link, *output])


def find_fault(source: Source, result: subprocess.CompletedProcess[str]) -> str | None:
    status = result.returncode
    if status != (-signal.SIGABRT if source.aborts else 0):
        return f"ended with {signal.strsignal(-status)}" if status < 0 else f"exited with {status}"
    if source.stdout and result.stdout.splitlines() != source.stdout:
        return "\n".join(["standard output should have been:", *source.stdout, "but was:"])
    if result.stderr and not (source.stderr or source.aborts):
        return "wrote to standard error"
    position = 0
    for pattern in source.stderr:
        found = re.compile(pattern, re.MULTILINE).search(result.stderr, position)
        if not found:
            return f"standard error lacks: {pattern}"
        position = found.end()
    return None


def run_program(test: Path, folder: Path, configuration: Configuration) -> Outcome:
    program = str(folder / test.stem)
    try:
        source = read_source(test)
        if unmet := [condition for condition in source.requires if not configuration.meets(condition)]:
            return Outcome(skipped=1, detail=f"requires {' '.join(unmet)}")
        Builder(folder, configuration).link(source, False, ["-o", program])
        result = execute([*configuration.emulator, program], folder, source.env, source.timeout)
    except TestError as error:
        return Outcome(failed=1, detail=str(error))
    if result.returncode == SKIP_STATUS:
        return Outcome(skipped=1, detail=result.stdout)
    if fault := find_fault(source, result):
        return Outcome(failed=1, detail=f"{program}: {fault}\n{result.stdout}{result.stderr}")
    return Outcome(passed=1)


def run_module(test: Path, configuration: Configuration) -> Outcome:
    env = {"HOLDFAST": str(configuration.command), "OBJC": configuration.objc,
           "PYTHONPATH": os.pathsep.join([str(test.parent), str(SUPPORT)])}
    try:
        result = execute([sys.executable, "-m", "unittest", test.stem], SUPPORT.parents[1], env, MODULE_TIMEOUT)
    except TestError as error:
        return Outcome(failed=1, detail=str(error))
    summary = re.search(r"^Ran ([1-9]\d*) tests? in .*\n\n(.*)\n\Z", result.stderr, re.MULTILINE)
    if not summary:
        return Outcome(failed=1, detail=f"ran no test to its end\n{result.stderr}")
    counts = {kind: int(count) for kind, count in re.findall(r"(\w[\w ]*)=(\d+)", summary[2])}
    skipped = counts.get("skipped", 0)
    failed = max(counts.get("failures", 0) + counts.get("errors", 0), int(result.returncode != 0))
    # Each failed subtest counts as a failure, so there can be more of those than tests.
    return Outcome(max(int(summary[1]) - failed - skipped, 0), failed, skipped, result.stderr if failed else "")
