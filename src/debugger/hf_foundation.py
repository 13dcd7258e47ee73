"""Reads strings, numbers and collections from memory. Each is known by the ivars of its concrete class."""
import struct
from collections.abc import Iterator
from typing import NamedTuple

from hf_host import debugger
from hf_runtime import WORD, Ivar, ancestry, class_name, class_of, fact, ivars_of, load_weak, number_at, tag_of

# clang, not the runtime, chooses how a short literal is packed into a pointer.
STRING_TAG = 4
LONGEST_TEXT = 200
# What `struct` calls the types of these encodings.
SCALARS = {"c": "b", "C": "B", "s": "h", "S": "H", "i": "i", "I": "I", "l": "q", "L": "Q", "q": "q", "Q": "Q",
           "f": "f", "d": "d", "B": "B"}


def scalar_at(address: int, encoding: str) -> str:
    layout = "<" + SCALARS[encoding]
    [number] = struct.unpack(layout, debugger().read(address, struct.calcsize(layout)))
    return f"{number:.7g}" if encoding == "f" else str(number)


class Instance:
    """An object that is in memory."""

    def __init__(self, address: int) -> None:
        self.address = address
        self.classes = [class_name(cls) for cls in ancestry(class_of(address))]
        self.ivars: dict[str, Ivar] = {ivar.name: ivar for ivar in ivars_of(class_of(address))}

    def has(self, kind: str, ivar: str) -> bool:
        """Whether it is an NSArray, say, of one of Foundation's own classes that has this ivar."""
        if kind not in self.classes or ivar not in self.ivars:
            return False
        return class_name(self.ivars[ivar].owner).startswith(("GS", "NS"))

    def place(self, ivar: str) -> int:
        return self.address + self.ivars[ivar].offset

    def number(self, ivar: str) -> int:
        return number_at(self.place(ivar), self.ivars[ivar].size)


def text_at(address: int, length: int, encoding: str) -> str:
    shown = min(length, LONGEST_TEXT)
    unit = 2 if encoding == "utf-16-le" else 1
    data = debugger().read(address, shown * unit) if shown else b""
    return data.decode(encoding, "replace") + ("..." if length > shown else "")


def tagged_string(word: int) -> str:
    length = min(word >> 3 & 0xF, 8)
    return "".join(chr(word >> 57 - 7 * index & 0x7F) for index in range(length))


def string_of(word: int) -> str | None:
    if tag_of(word):
        return tagged_string(word) if tag_of(word) == STRING_TAG else None
    string = Instance(word)
    # The two forms of a literal are clang's.
    if string.classes[0] == "NSConstantString":
        is_wide = number_at(word + 8, 4) & 2
        return text_at(number_at(word + 24), number_at(word + 12, 4), "utf-16-le" if is_wide else "utf-8")
    if string.classes[0] == "HfAppleLiteral":
        is_wide = number_at(word + 8, 4) & 0x10
        return text_at(number_at(word + 16), number_at(word + 24), "utf-16-le" if is_wide else "utf-8")
    # GNUstep Base's flags begin with the bit "wide".
    if string.has("NSString", "_contents"):
        is_wide = string.number("_flags") & 1
        return text_at(string.number("_contents"), string.number("_count"), "utf-16-le" if is_wide else "latin-1")
    # The small base's structure begins with the address and the length.
    if string.has("NSString", "_text"):
        return text_at(number_at(string.place("_text")), number_at(string.place("_text") + WORD), "utf-16-le")
    return None


def tagged_number(word: int) -> str | None:
    """Base keeps an integer above the tag. A double's lowest bits, where the tag is, repeat those above them."""
    tag_mask = fact("object.tag_mask")
    shift = tag_mask.bit_length()
    name = class_name(class_of(word))
    if name == "NSSmallInt":
        return str(int.from_bytes(word.to_bytes(WORD, "little"), "little", signed=True) >> shift)
    if name == "NSSmallExtendedDouble":
        lowest = tag_mask if word >> shift & 1 else 0
    elif name in ("NSSmallRepeatingDouble", "NSSmallFloat"):
        lowest = word >> shift & tag_mask
    else:
        return None
    [number] = struct.unpack("<d", (word & ~tag_mask | lowest).to_bytes(WORD, "little"))
    return f"{number:.7g}" if name == "NSSmallFloat" else str(number)


def number_of(word: int) -> str | None:
    if tag_of(word):
        return tagged_number(word)
    number = Instance(word)
    if not number.has("NSNumber", "value"):
        return None
    if "Bool" in number.classes[0]:
        return "YES" if number.number("value") else "NO"
    return scalar_at(number.place("value"), number.ivars["value"].encoding)


class Contents(NamedTuple):
    brackets: tuple[str, str]
    size: int
    entries: Iterator[tuple[int, ...]]  # each an element, or a key and its value


def array_contents(brackets: tuple[str, str], elements: int, count: int) -> Contents:
    return Contents(brackets, count, ((number_at(elements + index * WORD),) for index in range(count)))


def table_entries(table: int, words: int) -> Iterator[tuple[int, ...]]:
    """From Base's GSIMap.h. A table is a zone, a count, a count of buckets and the buckets. A bucket is a count and a
    list. An entry is the next one, a key and perhaps a value."""
    buckets = number_at(table + 3 * WORD)
    for index in range(number_at(table + 2 * WORD)):
        entry = number_at(buckets + (2 * index + 1) * WORD)
        while entry:
            yield tuple(load_weak(number_at(entry + (1 + position) * WORD)) for position in range(words))
            entry = number_at(entry)


def table_contents(brackets: tuple[str, str], table: int, words: int) -> Contents:
    return Contents(brackets, number_at(table + WORD), table_entries(table, words))


def contents_of(address: int) -> Contents | None:
    collection = Instance(address)
    if collection.has("NSArray", "_contents_array"):
        return array_contents(("@[", "]"), collection.number("_contents_array"), collection.number("_count"))
    if collection.has("NSOrderedSet", "array"):
        array = collection.place("array")
        return array_contents(("{(", ")}"), number_at(array), number_at(array + WORD, 4))
    if collection.has("NSDictionary", "map"):
        return table_contents(("@{", "}"), collection.place("map"), 2)
    if collection.has("NSSet", "map"):
        return table_contents(("{(", ")}"), collection.place("map"), 1)
    # These two begin with the fields of a table.
    if collection.has("NSMapTable", "buckets"):
        return table_contents(("@{", "}"), collection.place("zone"), 2)
    if collection.has("NSHashTable", "buckets"):
        return table_contents(("{(", ")}"), collection.place("zone"), 1)
    return None
