"""The adapter for lldb: its formatters and commands."""
import re
from collections.abc import Callable
from typing import Any

import lldb  # type: ignore[import]

import hf_host
from hf_foundation import contents_of
from hf_host import BitField, Failure, Result
from hf_lldb_step import Plan, StopHook, has_runtime, own_code, place_of  # noqa: F401 (lldb names the classes)
from hf_messages import print_object
from hf_runtime import Ivar, class_name, class_of, forget_facts, has_flag, ivars_of, load_weak, tag_of
from hf_stepping import is_in_runtime
from hf_summary import (MANY_ELEMENTS, bit_field_at, object_report, pool_report, summarise, summarise_instance,
                        summarise_selector)

Value = Any  # an lldb.SBValue
Type = Any  # an lldb.SBType
CALL_TIMEOUT_MICROSECONDS = 10_000_000


def unsigned(value: Value) -> int:
    value = value.GetNonSyntheticValue()
    # lldb gives a block no value as a number.
    if value.GetType().GetTypeFlags() & lldb.eTypeIsBlock:
        return int(value.GetData().GetAddress(lldb.SBError(), 0))
    return int(value.GetValueAsUnsigned())


def value_at_path(frame: Any, path: str) -> Value:
    """The value of a path such as `_owner->_range.length`, or None. It goes by `Children`, and runs no code."""
    if not re.fullmatch(r"[A-Za-z_]\w*((->|\.)[A-Za-z_]\w*|\[\d+\])*", path):
        return None
    first, *steps = re.findall(r"\w+", path)
    value = frame.FindVariable(first) or frame.FindVariable("self").GetChildMemberWithName(first)
    for step in steps:
        if step.isdigit():
            value = value.GetChildAtIndex(int(step), lldb.eNoDynamicValues, True)
        else:
            value = value.GetChildMemberWithName(step)
    return value or None


def result_of(value: Value) -> Result:
    if value.GetError().Fail():
        raise Failure(value.GetError().GetCString().strip().removeprefix("error: "))
    flags = value.GetType().GetTypeFlags()
    is_pointer = bool(flags & (lldb.eTypeIsPointer | lldb.eTypeIsBlock))
    bits = None
    if is_pointer or flags & (lldb.eTypeIsInteger | lldb.eTypeIsEnumeration):
        bits = value.GetValueAsSigned() if flags & lldb.eTypeIsSigned else unsigned(value)
    return Result(bits, is_pointer, text_of(value))


def text_of(value: Value) -> str:
    if text := value.GetSummary() or value.GetValue():
        return str(text)
    members = (text_of(each) if each.name.startswith("[") else f"{each.name} = {text_of(each)}" for each in value)
    return "{" + ", ".join(members) + "}"


class Lldb:
    def __init__(self) -> None:
        self.frame: Any = None
        self.target: Any = None
        self.process_id = None

    def select(self, target: Any, frame: Any) -> None:
        """lldb gives each formatter and command its context."""
        self.target, self.frame = target, frame
        if target.GetProcess().GetUniqueID() != self.process_id:
            self.process_id = target.GetProcess().GetUniqueID()
            forget_facts()

    def read(self, address: int, size: int) -> bytes:
        error = lldb.SBError()
        data = self.target.GetProcess().ReadMemory(address, size, error) if 0 <= address < 1 << 64 else None
        if not data or len(data) != size:
            # A core lacks what is in the images' files.
            data = self.target.ReadMemory(self.target.ResolveLoadAddress(address % (1 << 64)), size, error)
        if not data or len(data) != size:
            raise Failure(f"cannot read at {address:#x}")
        return bytes(data)

    def address_of(self, symbol: str) -> int:
        for found in self.target.FindSymbols(symbol):
            address = found.GetSymbol().GetStartAddress().GetLoadAddress(self.target)
            if found.GetSymbol().GetType() != lldb.eSymbolTypeTrampoline and address != lldb.LLDB_INVALID_ADDRESS:
                return int(address)
        raise Failure(f"there is no symbol {symbol}")

    def thread_pointer(self) -> int:
        newest = self.frame.GetThread().GetFrameAtIndex(0)
        return result_of(newest.FindRegister("tpidr" if "aarch64" in self.target.triple else "fs_base")).bits or 0

    def evaluate(self, expression: str) -> Result:
        if value := value_at_path(self.frame, expression):
            return result_of(value)
        # On a core, lldb cannot evaluate even a number in Objective-C.
        if re.fullmatch(r"0x[0-9a-fA-F]+|[1-9][0-9]*", expression):
            return Result(int(expression, 0), False, expression)
        options = lldb.SBExpressionOptions()
        options.SetSuppressPersistentResult(True)
        return result_of((self.frame or self.target).EvaluateExpression(expression, options))

    def call(self, expression: str) -> Result:
        options = lldb.SBExpressionOptions()
        options.SetSuppressPersistentResult(True)
        options.SetIgnoreBreakpoints(True)
        options.SetTrapExceptions(False)
        options.SetTimeoutInMicroSeconds(CALL_TIMEOUT_MICROSECONDS)
        return result_of(self.frame.EvaluateExpression(expression, options))

    def is_core(self) -> bool:
        return "core" in (self.target.GetProcess().GetPluginName() or "")

    def can_call(self) -> bool:
        if not self.frame or self.is_core():
            return False
        return not is_in_runtime(place_of(self.frame.GetThread()), own_code(self.target))

    def member(self, class_name: str, name: str) -> Any:
        definitions = (each for each in self.target.FindTypes(class_name) if is_class_type(each))
        return next((each for declared in definitions for each in declared.fields if each.name == name), None)

    def declared_ivar(self, class_name: str, name: str, address: int) -> str | BitField | None:
        member = self.member(class_name, name)
        if not member:
            return None
        if member.is_bitfield:
            is_signed = bool(member.type.GetTypeFlags() & lldb.eTypeIsSigned)
            return BitField(member.bit_offset % 8, member.bitfield_bit_size, is_signed)
        return text_of(self.target.CreateValueFromAddress(name, lldb.SBAddress(address, self.target), member.type))


adapter = Lldb()


def is_class_type(declared: Type, _session: Any = None) -> bool:
    return bool(declared.GetCanonicalType().GetTypeClass() & (lldb.eTypeClassObjCInterface | lldb.eTypeClassObjCObject))


def is_object_type(declared: Type, _session: Any = None) -> bool:
    kinds = lldb.eTypeClassObjCObjectPointer | lldb.eTypeClassBlockPointer
    canonical = declared.GetCanonicalType()
    return bool(canonical.GetTypeClass() & kinds) or canonical.GetPointeeType().name in ("objc_object", "objc_class")


def is_class_or_object_type(declared: Type, _session: Any = None) -> bool:
    return is_class_type(declared) or is_object_type(declared)


def object_behind(value: Value) -> int:
    adapter.select(value.GetTarget(), value.GetFrame())
    value = value.GetNonSyntheticValue()
    return int(value.GetLoadAddress() if is_class_type(value.GetType()) else unsigned(value))


def summary(value: Value, _session: Any) -> str:
    word = object_behind(value)
    try:
        if is_class_type(value.GetType()):
            return summarise_instance(word)
        return summarise(word) if is_object_type(value.GetType()) else summarise_selector(word)
    except Failure:
        return ""  # A variable that has no value yet.


class Children:
    """What a front end shows under an object. lldb would place the ivars as if the debug information had them all."""

    def __init__(self, value: Value, _session: Any) -> None:
        self.value = value
        self.children: list[Value] | None = None

    def update(self) -> bool:
        self.children = None
        return False

    def number(self, name: str, number: int, declared: Type) -> Value:
        data = lldb.SBData.CreateDataFromUInt64Array(lldb.eByteOrderLittle, 8, [number % (1 << 64)])
        return self.value.CreateValueFromData(name, data, declared)

    def ivar(self, instance: int, ivar: Ivar) -> Value:
        address, member = instance + ivar.offset, adapter.member(class_name(ivar.owner), ivar.name)
        if member and member.is_bitfield:
            field = adapter.declared_ivar(class_name(ivar.owner), ivar.name, address)
            assert isinstance(field, BitField)
            return self.number(ivar.name, bit_field_at(address, field), member.type)
        if member:
            return self.value.CreateValueFromAddress(ivar.name, address, member.type)
        if ivar.encoding.startswith("@"):
            any_object = adapter.target.GetBasicType(lldb.eBasicTypeObjCID)
            return self.value.CreateValueFromAddress(ivar.name, address, any_object)
        return None

    def find(self) -> list[Value]:
        address = load_weak(object_behind(self.value))
        if not address or tag_of(address) or has_flag(class_of(address), "meta"):
            return []
        if contents := contents_of(address):
            any_object = adapter.target.GetBasicType(lldb.eBasicTypeObjCID)
            entries = zip(range(min(contents.size, MANY_ELEMENTS)), contents.entries)
            return [self.number(f"[{index}]{part}", word, any_object) for index, entry in entries
                    for part, word in zip((" key", " value") if len(entry) == 2 else ("",), entry)]
        return [child for ivar in ivars_of(class_of(address)) if (child := self.ivar(address, ivar))]

    def all(self) -> list[Value]:
        if self.children is None:
            try:
                self.children = self.find()
            except Failure:
                self.children = []
        return self.children

    def has_children(self) -> bool:
        return bool(object_behind(self.value))

    def num_children(self) -> int:
        return len(self.all())

    def get_child_at_index(self, index: int) -> Value:
        return self.all()[index] if index < len(self.all()) else None

    def get_child_index(self, name: str) -> int:
        return next((index for index, child in enumerate(self.all()) if child.name == name), -1)


def run(action: Callable[[], str], context: Any, result: Any) -> None:
    adapter.select(context.GetTarget(), context.GetFrame())
    try:
        result.AppendMessage(action())
    except Failure as failure:
        result.SetError(str(failure))


def po_command(debugger: Any, argument: str, context: Any, result: Any, _session: Any) -> None:
    """Print an object's description: po EXPRESSION. It may have messages."""
    if has_runtime(context.GetTarget()):
        run(lambda: print_object(argument), context, result)
    else:
        debugger.GetCommandInterpreter().HandleCommand(f"dwim-print -O -- {argument}", context, result)


def object_command(_debugger: Any, argument: str, context: Any, result: Any, _session: Any) -> None:
    """Print an object's class, count and ivars: holdfast object EXPRESSION"""
    run(lambda: object_report(argument), context, result)


def pool_command(_debugger: Any, _argument: str, context: Any, result: Any, _session: Any) -> None:
    """List the selected thread's pending releases, the next first."""
    run(pool_report, context, result)


def variable_command(debugger: Any, argument: str, context: Any, result: Any, _session: Any) -> None:
    """Show variables as `frame variable` does, but with each ivar at its true offset."""
    adapter.select(context.GetTarget(), context.GetFrame())
    paths = argument.split()
    values = [value_at_path(context.GetFrame(), path) for path in paths]
    if not paths or not all(values) or not has_runtime(context.GetTarget()):
        debugger.GetCommandInterpreter().HandleCommand(f"frame variable {argument}", context, result)
        return
    for path, value in zip(paths, values):
        result.AppendMessage(f"({value.GetDisplayTypeName()}) {path} = {text_of(value)}")


def install(debugger: Any) -> None:
    hf_host.use(adapter)
    category = "--category holdfast --skip-pointers"
    objects = "--recognizer-function hf_lldb.is_class_or_object_type"
    for command in [
        f"type summary add {category} -F hf_lldb.summary --no-value {objects}",
        f"type summary add {category} -F hf_lldb.summary --no-value SEL",
        f"type synthetic add {category} -l hf_lldb.Children {objects}",
        "type category enable holdfast",
        "command container add -o -h 'Inspect Objective-C objects.' holdfast",
        "command script add -o -f hf_lldb.object_command holdfast object",
        "command script add -o -f hf_lldb.pool_command holdfast pool",
        "command unalias po",
        "command script add -o -f hf_lldb.po_command po",
        "command unalias v",
        "command script add -o -f hf_lldb.variable_command v",
        "command unalias var",
        "command script add -o -f hf_lldb.variable_command var",
        "target stop-hook add -P hf_lldb.StopHook",
    ]:
        result = lldb.SBCommandReturnObject()
        debugger.GetCommandInterpreter().HandleCommand(command, result)
        if not result.Succeeded() and "unalias" not in command:
            raise Failure(f"{command}: {result.GetError()}")
