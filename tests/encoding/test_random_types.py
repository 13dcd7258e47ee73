"""Sizes, alignments and member offsets computed from encodings equal the compiler's, for randomly generated types."""
import os
import random
import subprocess
import tempfile
import unittest
from pathlib import Path

INTEGER_BITS = {"_Bool": 1, "char": 8, "unsigned short": 16, "int": 32, "unsigned": 32, "long": 64, "__int128": 128}
SCALARS = [*INTEGER_BITS, "float", "double", "long double", "_Complex float", "_Complex long double", "_Atomic(short)",
           "_Atomic(_Complex float)", "const char *", "void *", "id", "Class", "SEL", "IMP", "Block"]

PROLOGUE = """
#include <objc/encoding.h>
#include <stdio.h>
typedef void (^Block)(int);
static int faults;

// An offset of -1 stands for a bit-field.
static void check(const char *type, size_t size, size_t alignment, const long *offsets, size_t count) {
    int right = objc_sizeof_type(type) == size && objc_alignof_type(type) == alignment && !*objc_skip_typespec(type);
    struct objc_struct_layout layout;
    objc_layout_structure(type, &layout);
    size_t index = 0;
    for (unsigned offset; index < count && objc_layout_structure_next_member(&layout); index++) {
        objc_layout_structure_get_info(&layout, &offset, NULL, NULL);
        right &= offsets[index] < 0 || offsets[index] == offset;
    }
    if (right && index == count && !objc_layout_structure_next_member(&layout)) return;
    printf("%s has size %zu and alignment %zu\\n", type, size, alignment);
    faults++;
}
"""


def program(seed: int, bit_field_types: list[str]) -> str:
    """Apple's ABI does not record the type of a bit-field, so only some types can be laid out again."""
    generator = random.Random(seed)
    levels = [SCALARS]
    definitions, checks = [], []
    for level in range(3):
        records = []
        for number in range(150):
            name = f"{generator.choice(['struct', 'struct', 'union'])} T{level}_{number}"
            fields, offsets = [], []
            for index in range(generator.randint(1, 6)):
                if generator.random() < 0.3:
                    kind = generator.choice(bit_field_types)
                    width = generator.randint(1, INTEGER_BITS[kind])
                    is_spacer = index and generator.random() < 0.2
                    fields.append(f"{kind} : 0;" if is_spacer else f"{kind} f{index} : {width};")
                    offsets.append("-1")
                else:
                    shape = generator.choice(["{}", "{}", "{}", "*{}", "{}[3]", "{}[2][5]", "(*{})[7]"])
                    fields.append(f"{generator.choice(generator.choice(levels))} {shape.format(f'f{index}')};")
                    offsets.append(f"offsetof({name}, f{index})")
            definitions.append(f"{name} {{ {' '.join(fields)} }};")
            checks.append(f"check(@encode({name}), sizeof({name}), _Alignof({name}), "
                          f"(long[]){{{', '.join(offsets)}}}, {len(offsets)});")
            records.append(name)
        levels.append(records)
    return "\n".join([PROLOGUE, *definitions, "int main(void) {", *checks, "return faults != 0; }"])


class RandomTypes(unittest.TestCase):
    def check(self, abi: str, source: str) -> None:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "types.m").write_text(source)
            subprocess.run([os.environ["HOLDFAST"], "cc", "--small-base", f"--abi={abi}", "-fno-objc-arc", "types.m",
                            "-o", "types"],
                           cwd=folder, check=True)
            result = subprocess.run(["./types"], cwd=folder, capture_output=True, text=True)
            self.assertEqual((result.returncode, result.stdout[:2000]), (0, ""))

    def test_gnustep(self) -> None:
        self.check("gnustep", program(1, list(INTEGER_BITS)))

    def test_apple(self) -> None:
        self.check("apple", program(2, ["int", "unsigned"]))
