#include "subjects.h"

#include "common/support.h"
#include "glossary.h"

#include <ctype.h>
#include <string.h>

// Longer descriptions would be no help, and could grow without bound as they nest.
enum { MAX_SUBJECT_BYTES = 200 };

static const Subject *new_subject(SubjectKind kind, const char *text, int indirection) {
    if (!text || strlen(text) > MAX_SUBJECT_BYTES) return NULL;
    Subject *subject = allocate(sizeof *subject);
    *subject = (Subject){kind, text, indirection};
    return subject;
}

static const char *before(const char *text, const char *stops) {
    return allocated(strndup(text, strcspn(text, stops)));
}

static const char *key(const char *owner, LLVMValueRef number) {
    const char *member = LLVMIsAConstantInt(number) ? ir_constant_text(number) : NULL;
    return owner && member ? format("%s/%s", owner, member) : NULL;
}

// The variable for an ivar's offset is named PREFIX CLASS.IVAR, with the type after another dot in GNUstep's ABI.
static const char *ivar_in(LLVMValueRef global) {
    const char *path = ir_global_after(global, "OBJC_IVAR_$_");
    if (!path) path = ir_global_after(global, "__objc_ivar_offset_");
    const char *dot = path ? strchr(path, '.') : NULL;
    return dot ? before(dot + 1, ".") : NULL;
}

Names names_of(const IrModule *module) {
    Names names = {module, map_by_text(), map_by_text()};
    for (LLVMValueRef global = LLVMGetFirstGlobal(module->ir); global; global = LLVMGetNextGlobal(global)) {
        const char *path = ir_global_after(global, "OBJC_IVAR_$_");
        if (path) map_set(names.ivars, key(before(path, "."), ir_initial_field(global, 0)), ivar_in(global));
    }
    return names;
}

static const Subject *global_subject(LLVMValueRef global) {
    if (LLVMIsAFunction(global) && !ir_first_instruction(global)) return NULL;
    LLVMValueRef target = ir_initial_field(global, 0);
    if (ir_global_after(global, ".objc_selector_") || ir_global_after(global, "OBJC_SELECTOR_REFERENCES_"))
        return new_subject(SUBJECT_SELECTOR, ir_constant_text(ir_initial_field(target, 0)), 1);
    // An offset stands for the ivar's address, since that is what adding it to an object gives.
    const char *name = ivar_in(global);
    if (name) return new_subject(SUBJECT_NAMED, name, 2);
    if ((name = ir_global_after(global, "._OBJC_REF_CLASS_")) || (name = ir_global_after(target, "OBJC_CLASS_$_")))
        return new_subject(SUBJECT_NAMED, name, 1);
    if (ir_global_after(global, "__block_literal_global")) return new_subject(SUBJECT_OTHER, "the block", 0);
    if (ir_global_after(global, ".objc_str") || ir_global_after(global, "_unnamed_cfstring_"))
        return new_subject(SUBJECT_OTHER, "the string literal", 0);
    LLVMValueRef variable = debug_node_of(LLVMIsAGlobalVariable(global));
    if (variable) return new_subject(SUBJECT_NAMED, debug_variable_name(variable), 1);
    name = ir_name(global);
    return isalpha((unsigned char)name[0]) ? new_subject(SUBJECT_NAMED, name, 1) : NULL;
}

// Apple's ABI writes the offsets of ivars as numbers where it can.
static const Subject *ivar_at(const Tracer *tracer, LLVMValueRef offset) {
    const char *method = strchr(ir_name(tracer->function), '[');
    const char *name = method ? map_get(tracer->names->ivars, key(before(method + 1, " ("), offset)) : NULL;
    return new_subject(SUBJECT_NAMED, name, 1);
}

const Subject *tracer_subject(const Tracer *tracer, LLVMValueRef value) {
    static const Subject nil = {SUBJECT_NIL, "nil", 0};
    if (!value) return NULL;
    if (LLVMIsAConstantPointerNull(value)) return &nil;
    if (tracer->owner.structure) return new_subject(SUBJECT_OTHER, format("a field of %s", tracer->owner.structure), 1);
    if (LLVMIsAConstantInt(value)) return ivar_at(tracer, value);
    return LLVMIsAGlobalValue(value) ? global_subject(value) : map_get(tracer->subjects, value);
}

static const char *words_at(const Subject *subject, int indirection) {
    if (!subject) return NULL;
    if (subject->indirection >= indirection) return subject->text;
    return subject->kind != SUBJECT_OTHER && subject->indirection + 1 == indirection ? format("*%s", subject->text)
                                                                                     : NULL;
}

const char *tracer_words(const Tracer *tracer, LLVMValueRef value, int indirection) {
    return words_at(tracer_subject(tracer, value), indirection);
}

static LLVMValueRef behind_cast(LLVMValueRef value) { return ir_kind(value) == IR_CAST ? ir_operand(value, 0) : value; }

const char *tracer_message(const Tracer *tracer, LLVMValueRef call, const char **selector_name) {
    // A method that is called through a pointer has been looked up by another call.
    LLVMValueRef callee = ir_callee(call), messenger = LLVMIsAGlobalValue(callee);
    if (messenger && !ir_global_after(messenger, "objc_msg")) return NULL;
    if (!messenger) messenger = ir_callee(behind_cast(callee));
    // The address for a returned structure may precede the receiver.
    for (unsigned index = 1; index <= 2; index++) {
        const Subject *selector = tracer_subject(tracer, ir_operand(call, index));
        if (!selector || selector->kind != SUBJECT_SELECTOR) continue;
        const Subject *receiver = tracer_subject(tracer, ir_operand(call, index - 1));
        const char *name = receiver && receiver->kind != SUBJECT_OTHER ? receiver->text : "...";
        if (strstr(ir_name(messenger), "Super") || strstr(ir_name(messenger), "_super")) name = "super";
        *selector_name = selector->text;
        return format("[%s %s]", name, selector->text);
    }
    return NULL;
}

static const Subject *call_subject(const Tracer *tracer, LLVMValueRef call) {
    const char *callee = ir_name(LLVMIsAGlobalValue(ir_callee(call))), *selector;
    const EntryPoint *entry = glossary_find(callee);
    const Subject *first = tracer_subject(tracer, ir_operand(call, 0));
    Returns returns = entry ? entry->returns : RETURNS_OTHER;
    // A retained value is a reference of its own, which does not end with the variable.
    if (returns == RETURNS_ARGUMENT && first && first->kind == SUBJECT_LOCAL)
        return new_subject(SUBJECT_NAMED, first->text, 0);
    if (returns == RETURNS_ARGUMENT) return first;
    if (returns == RETURNS_CONTENTS && first)
        return new_subject(SUBJECT_OTHER, format("the object read from %s", first->text), 0);
    if (returns == RETURNS_INSTANCE) return new_subject(SUBJECT_OTHER, "the new object", 0);
    if (returns == RETURNS_EXCEPTION) return new_subject(SUBJECT_OTHER, "the exception", 0);
    const char *called = tracer_message(tracer, call, &selector);
    if (!called && entry) return NULL;
    bool is_plain_function = *callee && !starts_with(callee, "_Z") && !starts_with(callee, "\1");
    if (!called && is_plain_function) called = format("%s()", callee);
    return new_subject(SUBJECT_OTHER, format("the result of %s", called ? called : "the call"), 0);
}

// The name of the __block variable whose structure an instruction points into, or null.
static const char *cell_of(LLVMValueRef element) {
    static const char prefix[] = "struct.__block_byref_";
    if (ir_kind(element) != IR_ELEMENT) return NULL;
    LLVMTypeRef type = LLVMGetGEPSourceElementType(element);
    const char *name = LLVMGetTypeKind(type) == LLVMStructTypeKind ? LLVMGetStructName(type) : NULL;
    return name && starts_with(name, prefix) ? before(name + strlen(prefix), ".") : NULL;
}

// The key for the field of a block that an element instruction points at, or null.
static const char *capture_key(const Tracer *tracer, LLVMValueRef element) {
    LLVMValueRef body = tracer->owner.block;
    if (ir_local_after(element, "block.capture.addr")) body = tracer->function;
    if (ir_local_after(element, "block.captured")) body = map_get(tracer->bodies, ir_operand(element, 0));
    return body ? key(ir_name(body), ir_operand(element, 2)) : NULL;
}

static const Subject *element_subject(const Tracer *tracer, LLVMValueRef element) {
    const char *cell = cell_of(element);
    if (cell) return new_subject(SUBJECT_LOCAL, tracer->owner.cell ? tracer->owner.cell : cell, 1);
    const Subject *capture = map_get(tracer->names->captures, capture_key(tracer, element));
    if (capture || ir_local_after(element, "block.")) return capture;
    const Subject *base = tracer_subject(tracer, ir_operand(element, 0));
    if (ir_local_after(element, "add.ptr")) {
        LLVMValueRef offset = ir_operand(element, 1);
        bool in_self = base && strcmp(base->text, "self") == 0;
        const Subject *ivar = !LLVMIsAConstant(offset) || in_self ? tracer_subject(tracer, offset) : NULL;
        return ivar && ivar->indirection == 1 ? ivar : NULL;
    }
    if (!base || base->kind == SUBJECT_OTHER) return NULL;
    const char *part = ir_local_after(element, "array") ? "an element" : "a field";
    return new_subject(SUBJECT_OTHER, format("%s of %s", part, base->text), 1);
}

static const Subject *load_subject(const Tracer *tracer, LLVMValueRef load) {
    const Subject *address = tracer_subject(tracer, ir_operand(load, 0));
    if (!address) return NULL;
    return new_subject(address->kind, words_at(address, 1), address->indirection > 0 ? address->indirection - 1 : 0);
}

static void note_capture(const Tracer *tracer, LLVMValueRef address, LLVMValueRef value, int added_indirection) {
    LLVMValueRef field = behind_cast(address);
    const Subject *captured = tracer_subject(tracer, value);
    if (!ir_local_after(field, "block.captured") || !captured || captured->kind == SUBJECT_NIL) return;
    const Subject *capture = new_subject(SUBJECT_CAPTURE, captured->text, captured->indirection + added_indirection);
    map_set(tracer->names->captures, capture_key(tracer, field), capture);
    map_set(tracer->subjects, field, capture);
    map_set(tracer->subjects, address, capture);
}

static void note_store(Tracer *tracer, LLVMValueRef store) {
    LLVMValueRef value = ir_operand(store, 0), address = ir_operand(store, 1);
    note_capture(tracer, address, value, 1);
    // A temporary from one arm of a conditional expression waits here for its release.
    const Subject *saved = ir_local_after(address, "cond-cleanup.save") ? tracer_subject(tracer, value) : NULL;
    if (saved) map_set(tracer->subjects, address, new_subject(saved->kind, saved->text, saved->indirection + 1));
    tracer->just_cleared = LLVMIsAConstantPointerNull(value) ? tracer_subject(tracer, address) : NULL;
    if (ir_operand(tracer->last_load, 0) != address) return;
    const char *variable = tracer_words(tracer, address, 1);
    if (variable)
        map_set(tracer->subjects, tracer->last_load,
                new_subject(SUBJECT_OTHER, format("the old value of %s", variable), 0));
}

void tracer_step(Tracer *tracer, LLVMValueRef instruction) {
    const Subject *subject = NULL;
    switch (ir_kind(instruction)) {
    case IR_LOAD:
        subject = load_subject(tracer, instruction);
        tracer->last_load = instruction;
        break;
    case IR_STORE: note_store(tracer, instruction); break;
    case IR_CAST: subject = tracer_subject(tracer, ir_operand(instruction, 0)); break;
    case IR_ELEMENT: subject = element_subject(tracer, instruction); break;
    case IR_CALL:
        if (ends_with(ir_name(ir_callee(instruction)), "copyWeak"))
            note_capture(tracer, ir_operand(instruction, 0), ir_operand(instruction, 1), 0);
        subject = call_subject(tracer, instruction);
        tracer->last_load = NULL;
        tracer->just_cleared = NULL;
        break;
    default: break;
    }
    // The name of a variable that holds the value is better than its origin.
    if (subject && !map_get(tracer->subjects, instruction)) map_set(tracer->subjects, instruction, subject);
}

// A parameter arrives as NAME and is kept at NAME.addr.
static void note_parameter(const Tracer *tracer, LLVMValueRef address, const char *name) {
    if (!ends_with(ir_name(address), ".addr")) return;
    for (LLVMValueRef each = LLVMGetFirstParam(tracer->function); each; each = LLVMGetNextParam(each)) {
        const char *rest = ir_local_after(address, ir_name(each));
        if (rest && strcmp(rest, ".addr") == 0) map_set(tracer->subjects, each, new_subject(SUBJECT_NAMED, name, 0));
    }
}

static void note_variable(const Tracer *tracer, LLVMValueRef record) {
    LLVMValueRef value = debug_variable_value(record);
    const char *name = value ? debug_variable_name(LLVMGetOperand(record, 1)) : NULL;
    if (!name || map_get(tracer->subjects, value)) return;
    // In a block's body, every capture is declared at the address of the block itself.
    bool in_block = strstr(ir_name(tracer->function), "_block_invoke") != NULL;
    if (ir_local_after(value, ".block_descriptor") || (in_block && ir_local_after(value, "block.addr"))) return;
    bool is_address = ir_global_after(LLVMGetCalledValue(record), "llvm.dbg.declare") || ir_kind(value) == IR_ALLOCA;
    map_set(tracer->subjects, value, new_subject(SUBJECT_LOCAL, name, is_address));
    note_parameter(tracer, value, name);
}

static void note_literal(const Tracer *tracer, LLVMValueRef store) {
    LLVMValueRef field = ir_operand(store, 1);
    if (!ir_local_after(field, "block.invoke")) return;
    map_set(tracer->bodies, ir_operand(field, 0), ir_operand(store, 0));
    map_set(tracer->subjects, ir_operand(field, 0), new_subject(SUBJECT_OTHER, "the block", 0));
}

Tracer tracer_start(const Names *names, LLVMValueRef function, Owner owner) {
    Tracer tracer = {names, function, owner, .subjects = map_by_address(), .bodies = map_by_address()};
    for (LLVMValueRef each = ir_first_instruction(function); each; each = ir_next_instruction(each)) {
        if (ir_kind(each) == IR_VARIABLE) note_variable(&tracer, each);
        if (ir_kind(each) == IR_STORE) note_literal(&tracer, each);
    }
    return tracer;
}

Owner tracer_owner(const Tracer *tracer, LLVMValueRef instruction) {
    if (ir_kind(instruction) == IR_CALL) {
        const char *name = tracer->owner.structure;
        if (!name) name = tracer_words(tracer, ir_operand(instruction, 0), 1);
        return (Owner){.structure = name ? name : "the structure"};
    }
    LLVMValueRef field = ir_operand(instruction, 1);
    LLVMValueRef literal = ir_kind(field) == IR_ELEMENT ? ir_operand(field, 0) : NULL;
    return (Owner){.block = map_get(tracer->bodies, literal), .cell = cell_of(field)};
}
