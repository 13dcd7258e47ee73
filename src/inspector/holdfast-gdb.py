"""Teaches gdb about Holdfast's objects, weak variables, counts and autorelease pools.

    gdb -x PREFIX/lib/holdfast/holdfast-gdb.py ./program

It only reads memory, so it also works on a core dump and never changes a count. The structures come from the runtime's
debug information, and the bit layouts below from the runtime's count/header.h, record.h and weak.c.
"""
from collections.abc import Iterator
from typing import Any

import gdb  # type: ignore[import]

WORD = 8
TAG_MASK = 7
STRING_TAG = 4
CLASS_META, CLASS_HIDDEN, CLASS_IMMORTAL = 1 << 0, 1 << 4, 1 << 5
HEADER_DYING, HEADER_RECORD, HEADER_RECORD_SHIFT, HEADER_COUNT_SHIFT = 32, 64, 8, 40
RECORD_COUNT = 1 << 28
STATE_DYING, STATE_CLEARED, STATE_COUNT_SHIFT, STATE_GENERATION_SHIFT = 1, 4, 3, 33
COUNT_MASK, COUNT_LIMIT = (1 << 30) - 1, 1 << 29
HANDLE_MARK, HANDLE_INDEX_SHIFT = 1 << 63, 3
OWNERSHIPS = ["", "__strong ", "__weak ", "__unsafe_unretained "]
BLOCK_NAMES = {"_NSConcreteMallocBlock": "block", "_NSConcreteStackBlock": "stack block",
               "_NSConcreteGlobalBlock": "global block"}
LONGEST_TEXT = 200
SCALARS = {"c": "signed char", "C": "unsigned char", "s": "short", "S": "unsigned short", "i": "int",
           "I": "unsigned int", "l": "long", "L": "unsigned long", "q": "long", "Q": "unsigned long", "f": "float",
           "d": "double", "B": "unsigned char"}

Value = Any  # a gdb.Value


def read(address: int, size: int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(address, size))


def number_at(address: int, size: int = WORD) -> int:
    return int.from_bytes(read(address, size), "little")


def bits(value: Value) -> int:
    """A pointer or an integer, atomic or not, without a sign."""
    return int(value) % (1 << 64)


def runtime_variable(name: str) -> Value:
    symbol = gdb.lookup_global_symbol(name) or gdb.lookup_static_symbol(name)
    if not symbol:
        raise gdb.GdbError("Holdfast's runtime is not loaded yet, or has no debug information")
    return symbol.value(gdb.selected_frame()) if symbol.needs_frame else symbol.value()


def class_at(address: int) -> Value:
    # The program's own debug information has a `struct objc_class` too, but an empty one.
    return gdb.Value(address).cast(runtime_variable("hf_freed_class").type.pointer())


def class_name(cls: Value) -> str:
    while bits(cls["flags"]) & CLASS_HIDDEN:
        cls = class_at(bits(cls["superclass"]))
    name = str(cls["info"]["name"].string(errors="replace"))
    return BLOCK_NAMES.get(name, name)


def record_at(index: int) -> Value:
    chunks = runtime_variable("hf_record_chunks")
    chunk, position = divmod(index % RECORD_COUNT, RECORD_COUNT * WORD // chunks.type.sizeof)
    return chunks[chunk][position]


def is_handle(word: int) -> bool:
    return word & (HANDLE_MARK | TAG_MASK) == HANDLE_MARK


def load_weak(word: int) -> int:
    """What reading a variable with these bits would give."""
    if not is_handle(word):
        return word
    record = record_at(word >> HANDLE_INDEX_SHIFT)
    state = bits(record["state"])
    if (state ^ word) >> STATE_GENERATION_SHIFT or state & (STATE_DYING | STATE_CLEARED):
        return 0
    return -bits(record["negated_object"]) % (1 << 64)


def is_counted(address: int) -> bool:
    if not address or address & TAG_MASK:
        return False
    cls = class_at(number_at(address))
    if class_name(cls) in BLOCK_NAMES.values():
        return class_name(cls) == "block"
    return not bits(cls["flags"]) & (CLASS_META | CLASS_IMMORTAL)


def references(address: int) -> int:
    """The count of a counted object, or 0 once it is dying."""
    header = number_at(address - WORD)
    if not header & HEADER_RECORD:
        return 0 if header & HEADER_DYING else (header >> HEADER_COUNT_SHIFT) + 1
    state = bits(record_at(header >> HEADER_RECORD_SHIFT)["state"])
    return 0 if state & STATE_DYING else state >> STATE_COUNT_SHIFT & COUNT_MASK


def count_of(address: int) -> str:
    if not is_counted(address):
        return "not counted"
    count = references(address)
    return "count saturated" if count >= COUNT_LIMIT else f"count {count}" if count else "deallocating"


def ancestry(cls: Value) -> Iterator[Value]:
    while bits(cls):
        yield cls
        cls = class_at(bits(cls["superclass"]))


def ivars_of(cls: Value) -> Iterator[Value]:
    for each in reversed(list(ancestry(cls))):
        ivars = each["info"]["ivars"]
        for index in range(int(ivars["count"]) if bits(ivars) else 0):
            yield ivars["ivars"][index]


def text_at(address: int, length: int, is_wide: bool) -> str:
    shown = min(length, LONGEST_TEXT)
    data = read(address, shown * (1 + is_wide)) if shown else b""
    return data.decode("utf-16-le" if is_wide else "utf-8", "replace") + "..." * (length > shown)


def string_of(address: int, cls: Value) -> str | None:
    """The text of a literal, or of one of the built-in base's strings."""
    if class_name(cls) == "NSConstantString":
        return text_at(number_at(address + 24), number_at(address + 12, 4), bool(number_at(address + 8, 4) & 2))
    if class_name(cls) == "HfAppleLiteral":
        return text_at(number_at(address + 16), number_at(address + 24), bool(number_at(address + 8, 4) & 0x10))
    for ivar in ivars_of(cls):
        if ivar["name"].string() == "_text" and class_name(cls) in ("NSString", "NSMutableString"):
            text = address + int(ivar["offset"].dereference())
            return text_at(number_at(text), number_at(text + WORD), True)
    return None


def summarise(word: int) -> str:
    """One line about the object that a variable with these bits refers to. Raises gdb.error if there is none."""
    if is_handle(word):
        return f"weak {summarise(load_weak(word))}"
    if not word:
        return "nil"
    if word & TAG_MASK == STRING_TAG:
        return '@"' + "".join(chr(word >> 57 - 7 * index & 0x7F) for index in range(min(word >> 3 & 0xF, 8))) + '"'
    if word & TAG_MASK:
        tagged = class_at(bits(runtime_variable("hf_tagged_classes")[word & TAG_MASK]))
        return f"<{class_name(tagged)}: {word:#x}, tagged>"
    cls = class_at(number_at(word))
    if bits(cls) == bits(runtime_variable("hf_freed_class").address):
        return f"<freed object: {word:#x}>"
    if bits(cls["flags"]) & CLASS_META:
        return f"<class {class_name(class_at(word))}>"
    text = string_of(word, cls)
    if text is not None and not is_counted(word):
        return f'@"{text}"'
    return f"<{class_name(cls)}: {word:#x}, {count_of(word)}>" + ("" if text is None else f' @"{text}"')


def describe(word: int) -> str:
    try:
        return summarise(word)
    except gdb.error:
        return f"{word:#x} (not an object)"


def describe_ivar(address: int, ivar: Value) -> str:
    start, size = address + int(ivar["offset"].dereference()), int(ivar["size"])
    encoding = ivar["type"].string(errors="replace") if bits(ivar["type"]) else ""
    if encoding.startswith(("@", "#")):
        value = describe(number_at(start))
    elif encoding in SCALARS:
        value = gdb.Value(read(start, size), gdb.lookup_type(SCALARS[encoding])).format_string()
    elif encoding.startswith(("^", "*", ":")):
        value = f"{number_at(start):#x}"
    else:
        value = f"({size} bytes at {start:#x})"
    return f"{OWNERSHIPS[int(ivar['ownership'])]}{ivar['name'].string()} = {value}"


def describe_ivars(address: int) -> list[str]:
    ivars = ivars_of(class_at(number_at(address)))
    return [describe_ivar(address, ivar) for ivar in ivars if ivar["name"].string() != "isa"]


def is_class_type(structure: Any) -> bool:
    """A class is a structure that begins with an isa, or with its superclass."""
    structure = structure.strip_typedefs()
    if structure.code != gdb.TYPE_CODE_STRUCT or structure.tag == "objc_class":
        return False
    fields = structure.fields()
    if structure.tag in ("objc_object", "NSObject") or fields and fields[0].name in ("isa", "__isa"):
        return True
    return bool(fields) and fields[0].is_base_class and is_class_type(fields[0].type)


class ObjectPrinter:
    def __init__(self, text: str) -> None:
        self.text = text

    def to_string(self) -> str:
        return self.text


def find_printer(value: Value) -> ObjectPrinter | None:
    declared = value.type.strip_typedefs()
    try:
        if declared.code == gdb.TYPE_CODE_PTR and is_class_type(declared.target()):
            return ObjectPrinter(summarise(bits(value)))
        # Ivars are placed at load time, so the offsets in the debug information would show the wrong bytes.
        if is_class_type(declared) and value.address is not None and declared.fields()[0].is_base_class:
            return ObjectPrinter("{" + ", ".join(describe_ivars(bits(value.address))) + "}")
    except (gdb.error, gdb.GdbError, IndexError):
        pass  # a variable that has no value yet is left to gdb
    return None


class Holdfast(gdb.Command):  # type: ignore[misc]
    """Inspect Objective-C objects on the Holdfast runtime."""

    def __init__(self) -> None:
        super().__init__("holdfast", gdb.COMMAND_DATA, prefix=True)


class Object(gdb.Command):  # type: ignore[misc]
    """Print an object's class, count and ivars: holdfast object EXPRESSION"""

    def __init__(self) -> None:
        super().__init__("holdfast object", gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION)

    def invoke(self, argument: str, from_terminal: bool) -> None:
        word = evaluate(argument)
        print(describe(word))
        address = load_weak(word)
        if describe(address).startswith("<") and not address & TAG_MASK and "<freed" not in describe(address):
            for line in describe_ivars(address):
                print(f"  {line}")


class Pool(gdb.Command):  # type: ignore[misc]
    """List the releases that the selected thread's autorelease pools have pending, the next one first."""

    def __init__(self) -> None:
        super().__init__("holdfast pool", gdb.COMMAND_DATA, gdb.COMPLETE_NONE)

    def invoke(self, argument: str, from_terminal: bool) -> None:
        pool = runtime_variable("hf_pool")
        entries = range(bits(pool["array"]) + WORD, bits(pool["top"]), WORD)
        print(f"{len(entries)} pending release{'' if len(entries) == 1 else 's'}")
        for index in reversed(range(len(entries))):
            print(f"  #{index} {describe(number_at(entries[index]))}")


def evaluate(expression: str) -> int:
    try:
        return bits(gdb.parse_and_eval(expression))
    except gdb.error as error:
        raise gdb.GdbError(str(error)) from None


class Count(gdb.Function):  # type: ignore[misc]
    """$count(OBJECT) is the object's retain count: 0 for nil or a dying object, and -1 if it is not counted."""

    def __init__(self) -> None:
        super().__init__("count")

    def invoke(self, value: Value) -> int:
        address = load_weak(bits(value))
        return references(address) if is_counted(address) else -1 if address else 0


gdb.pretty_printers.append(find_printer)
for extension in (Holdfast, Object, Pool, Count):
    extension()
