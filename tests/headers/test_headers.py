"""The public headers compile alone and document each function, and they and the library agree on what is exported."""
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
INCLUDE = ROOT / "include"
BASE_HEADERS = {"NSObject.h", "NSObjCRuntime.h"}
HEADERS = sorted(path for path in [*INCLUDE.glob("*.h"), *INCLUDE.glob("objc/*.h")] if path.name not in BASE_HEADERS)

# The symbols that only compiled code, start.o, debuggers and GNUstep Base name.
COMPILER_INTERFACE = set("""
    __holdfast_get_ivar_by_value __holdfast_set_ivar_by_value __holdfast_class_conformsToProtocol
    __holdfast_class_getInstanceMethod __holdfast_class_getClassMethod __holdfast_class_respondsToSelector
    __holdfast_clear_missing_classes __NSArray0__ __NSDictionary0__ __holdfast_bind_cxx_library
    __holdfast_load_selectors __holdfast_registered_selector holdfast_layout
    __holdfast_load_accessor_tables __holdfast_load_guards __holdfast_retain_four __holdfast_record_chunks
    __holdfast_try_allocate __holdfast_retain_for_callers __holdfast_try_store_weak
    __objc_load __holdfast_load_apple _objc_empty_cache objc_create_block_classes_as_subclasses_of
    __gnustep_objc_personality_v0 __gnustep_objcxx_personality_v0 __objc_personality_v0
    __objc_id_type_info _ZTVN7gnustep7libobjc22__objc_class_type_infoE OBJC_EHTYPE_id objc_ehtype_vtable
    _NSConcreteMallocBlock _NSConcreteAutoBlock _NSConcreteFinalizingBlock
    ._OBJC_CLASS_Object ._OBJC_REF_CLASS_Object OBJC_CLASS_$_Object OBJC_METACLASS_$_Object
    ._OBJC_CLASS_Protocol ._OBJC_REF_CLASS_Protocol OBJC_CLASS_$_Protocol OBJC_METACLASS_$_Protocol
    __objc_exec_class __gnu_objc_personality_v0 __objc_class_name_Object __objc_class_name_Protocol
""".split())


def declarations() -> dict[str, bool]:
    """Each function and variable of the interface, and whether it has a documentation comment."""
    source = "".join(f'#include "{header}"\n' for header in HEADERS)
    tree = subprocess.run([os.environ["OBJC"], "-xc", "-fsyntax-only", "-Xclang", "-ast-dump", "-"], input=source,
                          capture_output=True, text=True, check=True).stdout
    found = {}
    for node in re.split(r"^[|`]-", tree, flags=re.MULTILINE):
        declared = re.match(r"(?:Function|Var)Decl .*? (\w+) '", node)
        # Only our own declarations lie under the visibility pragma.
        if declared and "VisibilityAttr" in node:
            found[declared[1]] = "FullComment" in node
    return found


def exports() -> set[str]:
    library = Path(os.environ["HOLDFAST"]).parents[1] / "lib/holdfast/libobjc.so"
    listing = subprocess.check_output(["nm", "--dynamic", "--defined-only", library], text=True)
    return {line.split()[-1] for line in listing.splitlines()}


class Headers(unittest.TestCase):
    def test_each_compiles_alone(self) -> None:
        clang = os.environ["OBJC"]
        arc = ["-fobjc-arc", "-fblocks"]
        compilers = [["gcc", "-xc", "-std=c99", "-Wstrict-prototypes"], ["g++", "-xc++", "-std=c++11"],
                     [clang, "-xc", "-std=c99"], [clang, "-xc++", "-std=c++20", "-DOBJC_OLD_DISPATCH_PROTOTYPES=0"],
                     [clang, "-xobjective-c", "-fobjc-runtime=gnustep-2.0"],
                     [clang, "-xobjective-c", "-fobjc-runtime=macosx-10.15", *arc],
                     [clang, "-xobjective-c++", "-fobjc-runtime=gnustep-2.0", *arc]]
        with tempfile.TemporaryDirectory() as folder:
            sources = [Path(folder, header.stem) for header in HEADERS]
            for header, source in zip(HEADERS, sources):
                source.write_text(f"#include <{header.relative_to(INCLUDE)}>\nextern int not_empty;\n")
            for compiler in compilers:
                with self.subTest(compiler=compiler):
                    result = subprocess.run([*compiler, "-Wall", "-Wextra", "-pedantic", "-Wundef", "-fsyntax-only",
                                             f"-I{INCLUDE}", *sources], capture_output=True, text=True)
                    self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_everything_is_documented(self) -> None:
        found = declarations()
        self.assertIn("objc_getClass", found)
        self.assertEqual([name for name, documented in found.items() if not documented], [])

    def test_everything_is_in_the_manual(self) -> None:
        rows = re.findall(r"^\| (`.*?) \| (?:both|Apple|libobjc2) \|", (ROOT / "docs/api.md").read_text(), re.MULTILINE)
        self.assertCountEqual(re.findall(r"\w+", " ".join(rows)), declarations())

    def test_everything_declared_is_exported(self) -> None:
        self.assertEqual(set(declarations()) - exports(), set())

    def test_nothing_else_is_exported(self) -> None:
        self.assertEqual(exports() - set(declarations()), COMPILER_INTERFACE)
