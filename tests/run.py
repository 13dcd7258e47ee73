#!/usr/bin/env python3
"""Builds and runs the tests.

A test is a self-checking program, tests/AREA/NAME.{m,mm,c}, or a unittest module, tests/AREA/test_NAME.py.

A program is built by `holdfast cc -Wall -Werror -D_GNU_SOURCE`, without ARC if its name ends in _mrc, and on the small
base unless its flags have --gnustep or --no-base. It runs in the folder that it was built in. It passes if it exits
with 0 and writes nothing to standard error; exiting with 77 skips it.

Comments of the form `// test: DIRECTIVE` change that. Each directive may be repeated, and FILE is relative to the
source that names it. Such parts belong in a subfolder, tests/AREA/parts, and may have the first five directives too.

  flags ARG...              more arguments for compiling and linking
  link ARG...               more arguments for linking alone
  with FILE [other-abi]     a source to link into the same image
  library FILE [other-abi]  a shared library to link against
  plugin FILE [other-abi]   a shared library to load with dlopen("./STEM.so")
  aborts                    the program must end with SIGABRT
  stderr REGEX              standard error must match, after whatever the previous `stderr` matched
  stdout LINE               these lines must be the whole of standard output
  env NAME=VALUE            an environment variable for the run
  timeout SECONDS           in place of 60
  requires CONDITION...     skip the test unless all of these hold:
      clang>=N, abi=gnustep, abi=apple, cpu=x86_64, cpu=aarch64, O0, checked, no-sanitizer, shared-runtime,
      newest-abi (Apple's, or gnustep-2.2), exhaustive (not --no-exhaustive),
      cxx (implied by a .mm or .cpp source), native (not emulated), foundation (the whole platform is built)

A unittest module finds the command in $HOLDFAST and the compiler in $OBJC, and can import from tests/support.
The options that choose a configuration concern only the programs.
"""
import argparse
import os
import re
import resource
import shutil
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from support.runner.configuration import Configuration
from support.runner.execution import Outcome, run_module, run_program

TESTS = Path(__file__).resolve().parent


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help="run only the tests whose AREA/NAME contains one of these")
    add("--build", type=Path, default=TESTS.parent / "build", metavar="DIR", help="the build tree with the command")
    add("--libraries", type=Path, metavar="DIR", help="another build tree to take the libraries from")
    add("--objc", metavar="CLANG", help="the compiler (default: $OBJC, else the one that built the base classes)")
    add("--opt", default="-O0", metavar="FLAG", help="the optimisation level, as in --opt=-O2")
    add("--abi", choices=["gnustep", "gnustep-2.0", "gnustep-2.1", "apple"], default="gnustep")
    add("--linker", metavar="NAME", help="as for -fuse-ld=")
    add("--sanitize", metavar="LIST", help="as for -fsanitize= (default: the libraries' HOLDFAST_SANITIZE)")
    add("--static-runtime", action="store_true", help="link the runtime into each program")
    add("--target", metavar="TRIPLE", help="cross-compile, and run under qemu-user")
    add("--no-cxx", action="store_true", help="skip the programs that need a C++ library")
    add("--no-exhaustive", action="store_true", help="skip the programs that take long to try every case")
    add("--only", choices=["programs", "modules"], help="run one kind of test")
    add("--jobs", "-j", type=int, default=len(os.sched_getaffinity(0)), metavar="N", help="tests to run at a time")
    add("--verbose", "-v", action="store_true", help="list every test, with its time or the reason for skipping it")
    return parser.parse_args()


def name_of(test: Path) -> str:
    return str(test.relative_to(TESTS))


def find_tests(names: list[str], only: str | None) -> list[Path]:
    """The modules come first because they take longest."""
    modules = [] if only == "programs" else sorted(TESTS.glob("*/test_*.py"))
    programs = [] if only == "modules" else sorted(p for p in TESTS.glob("*/*") if p.suffix in (".m", ".mm", ".c"))
    tests = [test for test in modules + programs if test.parent.name != "support"]
    return [test for test in tests if not names or any(name in name_of(test) for name in names)]


def run_test(test: Path, configuration: Configuration) -> tuple[Outcome, float]:
    start = time.monotonic()
    if test.suffix == ".py":
        return run_module(test, configuration), time.monotonic() - start
    folder = configuration.libraries / "tests" / re.sub(r"[^\w.-]+", "_", configuration.name) / name_of(test)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    outcome = run_program(test, folder, configuration)
    if not outcome.failed:
        shutil.rmtree(folder)
    return outcome, time.monotonic() - start


def main() -> int:
    arguments = parse_arguments()
    configuration = Configuration.from_arguments(arguments)
    tests = find_tests(arguments.names, arguments.only)
    if not tests:
        sys.exit("no test has such a name")
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    print(f"Testing with {configuration.name}", flush=True)
    totals: Counter[str] = Counter()
    with ThreadPoolExecutor(arguments.jobs) as pool:
        running = {pool.submit(run_test, test, configuration): test for test in tests}
        try:
            for finished in as_completed(running):
                outcome, seconds = finished.result()
                totals.update(passed=outcome.passed, failed=outcome.failed, skipped=outcome.skipped)
                if outcome.failed or arguments.verbose:
                    verdict = "FAIL" if outcome.failed else "ok  " if outcome.passed else "skip"
                    print(f"{verdict} {name_of(running[finished])} ({seconds:.1f} s)", flush=True)
                    for line in outcome.detail.splitlines():
                        print(f"     {line}", flush=True)
        finally:
            pool.shutdown(cancel_futures=True)

    skipped = f", {totals['skipped']} skipped" if totals["skipped"] else ""
    print(f"{totals['passed']} passed, {totals['failed']} failed{skipped}")
    return 1 if totals["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
