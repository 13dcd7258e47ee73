"""`po`, and the messages that it sends. Neither debugger can send one on this runtime by itself."""
import re
from collections.abc import Iterator
from contextlib import contextmanager

from hf_host import Failure, Result, debugger
from hf_runtime import c_string_at, class_name, class_of, is_counted, is_freed, load_weak, references
from hf_summary import MANY_ELEMENTS, describe

NAME = r"[A-Za-z_]\w*"
STRING = r'"(?:[^"\\]|\\.)*"'
# The C types of the results that are not objects, by their encodings.
RESULT_TYPES = {"c": "signed char", "C": "unsigned char", "B": "unsigned char", "s": "short", "S": "unsigned short",
                "i": "int", "I": "unsigned", "l": "long", "L": "unsigned long", "q": "long", "Q": "unsigned long",
                "f": "float", "d": "double", "*": "char *", "^": "void *", ":": "void *"}
QUALIFIERS = "rnNoORV"


class NoMethod(Failure):
    pass


def call_for(result_type: str, function: str, *arguments: int | str) -> Result:
    """An argument is a word, or C for a string."""
    parameters = ", ".join("const char *" if isinstance(each, str) else "unsigned long" for each in arguments)
    values = ", ".join(each if isinstance(each, str) else f"{each:#x}UL" for each in arguments)
    address = debugger().address_of(function)
    return debugger().call(f"(({result_type} (*)({parameters or 'void'})){address:#x})({values})")


def call(function: str, *arguments: int | str) -> int:
    return call_for("unsigned long", function, *arguments).bits or 0


@contextmanager
def guarded_calls() -> Iterator[None]:
    """Releases what the calls autorelease, and keeps an exception of theirs from ending the program: a handler with no
    code turns it into a crash, which the debugger undoes."""
    handler = call("objc_setUncaughtExceptionHandler", 1)
    pool = call("objc_autoreleasePoolPush")
    try:
        yield
    finally:
        call("objc_autoreleasePoolPop", pool)
        call("objc_setUncaughtExceptionHandler", handler)


def is_alive(word: int) -> bool:
    try:
        return not is_freed(word) and bool(class_of(word)) and (not is_counted(word) or references(word) > 0)
    except Failure:
        return False


def as_object(word: int) -> Result:
    return Result(word, True, f"{word:#x}")


def send(receiver: int, name: str, *arguments: int | str) -> Result:
    if not receiver:
        return as_object(0)
    if not is_alive(receiver):
        raise Failure(f"{describe(receiver)} cannot be sent a message")
    selector = call("sel_registerName", f'"{name}"')
    method = call("class_getInstanceMethod", class_of(receiver), selector)
    if not method:
        raise NoMethod(f"{class_name(class_of(receiver))} has no method {name}")
    encoding = c_string_at(call("method_getTypeEncoding", method))
    result, *parameters = (each.lstrip(QUALIFIERS)[:1] for each in re.split(r"\d+", re.sub(STRING, "", encoding)))
    if result not in {*RESULT_TYPES, *"@#v"} or set(parameters) & set("fdD{("):
        raise Failure(f"{name} takes a structure or a floating-point number, or returns a structure")
    try:
        value = call_for(RESULT_TYPES.get(result, "unsigned long"), "objc_msgSend", receiver, selector, *arguments)
    except Failure:
        raise Failure(f"{name} crashed or raised an exception, and was abandoned") from None
    if result == "v":
        return Result(None, False, "")
    if result in "@#":
        return as_object(value.bits or 0)
    # Both debuggers would show a BOOL as a character.
    text = str(value.bits) if result in "cCB" else value.text
    return Result(value.bits, False, text)


def words_of(text: str) -> list[str]:
    """Splits at the spaces and after the colons that are outside any brackets and strings."""
    words, depth = [""], 0
    for token in re.findall(f"{STRING}|.", text, re.DOTALL):
        depth += (token in ("(", "[")) - (token in (")", "]"))
        if depth or not token.isspace():
            words[-1] += token
        if not depth and (token.isspace() or token == ":"):
            words.append("")
    return [word for word in words if word]


def word_of(expression: str) -> int:
    bits = evaluate(expression).bits
    if bits is None:
        raise Failure(f"{expression} is neither an object nor an integer")
    return bits


def evaluate_message(text: str) -> Result:
    words = words_of(text)
    keywords = [index for index, word in enumerate(words) if word.endswith(":")]
    first = keywords[0] if keywords else len(words) - 1
    if first < 1:
        raise Failure(f"[{text}] is not a message")
    receiver = word_of(" ".join(words[:first]))
    ends = [*keywords[1:], len(words)]
    arguments = [word_of(" ".join(words[start + 1:end])) for start, end in zip(keywords, ends)]
    return send(receiver, "".join(words[index] for index in keywords) or words[-1], *arguments)


def evaluate_by_debugger(expression: str) -> Result:
    value = debugger().evaluate(expression)
    # A register or a bare address may hold an object too.
    if value.bits is not None and (value.is_pointer or re.fullmatch(r"0x[0-9a-fA-F]+|\$\w+", expression)):
        try:
            return Result(load_weak(value.bits), True, value.text)
        except Failure:
            return value
    return value


def evaluate_with_calls(expression: str) -> Result | None:
    """None if the expression is of no form that needs a call."""
    if (message := re.fullmatch(r"\[(.*)\]", expression)) and len(words_of(expression)) == 1:
        return evaluate_message(message[1])
    if string := re.fullmatch(f"@({STRING})", expression):
        return send(call("objc_getClass", '"NSString"'), "stringWithUTF8String:", string[1])
    if selector := re.fullmatch(r"@selector\(([\w:]+)\)", expression):
        return Result(call("sel_registerName", f'"{selector[1]}"'), False, expression)
    if member := re.fullmatch(rf"(.+)\.({NAME})", expression):
        owner = evaluate(member[1]) if len(words_of(expression)) == 1 else None
        if owner and owner.is_pointer and owner.bits is not None:
            return send(owner.bits, member[2])
    if re.fullmatch(r"[A-Z]\w*", expression) and (cls := call("objc_getClass", f'"{expression}"')):
        return as_object(cls)
    return None


def evaluate(expression: str) -> Result:
    constants = {"nil": as_object(0), "YES": Result(1, False, "1"), "NO": Result(0, False, "0")}
    return constants.get(expression) or evaluate_with_calls(expression) or evaluate_by_debugger(expression)


def description_of(word: int) -> str:
    """What the object says of itself or, failing that, what its memory says."""
    reason = ""
    if word and is_alive(word):
        for name in "debugDescription", "description":
            try:
                return c_string_at(send(send(word, name).bits or 0, "UTF8String").bits or 0)
            except NoMethod:
                continue
            except Failure as failure:
                reason = f" ({failure})"
                break
    return describe(word, MANY_ELEMENTS) + reason


def print_object(expression: str) -> str:
    expression = expression.strip()
    if not expression:
        raise Failure("po needs an expression")
    if not debugger().can_call():
        if expression.startswith(("[", "@")):
            raise Failure("no message can be sent in a core file, or while the thread is inside the runtime")
        value = evaluate_by_debugger(expression)
        return describe(value.bits or 0, MANY_ELEMENTS) if value.is_pointer else value.text
    with guarded_calls():
        value = evaluate(expression)
        return description_of(value.bits or 0) if value.is_pointer else value.text
