#include "subjects.h"

#include "common/support.h"
#include "glossary.h"

#include <ctype.h>
#include <string.h>

// Longer descriptions would be no help, and could grow without bound as they nest.
enum { MAX_SUBJECT_BYTES = 200 };

static const Subject *new_subject(SubjectKind kind, const char *text, int indirection) {
    if (!text || strlen(text) > MAX_SUBJECT_BYTES) return NULL;
    Subject *subject = arena_allocate(sizeof *subject);
    *subject = (Subject){kind, text, indirection};
    return subject;
}

static const char *after(const char *text, const char *prefix) {
    return text && starts_with(text, prefix) ? text + strlen(prefix) : NULL;
}

static const char *before(const char *text, const char *stops) { return arena_copy(text, text + strcspn(text, stops)); }

static const char *key(const char *owner, const char *member) {
    return owner && member ? arena_format("%s/%s", owner, member) : NULL;
}

// The variable for an ivar's offset is named PREFIX CLASS.IVAR, with the type after another dot in GNUstep's ABI.
static const char *ivar_in(const char *symbol, const char **class_name) {
    const char *path = after(symbol, "@OBJC_IVAR_$_");
    if (!path) path = after(symbol, "@__objc_ivar_offset_");
    const char *dot = path ? strchr(path, '.') : NULL;
    if (dot && class_name) *class_name = before(path, ".");
    return dot ? before(dot + 1, ".") : NULL;
}

Names names_of(const IrModule *module) {
    Names names = {module, map_new(), map_new()};
    for (const IrGlobal *global = module->first; global; global = global->next) {
        const char *class_name, *ivar = ivar_in(global->name, &class_name);
        if (ivar && starts_with(global->name, "@OBJC_")) map_set(names.ivars, key(class_name, global->constant), ivar);
    }
    return names;
}

static const Subject *global_subject(const IrModule *module, const char *symbol) {
    const IrGlobal *global = map_get(module->globals, symbol);
    if (!global) return NULL;
    const char *target = global->references ? global->references->name : NULL, *name;
    if (after(symbol, "@.objc_selector_") || after(symbol, "@OBJC_SELECTOR_REFERENCES_")) {
        const IrGlobal *string = map_get(module->globals, target);
        return new_subject(SUBJECT_SELECTOR, string ? string->constant : NULL, 1);
    }
    // An offset stands for the ivar's address, since that is what adding it to an object gives.
    if ((name = ivar_in(symbol, NULL))) return new_subject(SUBJECT_NAMED, name, 2);
    if ((name = after(symbol, "@._OBJC_REF_CLASS_")) || (name = after(target, "@OBJC_CLASS_$_")))
        return new_subject(SUBJECT_NAMED, name, 1);
    if (after(symbol, "@__block_literal_global")) return new_subject(SUBJECT_OTHER, "the block", 0);
    if (after(symbol, "@.objc_str") || after(symbol, "@_unnamed_cfstring_"))
        return new_subject(SUBJECT_OTHER, "the string literal", 0);
    const IrNode *expression = map_get(module->nodes, global->node);
    const IrNode *variable = expression ? map_get(module->nodes, expression->variable) : NULL;
    if (variable) return new_subject(SUBJECT_NAMED, variable->name, 1);
    return isalpha((unsigned char)symbol[1]) ? new_subject(SUBJECT_NAMED, symbol + 1, 1) : NULL;
}

// Apple's ABI writes the offsets of ivars as numbers where it can.
static const Subject *ivar_at(const Tracer *tracer, const char *offset) {
    const char *method = strchr(tracer->function->name, '[');
    const char *name = method ? map_get(tracer->names->ivars, key(before(method + 1, " ("), offset)) : NULL;
    return new_subject(SUBJECT_NAMED, name, 1);
}

const Subject *tracer_subject(const Tracer *tracer, const char *value) {
    static const Subject nil = {SUBJECT_NIL, "nil", 0};
    if (!value) return NULL;
    if (strcmp(value, "null") == 0) return &nil;
    if (tracer->owner.structure)
        return new_subject(SUBJECT_OTHER, arena_format("a field of %s", tracer->owner.structure), 1);
    if (isdigit((unsigned char)value[0])) return ivar_at(tracer, value);
    return value[0] == '@' ? global_subject(tracer->names->module, value) : map_get(tracer->subjects, value);
}

static const char *words_at(const Subject *subject, int indirection) {
    if (!subject) return NULL;
    if (subject->indirection >= indirection) return subject->text;
    return subject->kind != SUBJECT_OTHER && subject->indirection + 1 == indirection
               ? arena_format("*%s", subject->text)
               : NULL;
}

const char *tracer_words(const Tracer *tracer, const char *value, int indirection) {
    return words_at(tracer_subject(tracer, value), indirection);
}

const char *tracer_message(const Tracer *tracer, const IrInstruction *call) {
    // The address for a returned structure may precede the receiver.
    for (size_t i = 1; i <= 2; i++) {
        const Subject *selector = tracer_subject(tracer, call->operands[i]);
        if (!selector || selector->kind != SUBJECT_SELECTOR) continue;
        const IrInstruction *definition = map_get(tracer->definitions, call->callee);
        const char *callee = definition ? definition->callee : call->callee;
        const Subject *receiver = tracer_subject(tracer, call->operands[i - 1]);
        bool is_send = !after(call->callee, "@") || after(callee, "@objc_msg");
        if (!is_send) return NULL;
        const char *name = receiver && receiver->kind != SUBJECT_OTHER ? receiver->text : "...";
        if (callee && (strstr(callee, "Super") || strstr(callee, "_super"))) name = "super";
        return arena_format("[%s %s]", name, selector->text);
    }
    return NULL;
}

static const Subject *call_subject(const Tracer *tracer, const IrInstruction *call) {
    const EntryPoint *entry = glossary_find(call->callee);
    const Subject *first = tracer_subject(tracer, call->operands[0]);
    Returns returns = entry ? entry->returns : RETURNS_OTHER;
    // A retained value is a reference of its own, which does not end with the variable.
    if (returns == RETURNS_ARGUMENT && first && first->kind == SUBJECT_LOCAL)
        return new_subject(SUBJECT_NAMED, first->text, 0);
    if (returns == RETURNS_ARGUMENT) return first;
    if (returns == RETURNS_CONTENTS && first)
        return new_subject(SUBJECT_OTHER, arena_format("the object read from %s", first->text), 0);
    if (returns == RETURNS_INSTANCE) return new_subject(SUBJECT_OTHER, "the new object", 0);
    if (returns == RETURNS_EXCEPTION) return new_subject(SUBJECT_OTHER, "the exception", 0);
    const char *called = tracer_message(tracer, call);
    if (!called && entry) return NULL;
    if (!called && after(call->callee, "@") && !after(call->callee, "@_Z") && !after(call->callee, "@\1"))
        called = arena_format("%s()", call->callee + 1);
    return new_subject(SUBJECT_OTHER, arena_format("the result of %s", called ? called : "the call"), 0);
}

static const char *cell_of(const IrInstruction *element) {
    const char *name = element ? after(element->operands[0], "%struct.__block_byref_") : NULL;
    return name ? before(name, ".") : NULL;
}

// The key for the field of a block that an element instruction points at, or null.
static const char *capture_key(const Tracer *tracer, const IrInstruction *element) {
    const char *body = tracer->owner.block;
    if (after(element->result, "%block.capture.addr")) body = tracer->function->name;
    if (after(element->result, "%block.captured")) body = map_get(tracer->literals, element->operands[1]);
    return key(body, element->operands[3]);
}

static const Subject *element_subject(const Tracer *tracer, const IrInstruction *element) {
    const char *cell = cell_of(element), *index = element->operands[2];
    if (cell) return new_subject(SUBJECT_LOCAL, tracer->owner.cell ? tracer->owner.cell : cell, 1);
    const Subject *capture = map_get(tracer->names->captures, capture_key(tracer, element));
    if (capture || after(element->result, "%block.")) return capture;
    const Subject *base = tracer_subject(tracer, element->operands[1]);
    if (after(element->result, "%add.ptr") && index) {
        bool in_self = base && strcmp(base->text, "self") == 0;
        const Subject *ivar = index[0] == '%' || in_self ? tracer_subject(tracer, index) : NULL;
        return ivar && ivar->indirection == 1 ? ivar : NULL;
    }
    if (!base || base->kind == SUBJECT_OTHER) return NULL;
    const char *part = after(element->result, "%array") ? "an element" : "a field";
    return new_subject(SUBJECT_OTHER, arena_format("%s of %s", part, base->text), 1);
}

static const Subject *load_subject(const Tracer *tracer, const IrInstruction *load) {
    const Subject *address = tracer_subject(tracer, load->operands[1]);
    if (!address) return NULL;
    return new_subject(address->kind, words_at(address, 1), address->indirection > 0 ? address->indirection - 1 : 0);
}

// The instruction that computed a value, seen through a cast.
static const IrInstruction *definition_of(const Tracer *tracer, const char *value) {
    const IrInstruction *definition = map_get(tracer->definitions, value);
    if (definition && definition->opcode == IR_CAST) return map_get(tracer->definitions, definition->operands[0]);
    return definition;
}

static void note_capture(const Tracer *tracer, const char *address, const char *value, int added_indirection) {
    const IrInstruction *field = definition_of(tracer, address);
    const Subject *captured = tracer_subject(tracer, value);
    if (!field || !after(field->result, "%block.captured") || !captured || captured->kind == SUBJECT_NIL) return;
    const Subject *capture = new_subject(SUBJECT_CAPTURE, captured->text, captured->indirection + added_indirection);
    map_set(tracer->names->captures, capture_key(tracer, field), capture);
    map_set(tracer->subjects, field->result, capture);
    map_set(tracer->subjects, address, capture);
}

static void note_store(Tracer *tracer, const IrInstruction *store) {
    const char *value = store->operands[0], *address = store->operands[1];
    if (!value || !address) return;
    note_capture(tracer, address, value, 1);
    // A temporary from one arm of a conditional expression waits here for its release.
    const Subject *saved = after(address, "%cond-cleanup.save") ? tracer_subject(tracer, value) : NULL;
    if (saved) map_set(tracer->subjects, address, new_subject(saved->kind, saved->text, saved->indirection + 1));
    tracer->just_cleared = strcmp(value, "null") == 0 ? tracer_subject(tracer, address) : NULL;
    const IrInstruction *load = tracer->last_load;
    if (!load || !load->operands[1] || strcmp(load->operands[1], address) != 0) return;
    const char *variable = tracer_words(tracer, address, 1);
    if (variable)
        map_set(tracer->subjects, load->result,
                new_subject(SUBJECT_OTHER, arena_format("the old value of %s", variable), 0));
}

void tracer_step(Tracer *tracer, const IrInstruction *instruction) {
    const Subject *subject = NULL;
    switch (instruction->opcode) {
    case IR_LOAD:
        subject = load_subject(tracer, instruction);
        tracer->last_load = instruction;
        break;
    case IR_STORE: note_store(tracer, instruction); break;
    case IR_CAST: subject = tracer_subject(tracer, instruction->operands[0]); break;
    case IR_ELEMENT: subject = element_subject(tracer, instruction); break;
    case IR_CALL:
        if (instruction->callee && ends_with(instruction->callee, "copyWeak"))
            note_capture(tracer, instruction->operands[0], instruction->operands[1], 0);
        subject = call_subject(tracer, instruction);
        tracer->last_load = NULL;
        tracer->just_cleared = NULL;
        break;
    default: break;
    }
    // The name of a variable that holds the value is better than its origin.
    if (subject && !map_get(tracer->subjects, instruction->result))
        map_set(tracer->subjects, instruction->result, subject);
}

static void note_variable(const Tracer *tracer, const IrInstruction *record) {
    const IrNode *variable = map_get(tracer->names->module->nodes, record->operands[1]);
    const char *value = record->operands[0];
    if (!variable || !variable->name || !after(value, "%") || map_get(tracer->subjects, value)) return;
    // In a block's body, every capture is declared at the address of the block itself.
    bool in_block = strstr(tracer->function->name, "_block_invoke") != NULL;
    if (after(value, "%.block_descriptor") || (in_block && after(value, "%block.addr"))) return;
    const IrInstruction *definition = map_get(tracer->definitions, value);
    bool is_address = record->declares_address || (definition && definition->opcode == IR_ALLOCA);
    map_set(tracer->subjects, value, new_subject(SUBJECT_LOCAL, variable->name, is_address));
    // A parameter arrives as %name and is kept at %name.addr.
    if (ends_with(value, ".addr"))
        map_set(tracer->subjects, arena_copy(value, strrchr(value, '.')),
                new_subject(SUBJECT_NAMED, variable->name, 0));
}

static void note_literal(const Tracer *tracer, const IrInstruction *store) {
    const IrInstruction *field = map_get(tracer->definitions, store->operands[1]);
    if (!field || !after(field->result, "%block.invoke")) return;
    map_set(tracer->literals, field->operands[1], store->operands[0]);
    map_set(tracer->subjects, field->operands[1], new_subject(SUBJECT_OTHER, "the block", 0));
}

Tracer tracer_start(const Names *names, const IrGlobal *function, Owner owner) {
    Tracer tracer = {names, function, owner, map_new(), map_new(), .literals = map_new()};
    for (const IrInstruction *each = function->instructions; each; each = each->next) {
        map_set(tracer.definitions, each->result, each);
        if (each->opcode == IR_VARIABLE) note_variable(&tracer, each);
        if (each->opcode == IR_STORE) note_literal(&tracer, each);
    }
    return tracer;
}

Owner tracer_owner(const Tracer *tracer, const IrInstruction *instruction) {
    if (instruction->opcode == IR_CALL) {
        const char *name = tracer->owner.structure;
        if (!name) name = tracer_words(tracer, instruction->operands[0], 1);
        return (Owner){.structure = name ? name : "the structure"};
    }
    const IrInstruction *field = map_get(tracer->definitions, instruction->operands[1]);
    return (Owner){.block = field ? map_get(tracer->literals, field->operands[1]) : NULL, .cell = cell_of(field)};
}
