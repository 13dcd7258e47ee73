"""The adapter for gdb: its printers and commands."""
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import gdb  # type: ignore[import]

import hf_host
from hf_gdb_offsets import Offsets, definitions, is_class_type
from hf_gdb_step import Stepper, address_of, own_code, place_of
from hf_host import BitField, Failure, Result
from hf_messages import print_object
from hf_runtime import forget_facts
from hf_stepping import is_in_runtime
from hf_summary import object_report, pool_report, retain_count, summarise, summarise_instance, summarise_selector

Value = Any  # a gdb.Value
INTEGERS = (gdb.TYPE_CODE_PTR, gdb.TYPE_CODE_INT, gdb.TYPE_CODE_CHAR, gdb.TYPE_CODE_BOOL, gdb.TYPE_CODE_ENUM)


@contextmanager
def errors_as_failures() -> Iterator[None]:
    try:
        yield
    except gdb.error as error:
        raise Failure(str(error)) from None


def bits(value: Value) -> int:
    return int(value) % (1 << 64)


def result_of(value: Value) -> Result:
    code = value.type.strip_typedefs().code
    return Result(int(value) if code in INTEGERS else None, code == gdb.TYPE_CODE_PTR, value.format_string())


@contextmanager
def breakpoints_ignored() -> Iterator[None]:
    enabled = [each for each in gdb.breakpoints() if each.enabled and each.visible]
    for each in enabled:
        each.enabled = False
    try:
        yield
    finally:
        for each in enabled:
            each.enabled = True


class Gdb:
    def read(self, address: int, size: int) -> bytes:
        if not 0 <= address < address + size <= 1 << 64:
            raise Failure(f"cannot read at {address:#x}")
        with errors_as_failures():
            return bytes(gdb.selected_inferior().read_memory(address, size))

    def address_of(self, symbol: str) -> int:
        with errors_as_failures():
            return address_of(symbol)

    def thread_pointer(self) -> int:
        is_arm = "aarch64" in gdb.selected_inferior().architecture().name()
        with errors_as_failures():
            return bits(gdb.parse_and_eval("$tpidr" if is_arm else "$fs_base"))

    def evaluate(self, expression: str) -> Result:
        with errors_as_failures():
            return result_of(gdb.parse_and_eval(expression))

    def call(self, expression: str) -> Result:
        with (gdb.with_parameter("unwindonsignal", True), gdb.with_parameter("suppress-cli-notifications", True),
              gdb.with_parameter("language", "c"), breakpoints_ignored()):
            return self.evaluate(expression)

    def can_call(self) -> bool:
        if not gdb.selected_thread() or is_core():
            return False
        return not is_in_runtime(place_of(gdb.newest_frame()), own_code())

    def declared_ivar(self, class_name: str, name: str, address: int) -> str | BitField | None:
        field = next((each for declared in definitions(class_name) for each in declared.fields() if each.name == name),
                     None)
        if field and field.bitsize:
            return BitField(field.bitpos % 8, field.bitsize, field.type.strip_typedefs().is_signed)
        with errors_as_failures():
            return gdb.Value(address).cast(field.type.pointer()).dereference().format_string() if field else None


def is_core() -> bool:
    connection = gdb.selected_inferior().connection
    return bool(connection and connection.type == "core")


class Text:
    def __init__(self, text: str) -> None:
        self.text = text

    def to_string(self) -> str:
        return self.text


def summary_of(value: Value) -> str | None:
    declared = value.type.strip_typedefs()
    if declared.code == gdb.TYPE_CODE_PTR:
        target = declared.target().strip_typedefs()
        if target.tag == "objc_selector":
            return summarise_selector(bits(value))
        return summarise(bits(value)) if target.tag == "objc_class" or is_class_type(target) else None
    # The ivars of its own class, which may be more than the type has. A block keeps its captures.
    if is_class_type(declared) and value.address is not None and "__isa" not in declared.keys():
        return summarise_instance(bits(value.address))
    return None


def find_printer(value: Value) -> Text | None:
    try:
        summary = summary_of(value)
    except (gdb.error, Failure):
        return None  # A variable that has no value yet is left to gdb.
    return None if summary is None else Text(summary)


class Command(gdb.Command):  # type: ignore[misc]
    def __init__(self, name: str, action: Callable[[str], str | None], help_text: str, is_prefix: bool = False) -> None:
        self.__doc__ = help_text
        super().__init__(name, gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION, is_prefix)
        self.action = action

    def invoke(self, argument: str, from_terminal: bool) -> None:
        try:
            text = self.action(argument)
        except Failure as failure:
            raise gdb.GdbError(str(failure)) from None
        if text is not None:
            print(text)


class Count(gdb.Function):  # type: ignore[misc]
    """$count(OBJECT) is the object's retain count: 0 for nil or a dying object, and -1 if it is not counted."""

    def __init__(self) -> None:
        super().__init__("count")

    def invoke(self, value: Value) -> int:
        try:
            return retain_count(bits(value))
        except Failure as failure:
            raise gdb.GdbError(str(failure)) from None


class LoadWatcher(gdb.Breakpoint):  # type: ignore[misc]
    """A breakpoint's condition may name an ivar before the program has first stopped."""
    FUNCTION = "hf_classes_were_linked"

    def __init__(self, offsets: Offsets) -> None:
        super().__init__(self.FUNCTION, internal=True)
        self.offsets = offsets

    def stop(self) -> bool:
        self.offsets.correct()
        return False


class Images:
    """Keeps up with what the program loads."""

    def __init__(self) -> None:
        self.offsets = Offsets()
        self.watcher: LoadWatcher | None = None

    def add(self, image: Any) -> None:
        forget_facts()
        if not self.watcher and image.lookup_static_symbol(LoadWatcher.FUNCTION):
            self.watcher = LoadWatcher(self.offsets)
        if image.lookup_static_symbol("objc_class", gdb.SYMBOL_STRUCT_DOMAIN):
            self.offsets.forget()
        # A core never stops.
        if is_core():
            self.offsets.correct()


def install() -> None:
    hf_host.use(Gdb())
    gdb.pretty_printers.append(find_printer)
    Count()
    Command("holdfast", lambda _: str(gdb.execute("help holdfast", to_string=True)), "Inspect Objective-C objects.",
            is_prefix=True)
    Command("holdfast object", object_report, "Print an object's class, count and ivars: holdfast object EXPRESSION")
    Command("holdfast pool", lambda _: pool_report(), "List the selected thread's pending releases, the next first.")
    # `po` is gdb's alias for this.
    Command("print-object", print_object, "Print an object's description: po EXPRESSION\nIt may have messages.")

    stepper = Stepper()
    Command("holdfast before-step", lambda _: stepper.begin(), "Prepare for a step. The hook of `step` runs this.")
    gdb.execute("define hook-step\nholdfast before-step\nend")
    gdb.events.exited.connect(lambda _: stepper.remove_sentry())

    images = Images()
    for image in gdb.objfiles():
        images.add(image)
    images.offsets.correct()
    gdb.events.new_objfile.connect(lambda event: images.add(event.new_objfile))
    gdb.events.stop.connect(lambda _: images.offsets.correct())
    gdb.events.stop.connect(stepper.on_stop)
