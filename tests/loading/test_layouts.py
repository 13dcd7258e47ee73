"""Seeded random class hierarchies whose ivars are private, so that the runtime must place every one of them."""
import os
import random
import subprocess
import tempfile
import unittest
from dataclasses import dataclass
from pathlib import Path

SUPPORT = Path(__file__).resolve().parents[1] / "support"
DEPTH = 4
FAMILIES = 60

PRELUDE = """
#import "check.h"
#import <Foundation/Foundation.h>
typedef float Vector16 __attribute__((vector_size(16)));
typedef float Vector32 __attribute__((vector_size(32)));
typedef struct { _Alignas(64) char bytes[64]; } Line;
typedef struct { char bytes[3]; } Three;
typedef struct { int number; char letter; } Padded;
@interface NSObject (Filling)
- (void)fill:(int)seed;
- (void)verify:(int)seed;
@end
static inline void check_ivar(id self, const char *name, const void *volatile ivar, size_t size, size_t alignment,
                              int value) {
    const char *bytes = ivar, *end = (const char *)self + class_getInstanceSize([self class]);
    if ((uintptr_t)ivar % alignment) FAIL("%s is misaligned in %s", name, object_getClassName(self));
    if (bytes + size > end) FAIL("%s lies beyond the end of %s", name, object_getClassName(self));
    for (size_t i = 0; i < size; i++)
        if (bytes[i] != (char)value) FAIL("%s is overwritten in %s", name, object_getClassName(self));
}
"""
TYPES = ["char", "char", "short", "int", "long", "double", "long double", "__int128", "Three", "Padded", "Vector16",
         "Vector32", "Line"]
BIT_FIELDS = {"unsigned char": 8, "unsigned short": 16, "unsigned": 32, "unsigned long": 64}


@dataclass(frozen=True)
class Ivar:
    declaration: str
    fill: str
    verify: str


def random_ivar(rng: random.Random, name: str) -> Ivar:
    value = f"(seed + {rng.randrange(100)})"
    if rng.random() < 0.3:
        kind, most = rng.choice(list(BIT_FIELDS.items()))
        width = rng.randint(1, most)
        bits = f"(0x0101010101010101UL * {value} & {2**width - 1}UL)"
        return Ivar(f"{kind} {name} : {width};", f"{name} = {bits};", f"CHECK({name} == {bits});")
    kind = rng.choice(TYPES)
    count = rng.choice(["", "", "", "[3]"])
    return Ivar(f"{kind} {name}{count};", f"memset(&{name}, {value}, sizeof {name});",
                f'check_ivar(self, "{name}", &{name}, sizeof {name}, _Alignof({kind}), {value});')


def write_program(folder: Path, rng: random.Random) -> None:
    """One source for each depth. A class shows its subclasses the first few of its ivars, or none."""
    header = PRELUDE
    main = ""
    for depth in range(DEPTH):
        source = '#import "classes.h"\n'
        for family in range(FAMILIES):
            name = f"Class{family}_{depth}"
            parent = f"Class{family}_{depth - 1}" if depth else "NSObject"
            ivars = [random_ivar(rng, f"ivar{family}_{depth}_{index}") for index in range(rng.randrange(5))]
            declarations = [ivar.declaration for ivar in ivars]
            shown = rng.randint(0, len(ivars))
            header += f"@interface {name} : {parent} {{ {' '.join(declarations[:shown])} }}\n@end\n"
            source += (f"@implementation {name} {{ {' '.join(declarations[shown:])} }}\n"
                       f"- (void)fill:(int)seed {{ {'[super fill:seed];' * bool(depth)}"
                       f" {' '.join(ivar.fill for ivar in ivars)} }}\n"
                       f"- (void)verify:(int)seed {{ {'[super verify:seed];' * bool(depth)}"
                       f" {' '.join(ivar.verify for ivar in ivars)} }}\n@end\n")
            main += f"    check([{name} new], [{name} new]);\n"
        (folder / f"depth{depth}.m").write_text(source)
    (folder / "classes.h").write_text(header)
    (folder / "main.m").write_text('#import "classes.h"\n'
                                   "static void check(id a, id b) {\n"
                                   "    [a fill:1]; [b fill:2]; [a verify:1]; [b verify:2];\n}\n"
                                   f"int main(void) {{\n{main}}}\n")


class Layouts(unittest.TestCase):
    def check(self, abi: str) -> None:
        for seed in range(int(os.environ.get("LAYOUT_SEEDS", "1"))):
            with self.subTest(seed=seed), tempfile.TemporaryDirectory() as name:
                folder = Path(name)
                write_program(folder, random.Random(seed))
                subprocess.run([os.environ["HOLDFAST"], "cc", "--small-base", f"--abi={abi}", "-fno-objc-arc",
                                "-D_GNU_SOURCE", f"-I{SUPPORT}", *sorted(folder.glob("*.m")), "-o", folder / "layouts"],
                               check=True)
                result = subprocess.run([folder / "layouts"], capture_output=True, text=True)
                self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_gnustep_abi(self) -> None:
        self.check("gnustep")

    def test_apple_abi(self) -> None:
        self.check("apple")
