"""Teaches gdb about Holdfast's objects, weak variables, counts and autorelease pools.

    gdb -x PREFIX/lib/holdfast/holdfast-gdb.py ./program

It only reads memory, so it also works on a core dump and never changes a count. The runtime describes its own layouts
in `holdfast_layout`.
"""
from collections.abc import Iterator
from typing import Any, NamedTuple

import gdb  # type: ignore[import]

WORD = 8
LAYOUT_VERSION, FACT_NAME_SIZE = 1, 56
# clang, not the runtime, chooses how a short literal is packed into a pointer.
STRING_TAG = 4
OWNERSHIPS = {"strong": "__strong ", "weak": "__weak ", "unretained": "__unsafe_unretained "}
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


def c_string_at(address: int) -> str:
    if not address:
        return ""
    return str(gdb.Value(address).cast(gdb.lookup_type("char").pointer()).string(errors="replace"))


def runtime_address(name: str) -> int:
    try:
        return bits(gdb.parse_and_eval(f"&{name}"))
    except gdb.error:
        raise gdb.GdbError(f"Holdfast's runtime is not loaded yet, or has no symbol {name}") from None


facts: dict[str, int] = {}


def read_facts() -> dict[str, int]:
    found, address = {}, runtime_address("holdfast_layout")
    while name := read(address, FACT_NAME_SIZE).rstrip(b"\0").decode():
        found[name] = number_at(address + FACT_NAME_SIZE)
        address += FACT_NAME_SIZE + WORD
    if found.get("version") != LAYOUT_VERSION:
        raise gdb.GdbError("the program runs another version of Holdfast; use the holdfast-gdb.py that came with it")
    return found


def fact(name: str) -> int:
    if not facts:
        facts.update(read_facts())
    return facts[name]


def extract(word: int, mask_name: str) -> int:
    mask = fact(mask_name)
    return (word & mask) // (mask & -mask)


def tag_of(word: int) -> int:
    return word & fact("object.tag_mask")


def has_flag(cls: int, name: str) -> bool:
    return bool(number_at(cls + fact("class.flags"), 4) & fact(f"class.flags.{name}"))


def superclass_of(cls: int) -> int:
    return number_at(cls + fact("class.superclass"))


def info_word(cls: int, name: str) -> int:
    return number_at(number_at(cls + fact("class.info")) + fact(f"class_info.{name}"))


def class_name(cls: int) -> str:
    while has_flag(cls, "hidden"):
        cls = superclass_of(cls)
    name = c_string_at(info_word(cls, "name"))
    return BLOCK_NAMES.get(name, name)


def record_word(index: int, name: str) -> int:
    chunk, position = divmod(index, fact("record.per_chunk"))
    record = number_at(fact("record.chunks") + chunk * WORD) + position * fact("record.stride")
    return number_at(record + fact(f"record.{name}"))


def is_handle(word: int) -> bool:
    return bool(word & fact("weak_handle.mark")) and not tag_of(word)


def load_weak(word: int) -> int:
    """What reading a variable with these bits would give."""
    if not is_handle(word):
        return word
    index = extract(word, "weak_handle.record_index")
    state = record_word(index, "state")
    if (state ^ word) & fact("record.state.generation"):
        return 0
    if state & (fact("record.state.dying") | fact("record.state.cleared")):
        return 0
    return -record_word(index, "negated_object") % (1 << 64)


def is_counted(address: int) -> bool:
    if not address or tag_of(address):
        return False
    cls = number_at(address)
    if class_name(cls) in BLOCK_NAMES.values():
        return class_name(cls) == "block"
    return not has_flag(cls, "meta") and not has_flag(cls, "immortal")


def references(address: int) -> int:
    """The count of a counted object, or 0 once it is dying."""
    header = number_at(address - fact("header.size"))
    if header & fact("header.dying"):
        return 0
    if not header & fact("header.has_record"):
        return extract(header, "header.count_less_one") + 1
    return extract(record_word(extract(header, "header.record_index"), "state"), "record.state.count")


def count_of(address: int) -> str:
    if not is_counted(address):
        return "not counted"
    count = references(address)
    if count >= fact("record.count_limit"):
        return "count saturated"
    return f"count {count}" if count else "deallocating"


class Ivar(NamedTuple):
    name: str
    encoding: str
    offset: int
    size: int
    qualifier: str


def ivar_at(address: int) -> Ivar:
    ownership = number_at(address + fact("ivar.flags"), 4) & fact("ivar.flags.ownership")
    return Ivar(name=c_string_at(number_at(address + fact("ivar.name"))),
                encoding=c_string_at(number_at(address + fact("ivar.type"))),
                offset=number_at(number_at(address + fact("ivar.offset_address")), 4),
                size=number_at(address + fact("ivar.size"), 4),
                qualifier="".join(text for kind, text in OWNERSHIPS.items() if fact(f"ivar.flags.{kind}") == ownership))


def ivars_of(cls: int) -> Iterator[Ivar]:
    """Inherited ones first."""
    if superclass_of(cls):
        yield from ivars_of(superclass_of(cls))
    ivars = info_word(cls, "ivars")
    for index in range(number_at(ivars + fact("ivar_list.count"), 4) if ivars else 0):
        yield ivar_at(ivars + fact("ivar_list.ivars") + index * fact("ivar.stride"))


def text_at(address: int, length: int, is_wide: bool) -> str:
    shown = min(length, LONGEST_TEXT)
    data = read(address, shown * (1 + is_wide)) if shown else b""
    return data.decode("utf-16-le" if is_wide else "utf-8", "replace") + "..." * (length > shown)


def string_of(address: int, cls: int) -> str | None:
    """The text of a literal, or of one of the built-in base's strings."""
    if class_name(cls) == "NSConstantString":
        return text_at(number_at(address + 24), number_at(address + 12, 4), bool(number_at(address + 8, 4) & 2))
    if class_name(cls) == "HfAppleLiteral":
        return text_at(number_at(address + 16), number_at(address + 24), bool(number_at(address + 8, 4) & 0x10))
    for ivar in ivars_of(cls):
        if ivar.name == "_text" and class_name(cls) in ("NSString", "NSMutableString"):
            text = address + ivar.offset
            return text_at(number_at(text), number_at(text + WORD), True)
    return None


def summarise(word: int) -> str:
    """One line about the object that a variable with these bits refers to. Raises gdb.error if there is none."""
    if is_handle(word):
        return f"weak {summarise(load_weak(word))}"
    if not word:
        return "nil"
    if tag_of(word) == STRING_TAG:
        return '@"' + "".join(chr(word >> 57 - 7 * index & 0x7F) for index in range(min(word >> 3 & 0xF, 8))) + '"'
    if tag_of(word):
        tagged = number_at(fact("object.tagged_classes") + tag_of(word) * WORD)
        return f"<{class_name(tagged)}: {word:#x}, tagged>"
    cls = number_at(word)
    if cls == fact("object.freed_class"):
        return f"<freed object: {word:#x}>"
    if has_flag(cls, "meta"):
        return f"<class {class_name(word)}>"
    text = string_of(word, cls)
    if text is not None and not is_counted(word):
        return f'@"{text}"'
    return f"<{class_name(cls)}: {word:#x}, {count_of(word)}>" + ("" if text is None else f' @"{text}"')


def describe(word: int) -> str:
    try:
        return summarise(word)
    except gdb.error:
        return f"{word:#x} (not an object)"


def describe_ivar(address: int, ivar: Ivar) -> str:
    start, size, encoding = address + ivar.offset, ivar.size, ivar.encoding
    if encoding.startswith(("@", "#")):
        value = describe(number_at(start))
    elif encoding in SCALARS:
        value = gdb.Value(read(start, size), gdb.lookup_type(SCALARS[encoding])).format_string()
    elif encoding.startswith(("^", "*", ":")):
        value = f"{number_at(start):#x}"
    else:
        value = f"({size} bytes at {start:#x})"
    return f"{ivar.qualifier}{ivar.name} = {value}"


def describe_ivars(address: int) -> list[str]:
    ivars = ivars_of(number_at(address))
    return [describe_ivar(address, ivar) for ivar in ivars if ivar.name != "isa"]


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
        if describe(address).startswith("<") and not tag_of(address) and "<freed" not in describe(address):
            for line in describe_ivars(address):
                print(f"  {line}")


class Pool(gdb.Command):  # type: ignore[misc]
    """List the releases that the selected thread's autorelease pools have pending, the next one first."""

    def __init__(self) -> None:
        super().__init__("holdfast pool", gdb.COMMAND_DATA, gdb.COMPLETE_NONE)

    def invoke(self, argument: str, from_terminal: bool) -> None:
        pool = runtime_address("hf_pool")
        first = number_at(pool + fact("pool.array")) + fact("pool.array.first_entry")
        entries = range(first, number_at(pool + fact("pool.top")), WORD)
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


# The addresses among the facts belong to one run.
gdb.events.new_objfile.connect(lambda event: facts.clear())
gdb.pretty_printers.append(find_printer)
for extension in (Holdfast, Object, Pool, Count):
    extension()
