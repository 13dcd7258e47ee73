"""The text that both debuggers show for objects, ivars and pools. Nothing here runs code, so it works on a core."""
import json
from itertools import islice

from hf_foundation import SCALARS, Contents, contents_of, number_of, scalar_at, string_of
from hf_host import BitField, Failure, debugger
from hf_runtime import (Ivar, class_name, class_of, fact, has_flag, is_counted, is_freed, is_handle, ivars_of,
                        load_weak, number_at, pool_entries, references, selector_name, tag_of)

# How many elements a summary has, those of nested collections included. Summaries are also in backtraces.
FEW_ELEMENTS, MANY_ELEMENTS = 10, 1000
# A collection may hold itself.
DEEPEST_NESTING = 8


def count_text(address: int) -> str:
    if not is_counted(address):
        return "not counted"
    count = references(address)
    if count >= fact("record.count_limit"):
        return "count saturated"
    return f"count {count}" if count else "deallocating"


class Literals:
    """Writes strings, numbers and collections as they would be written in the source."""

    def __init__(self, most_elements: int) -> None:
        self.room = most_elements

    def of(self, word: int, depth: int = 0) -> str | None:
        if (text := string_of(word)) is not None:
            return "@" + json.dumps(text, ensure_ascii=False)
        if (text := number_of(word)) is not None:
            return "@" + text
        contents = None if tag_of(word) else contents_of(word)
        return self.collection(contents, depth) if contents else None

    def collection(self, contents: Contents, depth: int) -> str:
        shown = []
        for entry in islice(contents.entries, contents.size if depth < DEEPEST_NESTING else 0):
            if self.room <= 0:
                break
            self.room -= 1
            shown.append(": ".join(self.element(word, depth + 1) for word in entry))
        if len(shown) < contents.size:
            shown.append(f"... {contents.size - len(shown)} more")
        opening, closing = contents.brackets
        return opening + ", ".join(shown) + closing

    def element(self, word: int, depth: int) -> str:
        try:
            literal = self.of(word, depth) if word and not is_freed(word) else None
        except Failure:
            literal = None
        return literal or describe(word, most_elements=0)


def summarise(word: int, most_elements: int = FEW_ELEMENTS) -> str:
    """One line about the object that a variable with these bits refers to. Raises Failure if there is none."""
    if not word:
        return "nil"
    if is_handle(word):
        return f"weak {summarise(load_weak(word), most_elements)}"
    if is_freed(word):
        return f"<freed object: {word:#x}>"
    cls = class_of(word)
    if has_flag(cls, "meta"):
        return f"<class {class_name(word)}>"
    # An object that is being made or destroyed may have no contents to read.
    try:
        literal = Literals(most_elements).of(word) if most_elements else None
    except Failure:
        literal = None
    if literal and not is_counted(word):
        return literal
    identity = f"<{class_name(cls)}: {word:#x}, {'tagged' if tag_of(word) else count_text(word)}>"
    return f"{identity} {literal}" if literal else identity


def describe(word: int, most_elements: int = FEW_ELEMENTS) -> str:
    try:
        return summarise(word, most_elements)
    except Failure:
        return f"{word:#x} (not an object)"


def summarise_selector(selector: int) -> str:
    name = selector_name(selector)
    if not name or not name.isprintable():
        raise Failure(f"{selector:#x} is not a selector")
    return f"@selector({name})"


def bit_field_at(address: int, field: BitField) -> int:
    size = (field.first_bit + field.width + 7) // 8
    value = number_at(address, size) >> field.first_bit & (1 << field.width) - 1
    is_negative = field.is_signed and value >> field.width - 1
    return value - (1 << field.width) if is_negative else value


def shares_bytes(ivar: Ivar, ivars: list[Ivar]) -> bool:
    """The GNUstep ABI lists a bit-field with its whole type, so this is the only sign of one."""
    return any(other is not ivar and other.offset < ivar.offset + ivar.size and ivar.offset < other.offset + other.size
               for other in ivars)


def ivar_text(instance: int, ivar: Ivar, ivars: list[Ivar]) -> str:
    address = instance + ivar.offset
    if ivar.encoding.startswith(("@", "#")):
        return describe(number_at(address))
    declared = debugger().declared_ivar(class_name(ivar.owner), ivar.name, address)
    if isinstance(declared, BitField):
        return str(bit_field_at(address, declared))
    if declared:
        return declared
    if ivar.encoding in SCALARS and not shares_bytes(ivar, ivars):
        return scalar_at(address, ivar.encoding)
    if ivar.encoding.startswith(("^", "*", ":")):
        return f"{number_at(address):#x}"
    return f"({ivar.size} bytes at {address:#x})"


def describe_ivars(word: int) -> list[str]:
    """Those of the object's own class, whatever the type of the variable. Empty for what has none."""
    address = load_weak(word)
    if not address or tag_of(address) or is_freed(address) or has_flag(class_of(address), "meta"):
        return []
    ivars = ivars_of(class_of(address))
    return [f"{ivar.qualifier}{ivar.name} = {ivar_text(address, ivar, ivars)}" for ivar in ivars if ivar.name != "isa"]


def summarise_instance(word: int) -> str:
    return "{" + ", ".join(describe_ivars(word)) + "}"


def object_report(expression: str) -> str:
    word = debugger().evaluate(expression).bits
    if word is None:
        raise Failure(f"{expression} is neither an object nor an address")
    try:
        return "\n  ".join([summarise(word, MANY_ELEMENTS), *describe_ivars(word)])
    except Failure:
        fact("version")  # The reason may be the runtime's absence.
        return describe(word)


def pool_report() -> str:
    entries = pool_entries()
    heading = f"{len(entries)} pending release{'' if len(entries) == 1 else 's'}"
    return "\n  ".join([heading, *(f"#{index} {describe(entries[index])}" for index in reversed(range(len(entries))))])


def retain_count(word: int) -> int:
    """0 for nil or a dying object, and -1 if it is not counted."""
    address = load_weak(word)
    if not address:
        return 0
    return references(address) if is_counted(address) else -1
