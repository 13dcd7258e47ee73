"""Reads the runtime's structures, by the facts that it gives in `holdfast_layout`. Nothing here runs code."""
from collections.abc import Iterator
from typing import NamedTuple

from hf_host import Failure, debugger

WORD = 8
LAYOUT_VERSION, FACT_NAME_SIZE = 1, 56
OWNERSHIPS = {"strong": "__strong ", "weak": "__weak ", "unretained": "__unsafe_unretained "}
BLOCK_NAMES = {"_NSConcreteMallocBlock": "block", "_NSConcreteStackBlock": "stack block",
               "_NSConcreteGlobalBlock": "global block"}
# This ends the walk up from what only looks like a class.
DEEPEST_CLASS = 1000


def number_at(address: int, size: int = WORD) -> int:
    return int.from_bytes(debugger().read(address, size), "little")


def c_string_at(address: int) -> str:
    text = b""
    while address and b"\0" not in text:
        try:
            text += debugger().read(address + len(text), 256)
        except Failure:
            # The text is near the end of what can be read.
            text += debugger().read(address + len(text), 1)
    return text.partition(b"\0")[0].decode(errors="replace")


_facts: dict[str, int] = {}


def forget_facts() -> None:
    """The addresses among the facts belong to one process."""
    _facts.clear()


def read_facts() -> dict[str, int]:
    try:
        address = debugger().address_of("holdfast_layout")
    except Failure:
        raise Failure("Holdfast's runtime is not loaded") from None
    found = {}
    while name := c_string_at(address):
        found[name] = number_at(address + FACT_NAME_SIZE)
        address += FACT_NAME_SIZE + WORD
    return found


def fact(name: str) -> int:
    if not _facts:
        _facts.update(read_facts())
    if _facts.get("version") != LAYOUT_VERSION or name not in _facts:
        raise Failure("the program runs another version of Holdfast; use the script that came with that one")
    return _facts[name]


def is_loaded() -> bool:
    try:
        return bool(fact("version"))
    except Failure:
        return False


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


def ancestry(cls: int) -> Iterator[int]:
    """The class, and then its superclasses."""
    for _ in range(DEEPEST_CLASS):
        if not cls:
            return
        yield cls
        cls = superclass_of(cls)
    raise Failure("not a class")


def class_name(cls: int) -> str:
    shown = next((each for each in ancestry(cls) if not has_flag(each, "hidden")), cls)
    name = c_string_at(info_word(shown, "name"))
    return BLOCK_NAMES.get(name, name)


def class_of(word: int) -> int:
    """Raises Failure if the bits are not those of an object."""
    cls = number_at(fact("object.tagged_classes") + tag_of(word) * WORD if tag_of(word) else word)
    if not has_flag(number_at(cls), "meta"):
        raise Failure(f"{word:#x} is not an object")
    return cls


def is_freed(word: int) -> bool:
    return not tag_of(word) and number_at(word) == fact("object.freed_class")


def class_table() -> bytes:
    """The slots of the table of classes' names. They change when a class is added."""
    array = number_at(fact("class_names") + fact("table.array"))
    if not array:
        return b""
    count = number_at(array + fact("table_array.mask")) + 1
    return debugger().read(array + fact("table_array.slots"), count * fact("table_slot.stride"))


def all_classes() -> Iterator[int]:
    slots = class_table()
    for start in range(fact("table_slot.item"), len(slots), fact("table_slot.stride")):
        name = int.from_bytes(slots[start:start + WORD], "little")
        if name and (cls := number_at(name + fact("name.value"))):
            yield cls


def instance_size(cls: int) -> int:
    return number_at(number_at(cls + fact("class.info")) + fact("class_info.instance_size"), 4)


def selector_name(selector: int) -> str:
    return c_string_at(number_at(selector + fact("selector.name")))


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


class Ivar(NamedTuple):
    owner: int  # the class that declares it
    name: str
    encoding: str
    offset: int
    size: int
    qualifier: str


def ivar_at(owner: int, address: int) -> Ivar:
    ownership = number_at(address + fact("ivar.flags"), 4) & fact("ivar.flags.ownership")
    return Ivar(owner=owner,
                name=c_string_at(number_at(address + fact("ivar.name"))),
                encoding=c_string_at(number_at(address + fact("ivar.type"))),
                offset=number_at(number_at(address + fact("ivar.offset_address")), 4),
                size=number_at(address + fact("ivar.size"), 4),
                qualifier="".join(text for kind, text in OWNERSHIPS.items() if fact(f"ivar.flags.{kind}") == ownership))


def own_ivars(cls: int) -> list[Ivar]:
    ivars = info_word(cls, "ivars")
    count = number_at(ivars + fact("ivar_list.count"), 4) if ivars else 0
    return [ivar_at(cls, ivars + fact("ivar_list.ivars") + index * fact("ivar.stride")) for index in range(count)]


def ivars_of(cls: int) -> list[Ivar]:
    """Inherited ones first."""
    return [ivar for each in reversed(list(ancestry(cls))) for ivar in own_ivars(each)]


def pool_entries() -> list[int]:
    """What the selected thread's pools will release, the oldest first."""
    offset = number_at(fact("pool.thread_offset_address"))
    if not offset:
        return []
    pool = (debugger().thread_pointer() + offset) % (1 << 64)
    array = number_at(pool + fact("pool.array"))
    if not array:
        return []
    first = array + fact("pool.array.first_entry")
    return [number_at(entry) for entry in range(first, number_at(pool + fact("pool.top")), WORD)]
