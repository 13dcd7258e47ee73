"""Gives gdb's types the offsets that the runtime chose for their ivars.

Ivars are placed as a class loads, so clang writes 0 for every offset, and gdb would read and write the isa for each.
LLVM has no way to emit an offset that is read from a variable. Nor has gdb an interface for changing a type, so this
writes to gdb's own records, after finding them by values that its interface does give. From then on every expression is
right: in `print`, `set`, `watch`, conditions and front ends alike.
"""
import ctypes
import os
from typing import Any

import gdb  # type: ignore[import]

from hf_host import Failure
from hf_runtime import WORD, all_classes, class_name, class_table, instance_size, own_ivars

Type = Any  # a gdb.Type

# In words. gdb's `struct type` has a ring of its const and volatile variants, its length, and its `struct main_type`.
NEXT_VARIANT, LENGTH, MAIN_TYPE = 3, 5, 6
MOST_WORDS_OF_MAIN_TYPE = 16
# A `struct field` begins with its position in bits.
FIELD_WORDS, FIELD_TYPE = 4, 2


class UnknownGdb(Exception):
    pass


class OwnMemory:
    """Reading through the kernel turns a wrong guess into an error, and not a crash."""

    def __init__(self) -> None:
        self.file = os.open("/proc/self/mem", os.O_RDONLY)

    def word(self, address: int, index: int) -> int | None:
        try:
            return int.from_bytes(os.pread(self.file, WORD, address + index * WORD), "little")
        except (OSError, OverflowError):
            return None

    def set_word(self, address: int, index: int, value: int) -> None:
        ctypes.c_uint64.from_address(address + index * WORD).value = value


def record_of(declared: Type) -> int:
    """The `struct type` behind a gdb.Type, which is the first thing after Python's own header."""
    return ctypes.c_uint64.from_address(id(declared) + object.__basicsize__).value


def find_fields(memory: OwnMemory, declared: Type) -> int:
    """The address of the array that has each field's position and type where they should be."""
    record, fields = record_of(declared), declared.fields()
    if memory.word(record, LENGTH) != declared.sizeof:
        raise UnknownGdb
    main_type = memory.word(record, MAIN_TYPE) or 0
    for index in range(MOST_WORDS_OF_MAIN_TYPE):
        array = memory.word(main_type, index) or 0
        if all(memory.word(array, position * FIELD_WORDS) == field.bitpos and
               memory.word(array, position * FIELD_WORDS + FIELD_TYPE) == record_of(field.type)
               for position, field in enumerate(fields)):
            return array
    raise UnknownGdb


def set_length(memory: OwnMemory, declared: Type, length: int) -> None:
    first = variant = record_of(declared)
    while memory.word(variant, MAIN_TYPE) == memory.word(first, MAIN_TYPE):
        memory.set_word(variant, LENGTH, length)
        variant = memory.word(variant, NEXT_VARIANT) or first
        if variant == first:
            return


def is_class_type(declared: Type) -> bool:
    """A class is a structure that begins with an isa, or with its superclass."""
    declared = declared.strip_typedefs()
    if declared.code != gdb.TYPE_CODE_STRUCT or declared.tag == "objc_class":
        return False
    fields = declared.fields()
    if declared.tag in ("objc_object", "NSObject") or fields and fields[0].name in ("isa", "__isa"):
        return True
    return bool(fields) and fields[0].is_base_class and is_class_type(fields[0].type)


def definitions(name: str) -> list[Type]:
    """Each source file has its own, with the ivars that it can see."""
    symbols = gdb.lookup_static_symbols(name, gdb.SYMBOL_STRUCT_DOMAIN)
    return [symbol.type for symbol in symbols if is_class_type(symbol.type)]


def correct_class(memory: OwnMemory, cls: int) -> None:
    # Looking a type up reads every file that has it, and the commonest have only an isa.
    if instance_size(cls) <= WORD:
        return
    offsets = {ivar.name: ivar.offset for ivar in own_ivars(cls)}
    for declared in definitions(class_name(cls)):
        array = find_fields(memory, declared)
        for position, field in enumerate(declared.fields()):
            if field.name in offsets and not field.is_base_class:
                # clang does give a bit-field's place within its first byte.
                memory.set_word(array, position * FIELD_WORDS, offsets[field.name] * 8 + field.bitpos % 8)
        set_length(memory, declared, max(declared.sizeof, instance_size(cls)))


class Offsets:
    def __init__(self) -> None:
        self.memory = OwnMemory()
        self.table = b""
        self.corrected: set[int] = set()
        self.has_warned = False

    def forget(self) -> None:
        """A new image brings its own definitions of the classes that it uses."""
        self.table = b""
        self.corrected.clear()

    def correct(self) -> None:
        try:
            table = class_table()
            if table == self.table:
                return
            for cls in set(all_classes()) - self.corrected:
                correct_class(self.memory, cls)
                self.corrected.add(cls)
            self.table = table
        except Failure:
            pass  # The runtime has not started.
        except UnknownGdb:
            if not self.has_warned:
                gdb.write(f"warning: Holdfast cannot correct the offsets of ivars in gdb {gdb.VERSION}. "
                          "Print *self, and not self->_name.\n", gdb.STDERR)
            self.has_warned = True
