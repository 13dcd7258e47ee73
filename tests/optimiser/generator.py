#!/usr/bin/env python3
"""Writes random programs, and checks that each prints the same with the optimiser as without.

A program follows and changes properties in loops, branches, blocks, handlers and methods, while parts/world.m swizzles
methods, loads a category and changes classes under it. It prints what it reads, each death as it happens, and between
its steps the count of every live object. The optimiser runs after LLVM's own, so all of that must be identical.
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
from functools import partial
from pathlib import Path

PARTS = Path(__file__).resolve().parent / "parts"
OFF = "-fno-builtin-objc_msgSend"
LINKS = ["left", "left", "right", "right", "written", "guarded", "peer"]
NUMBERS = ["flag", "tiny", "small", "number", "number", "large", "shared", "single", "real"]
# A method sends only those before it. The two of one signature are exchanged, so they send the same.
METHODS = [["- (long)weigh:(Item)first"], ["- (void)keep:(Item)first"], ["- (Extent)extentWith:(Item)first"],
           ["- (Item)first:(Item)first second:(Item)second", "- (Item)third:(Item)first fourth:(Item)second"]]
WEIGH, KEEP, EXTENT, PAIR, EVERYTHING = range(5)


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.variables: list[str] = []
        self.names = 0
        self.level = EVERYTHING
        self.in_method = False
        self.functions: list[str] = []

    def fresh_name(self) -> str:
        self.names += 1
        return f"v{self.names}"

    def choice_number(self) -> str:
        return f"(unsigned)total + {self.random.randrange(1 << 16)}"

    def item(self, depth: int = 2) -> str:
        kind = self.random.randrange(24) if depth else 0
        if kind < 6:
            return self.random.choice(self.variables + ["self"] * self.in_method)
        if kind in (20, 21) and self.level > PAIR:
            first, second = ("first", "second") if kind == 20 else ("third", "fourth")
            return f"[{self.item(depth - 1)} {first}:{self.item(depth - 1)} {second}:{self.item(depth - 1)}]"
        if kind == 22 and self.level > PAIR:
            return f"[{self.random.choice(['Plain', 'Stranger'])} itemWith:{self.item(depth - 1)}]"
        if kind == 23 and self.functions:
            return f"{self.random.choice(self.functions)}({self.item(depth - 1)}, {self.item(depth - 1)})"
        if kind < 16:
            return f"{self.item(depth - 1)}.{self.random.choice(LINKS)}"
        if kind == 16:
            return f"({self.condition(depth - 1)} ? {self.item(depth - 1)} : {self.item(depth - 1)})"
        if kind == 17:
            return f"[{self.item(depth - 1)} either]"
        # ARC does not retain what it reads from a variable, and later parts of an expression may change the roots.
        return f"root({self.random.randrange(6)})"

    def number(self, depth: int = 2) -> str:
        kind = self.random.randrange(13) if depth else 0
        if kind in (10, 11) and self.level > WEIGH:
            return f"[{self.item(depth - 1)} weigh:{self.item(depth - 1)}]"
        if kind == 12 and self.level > EXTENT:
            return f"[{self.item(depth - 1)} extentWith:{self.item(depth - 1)}].height"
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

    def change(self) -> str:
        """A method changes between two sends to one receiver. The second may be the first of its selector."""
        item, choice = self.random.choice(self.variables + ["self"] * self.in_method), self.random.randrange(3)
        sends = [f"{item}.large", f"{item}.tiny", f"[{item} weigh:nil]"][:3 if self.level > WEIGH else 2]
        choice %= len(sends)
        return (f"total += {self.random.choice(sends)} % 50; replace_method({choice}, {item}); "
                f"total += {sends[0]} % 50; if (total % 2) total += {sends[choice]} % 50; restore_methods(); "
                "print_number(total);")

    def simple_statement(self) -> str:
        pick = self.random.choice
        one, other = pick(self.variables), pick(self.variables)
        writers: list[Callable[[], str]] = [
            self.declaration, self.declaration, self.declaration, self.death, self.change, self.change,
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
            lambda: f"{{ Holder *holder = {pick(['[Holder new]', '[[Holder alloc] init]'])}; "
                    f"holder.item = {self.item()}; {one} = holder.item.{pick(LINKS)}; }}",
            lambda: f"{{ __weak Item weak = {self.item(1)}; {one} = nil; total += weak.tiny; {one} = weak; }}",
        ]
        if self.level > WEIGH:
            writers.append(lambda: f"total += [{self.item(0)} weigh:roots[{self.random.randrange(6)}]] % 50;")
            writers.append(writers[-1])
        if self.level > KEEP:
            writers.append(lambda: f"[{self.item(1)} keep:{self.item(1)}];")
        return pick(writers)()

    def statement(self, depth: int) -> str:
        if not depth or self.random.randrange(4):
            return self.simple_statement()
        inner, counter, walker = depth - 1, self.fresh_name(), self.random.choice(self.variables)
        turns = f"int {counter} = 0; {counter} < labs(total) % 3 + 2 && {counter} < 4"
        writers: list[Callable[[], str]] = [
            lambda: f"if ({self.condition()}) {self.block(inner)} else {self.block(inner)}",
            lambda: f"if ({self.condition()} && total % 4 == 0) {self.result()}",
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
            others = len(re.findall(r"make|disturb|_method|print|sum|either|@|\^\{", text))
            return len(re.findall(r"\.[a-z]", text)) / (others + 1)
        return max((self.block(depth) for _ in range(self.random.choice([1, 4, 8]))), key=density)

    def result(self) -> str:
        item = self.item()
        if self.level in (WEIGH, KEEP, EXTENT):
            return "return " + {WEIGH: "total", KEEP: "", EXTENT: "(Extent){1, total, 3}"}[self.level] + ";"
        return f"return {item};"

    def body(self, signature: str, depth: int) -> str:
        self.variables = re.findall(r"Item\)? ?(first|second)(?!:)", signature)
        # A body of one statement is small enough to be inlined.
        code = self.dense_block(depth) if self.random.randrange(3) else f"{{ {self.simple_statement()} }}"
        self.variables = self.variables[:2 if "second" in signature else 1]
        # A missing retain shows only if nothing else owns the object.
        if self.random.randrange(3) == 0:
            uses = " + ".join(f"{variable}.small" for variable in self.variables)
            severing = f"if (total % 2) sever(); total += ({uses}) % 50;"
            code = f"{code}\n{severing}" if self.random.randrange(2) else f"{severing}\n{code}"
        shown = "print_number(total);" if self.random.randrange(4) == 0 or not self.in_method else ""
        return (f"{signature} {{\nlong total = {self.random.randrange(100)};\n{code}\n{shown}\n"
                f"{self.result()}\n}}\n")

    def method(self, signature: str, level: int) -> str:
        self.level, self.in_method = level, True
        return self.body(signature, self.random.randint(0, 1))

    def function(self, name: str, depth: int) -> str:
        self.level, self.in_method = EVERYTHING, False
        return self.body(f"__attribute__((noinline)) static Item {name}(Item first, Item second)", depth)

    def classes(self) -> str:
        """Each class has its ivars in an order of its own."""
        members: dict[str, list[str]] = {"Common": [], "Plain": [], "Stranger": []}

        def place(write: Callable[[], str]) -> None:
            for name in self.random.choice([["Common"], ["Common"], ["Plain", "Stranger"]]):
                members[name].append(write())

        for name in sorted((set(LINKS) | set(NUMBERS)) - {"written"}):
            place(partial(str, f"@synthesize {name};\n"))
        for level, signatures in enumerate(METHODS):
            for signature in signatures:
                place(partial(self.method, signature, level))
        link = partial(self.random.choice, LINKS)
        place(lambda: "- (Item)written { return _written; }\n- (void)setWritten:(Item)item { _written = item; }\n")
        place(lambda: f"- (int)sum {{ return self.left.number % 100 + self.{link()}.tiny + self.small; }}\n")
        place(lambda: f"- (Item)either {{ return self.flag ? self.left : self.{link()}; }}\n")
        members["Common"].append("+ (Item)itemWith:(Item)first { return [[self alloc] initWith:first]; }\n")
        members["Common"].append("- (instancetype)initWith:(Item)first {\n"
                                 "if ((self = [super init])) _written = first; return self; }\n")
        members["Plain"].append("- (instancetype)initWith:(Item)first {\n"
                                f"self = [super initWith:first]; self.{link()} = first; return self; }}\n")

        text = "@interface Common () { @protected Item _written; }\n@end\n@implementation Holder\n@end\n"
        for name, parts in members.items():
            self.random.shuffle(parts)
            padding = f"char _padding{name}[{self.random.randrange(1, 40)}];"
            text += f"@implementation {name} {{ {padding} }}\n{''.join(parts)}@end\n"
        return text

    def program(self, step_count: int) -> str:
        text = "#define DECLARES_CLASS\n" * self.random.randrange(2) + '#import "world.h"\n#include <stdlib.h>\n'
        text += self.classes()
        helpers = [self.function(f"helper{index}", 0) for index in range(3)]
        self.functions = [f"helper{index}" for index in range(3)]
        names = [f"step{index}" for index in range(step_count)]
        steps = [self.function(name, self.random.randint(0, 2)) for name in names]
        return text + "".join(helpers + steps) + f"Step *const steps[] = {{{', '.join(names)}, NULL}};\n"


class Comparison:
    """Builds the fixed parts once, for one compiler and set of flags."""

    def __init__(self, holdfast: Path, folder: Path, compiler: str, flags: list[str]) -> None:
        self.command = [str(holdfast), "cc", "--small-base", "-O2", "-w", f"-I{PARTS}", *flags]
        self.void_seeds: list[int] = []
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
        lines = []
        for command in ["./program"], ["./program", "threads"]:
            result = subprocess.run(command, cwd=variant, capture_output=True, text=True, timeout=600)
            lines += [*result.stdout.splitlines(), f"status {result.returncode} {result.stderr}"]
        return lines

    def difference(self, seed: int, step_count: int) -> str:
        """Empty if both builds run to the end and print the same."""
        source = Writer(seed).program(step_count)
        on, off = (self.output(variant, source) for variant in self.variants)
        # ARC does not keep `self` alive, so now and then a program frees its own receiver, and shows nothing.
        if all(any("which has been deallocated" in line for line in lines) for lines in (on, off)):
            self.void_seeds.append(seed)
            return ""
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
    parser.add_argument("--steps", type=int, default=6, help="functions in a program")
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
    print(f"seeds {arguments.seed} to {seed - 1} agree; {len(comparison.void_seeds)} of them misuse self")


if __name__ == "__main__":
    main()
