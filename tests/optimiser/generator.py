#!/usr/bin/env python3
"""Writes random programs, and checks that each prints the same with the optimiser as without.

A program follows and changes properties in loops, branches, blocks and handlers, while parts/world.m swizzles methods,
loads a category and changes classes under it. It prints what it reads, each death as it happens, and the count of
every live object. The optimiser runs after LLVM's own, so all of that must be identical.
"""
import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

PARTS = Path(__file__).resolve().parent / "parts"
OFF = "-fno-builtin-objc_msgSend"
LINKS = ["left", "left", "right", "right", "written", "guarded", "peer"]
NUMBERS = ["flag", "tiny", "small", "number", "number", "large", "shared", "single", "real"]


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.variables: list[str] = []
        self.names = 0

    def fresh_name(self) -> str:
        self.names += 1
        return f"v{self.names}"

    def choice_number(self) -> str:
        return f"(unsigned)total + {self.random.randrange(1 << 16)}"

    def item(self, depth: int = 2) -> str:
        kind = self.random.randrange(20) if depth else 0
        if kind < 6:
            return self.random.choice(self.variables)
        if kind < 16:
            return f"{self.item(depth - 1)}.{self.random.choice(LINKS)}"
        if kind == 16:
            return f"({self.condition(depth - 1)} ? {self.item(depth - 1)} : {self.item(depth - 1)})"
        if kind == 17:
            return f"[{self.item(depth - 1)} either]"
        return f"roots[{self.random.randrange(6)}]"

    def number(self, depth: int = 2) -> str:
        kind = self.random.randrange(10) if depth else 0
        if kind < 6:
            return f"(long){self.item(depth)}.{self.random.choice(NUMBERS)}"
        if kind == 6:
            return f"[{self.item(depth)} sum]"
        return f"({self.number(depth - 1)} {self.random.choice('+-^')} {self.number(depth - 1)})"

    def condition(self, depth: int = 1) -> str:
        kind = self.random.randrange(3)
        if kind == 0:
            return f"{self.item(depth)} != nil"
        return f"({self.number(depth)} + total) % {kind + 1} == 0"

    def block(self, depth: int) -> str:
        outer = list(self.variables)
        statements = [self.statement(depth) for _ in range(self.random.randint(1, 2 + 2 * depth))]
        self.variables = outer
        return "{\n" + "\n".join(statements) + "\n}"

    def declaration(self) -> str:
        value = self.item()
        self.variables.append(self.fresh_name())
        precise = "__attribute__((objc_precise_lifetime)) " * (self.random.randrange(4) == 0)
        return f"{precise}Item {self.variables[-1]} = {value};"

    def death(self) -> str:
        """An object dies, by a setter or by a release, while the retain of a getter's result may be waiting."""
        victim, waiting, link = self.fresh_name(), self.fresh_name(), self.random.choice(LINKS)
        start = f"Item {victim} = make(9);"
        end = self.random.choice([f"{victim} = nil;", f"{victim} = {waiting};", f"{victim}.left = nil;",
                                  f"{victim}.written = {waiting};"])
        if "." in end:
            start += f" {victim}.left = make(9); {victim}.written = make(5);"
        return (f"{{ {start} Item {waiting} = {self.item(0)}.{link}; total += {victim}.tiny + {waiting}.small; "
                f"if (total % 3) {end} total = (total + {waiting}.tiny + {waiting}.flag + {waiting}.small) % 1009; }}")

    def simple_statement(self) -> str:
        pick = self.random.choice
        one, other = pick(self.variables), pick(self.variables)
        writers: list[Callable[[], str]] = [
            self.declaration, self.declaration, self.declaration, self.death,
            lambda: f"total = (total * 3 + {self.number()}) % 1009;",
            lambda: f"total = (total + {self.number()}) % 1009;",
            lambda: f"{self.item()}.{pick(NUMBERS)} = labs({self.number()} + total + 1) % 120;",
            lambda: f"{self.item(1)}.{pick(['tiny', 'number', 'large', 'real'])} = -(labs(total) % 120);",
            lambda: f"{self.item(1)}.{pick(LINKS)} = {pick([self.item(), 'nil', f'make({self.choice_number()})'])};",
            lambda: f"{one} = {self.item()};",
            lambda: f"{one} = {one}.{pick(LINKS)};",
            lambda: f"{{ Item swapped = {one}; {one} = {other}; {other} = swapped; }}",
            lambda: f"roots[{self.random.randrange(6)}] = {self.item()};",
            lambda: f"disturb({self.choice_number()}, {self.item(1)});",
            lambda: pick([f"print_item({self.item()});", "print_live();", f"print_number({self.number()});"]),
        ]
        return pick(writers)()

    def statement(self, depth: int) -> str:
        if not depth or self.random.randrange(4):
            return self.simple_statement()
        inner, counter, walker = depth - 1, self.fresh_name(), self.random.choice(self.variables)
        turns = f"int {counter} = 0; {counter} < labs(total) % 3 + 2 && {counter} < 4"
        writers: list[Callable[[], str]] = [
            lambda: f"if ({self.condition()}) {self.block(inner)} else {self.block(inner)}",
            lambda: f"if ({self.condition()} && total % 4 == 0) return {self.item()};",
            lambda: f"for ({turns}; {counter}++) {self.block(inner)}",
            lambda: f"for ({turns} && {walker}; {counter}++, {walker} = {walker}.{self.random.choice(LINKS)}) "
                    + self.block(inner),
            lambda: f"switch ({self.number()} & 3) {{ case 0: {self.block(inner)} case 1: case 3: "
                    f"{self.block(inner)} break; default: {self.block(inner)} }}",
            lambda: f"@try {self.block(inner)} @catch (id thrown) {self.block(inner)}",
            lambda: f"@autoreleasepool {self.block(inner)}",
            lambda: f"total += ^{{ return {self.number()}; }}() % 100;",
        ]
        return self.random.choice(writers)()

    def dense_block(self, depth: int) -> str:
        """The optimiser leaves code alone unless most of its calls are to accessors."""
        def density(text: str) -> float:
            others = len(re.findall(r"make|disturb|print|sum|either|@|\^\{", text))
            return len(re.findall(r"\.[a-z]", text)) / (others + 1)
        return max((self.block(depth) for _ in range(self.random.choice([1, 4, 8]))), key=density)

    def step(self, name: str) -> str:
        self.variables = ["first", "second"]
        body = self.dense_block(self.random.randint(0, 2))
        return (f"static Item {name}(Item first, Item second) {{\nlong total = {self.random.randrange(100)};\n"
                f"{body}\nprint_number(total);\nreturn {self.item()};\n}}\n")

    def implementation(self, name: str) -> str:
        """Each class has its ivars in an order of its own."""
        properties = sorted((set(LINKS) | set(NUMBERS)) - {"written"})
        self.random.shuffle(properties)
        return f"""@implementation {name} {{ char _padding[{self.random.randrange(1, 40)}]; Item _written; }}
@synthesize {", ".join(properties)};
- (Item)written {{ return _written; }}
- (void)setWritten:(Item)item {{ _written = item; }}
- (int)sum {{ return self.left.number % 100 + self.{self.random.choice(LINKS)}.tiny + self.small; }}
- (Item)either {{ return self.flag ? self.left : self.{self.random.choice(LINKS)}; }}
@end
"""

    def program(self, step_count: int) -> str:
        names = [f"step{index}" for index in range(step_count)]
        return ('#import "world.h"\n#include <stdlib.h>\n'
                + self.implementation("Plain") + self.implementation("Stranger") + "".join(map(self.step, names))
                + f"Step *const steps[] = {{{', '.join(names)}, NULL}};\n")


class Comparison:
    """Builds the fixed parts once, for one compiler and set of flags."""

    def __init__(self, holdfast: Path, folder: Path, compiler: str, flags: list[str]) -> None:
        self.command = [str(holdfast), "cc", "--small-base", "-O2", "-w", f"-I{PARTS}", *flags]
        self.environment = os.environ | {"OBJC": compiler}
        self.variants: dict[Path, list[str]] = {folder / "on": [], folder / "off": [OFF]}
        for variant in self.variants:
            variant.mkdir(parents=True)
            self.compile(variant, "-c", PARTS / "world.m")
            self.compile(variant, "-c", "-fno-objc-arc", PARTS / "counted_mrc.m")
            self.compile(variant, "-shared", PARTS / "category.m", "-o", "category.so")

    def compile(self, variant: Path, *arguments: str | Path) -> None:
        subprocess.run([*self.command, *self.variants[variant], *arguments], cwd=variant, env=self.environment,
                       check=True)

    def output(self, variant: Path, source: str) -> list[str]:
        (variant / "generated.m").write_text(source)
        self.compile(variant, "generated.m", "world.o", "counted_mrc.o", "-rdynamic", "-o", "program")
        result = subprocess.run(["./program"], cwd=variant, capture_output=True, text=True, timeout=600)
        return [*result.stdout.splitlines(), f"status {result.returncode} {result.stderr}"]

    def difference(self, seed: int, step_count: int) -> str:
        """Empty if both builds run to the end and print the same."""
        source = Writer(seed).program(step_count)
        on, off = (self.output(variant, source) for variant in self.variants)
        for line, (optimised, expected) in enumerate(zip(on, off), 1):
            if optimised != expected:
                return f"seed {seed}, line {line}:\n  with the optimiser: {optimised}\n  without: {expected}"
        return "" if on[-1] == "status 0 " else f"seed {seed}: both builds end with {on[-1]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter,
                                     epilog="Other arguments, such as --abi=apple or -flto, go to `holdfast cc`.")
    parser.add_argument("--holdfast", type=Path, default=PARTS.parents[2] / "build/bin/holdfast", metavar="COMMAND")
    parser.add_argument("--seed", type=int, default=1, help="that of the first program")
    parser.add_argument("--seconds", type=float, default=60, help="how long to go on for")
    parser.add_argument("--steps", type=int, default=24, help="functions in a program")
    parser.add_argument("--show", action="store_true", help="only print the first program")
    arguments, flags = parser.parse_known_args()
    if arguments.show:
        print(Writer(arguments.seed).program(arguments.steps))
        return
    end, seed = time.monotonic() + arguments.seconds, arguments.seed
    with tempfile.TemporaryDirectory(prefix="holdfast-generator-") as folder:
        comparison = Comparison(arguments.holdfast.resolve(), Path(folder), os.environ.get("OBJC", "clang"), flags)
        while seed == arguments.seed or time.monotonic() < end:
            if difference := comparison.difference(seed, arguments.steps):
                sys.exit(difference)
            seed += 1
    print(f"seeds {arguments.seed} to {seed - 1} agree")


if __name__ == "__main__":
    main()
