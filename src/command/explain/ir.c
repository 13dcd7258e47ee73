#include "ir.h"

#include "common/support.h"
#include "syntax.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    IrModule module;
    IrGlobal **next_global;
    IrName *node_names;
    // Inside a function:
    IrInstruction **next_instruction, *last_instruction;
    IrBlock *entry, *block;
    Map *blocks;
} Reader;

static void push_name(IrName **list, const char *name) {
    IrName *link = arena_allocate(sizeof *link);
    *link = (IrName){*list, name};
    *list = link;
}

static bool is_empty(Span span) { return span.start == span.end; }

// One name can be used any number of times, so this bound keeps the work in proportion to the text.
static const char *bounded(const char *name) {
    return name && strnlen(name, IR_MAX_NAME_BYTES) == IR_MAX_NAME_BYTES ? arena_copy(name, name + IR_MAX_NAME_BYTES)
                                                                         : name;
}

// Returns the node that follows !dbg among the rest of a line's words.
static const char *find_debug_node(Span rest) {
    while (!is_empty(rest)) {
        if (!span_is(span_split(&rest, ' '), "!dbg")) continue;
        Span node = span_split(&rest, ' ');
        return span_unquote(span_split(&node, ','));
    }
    return NULL;
}

static unsigned read_number(Span span) {
    enum { DECIMAL = 10 };
    return (unsigned)strtoul(span_unquote(span), NULL, DECIMAL);
}

static void read_field(IrNode *node, Span value) {
    Span key = span_split(&value, ':');
    if (span_is(key, "name") || span_is(key, "filename") || (span_is(key, "linkageName") && !node->name))
        node->name = bounded(span_unquote(value));
    if (span_is(key, "checksum")) node->checksum = bounded(span_unquote(value));
    if (span_is(key, "scope")) node->scope = bounded(span_unquote(value));
    if (span_is(key, "file")) node->file = bounded(span_unquote(value));
    if (span_is(key, "inlinedAt")) node->inlined_at = bounded(span_unquote(value));
    if (span_is(key, "var")) node->variable = bounded(span_unquote(value));
    if (span_is(key, "line")) node->line = read_number(value);
    if (span_is(key, "column")) node->column = read_number(value);
    if (span_is(key, "flags")) node->is_artificial = strstr(span_unquote(value), "DIFlagArtificial") != NULL;
}

static void read_node(Reader *reader, Span line) {
    const char *name = span_unquote(span_split(&line, '='));
    span_skip(&line, "distinct ");
    Span kind = span_split(&line, '('), fields = span_split(&line, ')');
    if (!span_skip(&kind, "!DI") || span_is(kind, "DerivedType") || span_is(kind, "CompositeType")) return;
    IrNode *node = arena_allocate(sizeof *node);
    while (!is_empty(fields)) read_field(node, span_split(&fields, ','));
    node->is_function = span_is(kind, "Subprogram");
    if (node->is_function) node->function = node;
    if (span_is(kind, "CompileUnit")) reader->module.main_file = node->file;
    map_set(reader->module.nodes, name, node);
    push_name(&reader->node_names, name);
}

// Each node is marked on the way up, so that a chain of scopes is walked once and a cycle ends.
static void find_function_of(const Map *nodes, IrNode *start) {
    static const IrNode pending, none;
    IrNode *node = start;
    for (; node && !node->function; node = map_get(nodes, node->scope)) node->function = &pending;
    const IrNode *function = node && node->function != &pending ? node->function : &none;
    for (node = start; node && node->function == &pending; node = map_get(nodes, node->scope))
        node->function = function;
}

static IrGlobal *add_global(Reader *reader, Span *line) {
    IrGlobal *global = arena_allocate(sizeof *global);
    const char *name = bounded(span_next_global(line));
    global->name = name ? name : "@";
    global->node = find_debug_node(*line);
    map_set(reader->module.globals, global->name, global);
    *reader->next_global = global;
    reader->next_global = &global->next;
    return global;
}

static void read_variable(Reader *reader, Span line) {
    IrGlobal *global = add_global(reader, &line);
    Span definition = span_split(&line, ','), rest = definition, last = definition;
    while (!is_empty(rest)) last = span_split(&rest, ' ');
    if (span_skip(&last, "c\"") || (!is_empty(last) && *last.start >= '0' && *last.start <= '9'))
        global->constant = bounded(span_unquote(last));
    IrName **end = &global->references;
    for (const char *name; (name = span_next_global(&definition)); end = &(*end)->next) push_name(end, bounded(name));
}

static void start_block(Reader *reader, const char *name) {
    reader->block = arena_allocate(sizeof *reader->block);
    if (!reader->entry) reader->entry = reader->block;
    // The code of a @finally serves both kinds of path, and tests a flag to enter these blocks.
    if (!starts_with(name, "%finally.rethrow") && !starts_with(name, "%finally.endcatch"))
        map_set(reader->blocks, name, reader->block);
}

static void start_function(Reader *reader, Span line) {
    reader->next_instruction = &add_global(reader, &line)->instructions;
    reader->last_instruction = NULL;
    reader->entry = reader->block = NULL;
    reader->blocks = map_new();
}

static void finish_function(Reader *reader) {
    if (reader->entry) reader->entry->is_normal = true;
    for (IrBlock *block = reader->entry; block; block = block->next_to_visit) {
        for (const IrName *edge = block->successors; edge; edge = edge->next) {
            IrBlock *successor = map_get(reader->blocks, edge->name);
            if (!successor || successor->is_normal) continue;
            successor->is_normal = true;
            successor->next_to_visit = block->next_to_visit;
            block->next_to_visit = successor;
        }
    }
    reader->next_instruction = NULL;
}

static void read_edges(IrBlock *block, Span line) {
    while (!is_empty(line)) {
        Span word = span_split(&line, ' ');
        if (span_is(word, "unwind")) return;
        span_skip(&word, "[");
        // The targets of a computed goto are a list in brackets.
        if (span_skip(&word, "label ")) {
            for (Span list = span_split(&word, ']'); !is_empty(list);)
                push_name(&block->successors, span_value(span_split(&list, ',')));
        } else if (span_is(word, "label")) {
            Span target = span_split(&line, ' ');
            push_name(&block->successors, span_unquote(span_split(&target, ',')));
        }
    }
}

static void read_operands(IrInstruction *instruction, Span list) {
    for (size_t i = 0; i < IR_MAX_OPERANDS && !is_empty(list); i++)
        instruction->operands[i] = bounded(span_value(span_split(&list, ',')));
}

static void read_cast(IrInstruction *instruction, Span line) {
    Span operand = {line.start, line.start};
    for (Span word; !is_empty(line) && !span_is(word = span_split(&line, ' '), "to");) operand.end = word.end;
    read_operands(instruction, operand);
}

// The callee is the word that the arguments are joined to: a name or, with typed pointers, a cast of one.
static void read_call(IrInstruction *instruction, Span line) {
    while (!is_empty(line)) {
        Span word = span_split(&line, ' '), callee;
        if (span_skip(&word, "[ \"clang.arc.attachedcall\"")) {
            instruction->attached_callee = bounded(span_next_global(&word));
        } else if (span_skip(&word, "(")) {
            callee = span_split(&word, ')');
            if (!span_skip(&word, "(")) continue;
            instruction->callee = bounded(span_next_global(&callee));
            read_operands(instruction, span_split(&word, ')'));
        } else if (!is_empty(word) && (*word.start == '@' || *word.start == '%') && !instruction->callee) {
            callee = span_split(&word, '(');
            if (is_empty(word)) continue;
            instruction->callee = bounded(span_unquote(callee));
            read_operands(instruction, span_split(&word, ')'));
        }
    }
    if (instruction->callee && starts_with(instruction->callee, "@llvm.dbg.")) {
        instruction->opcode = IR_VARIABLE;
        instruction->declares_address = ends_with(instruction->callee, ".declare");
    }
}

static IrOpcode read_opcode(Span *line) {
    static const struct {
        const char *word;
        IrOpcode opcode;
    } opcodes[] = {
        {"alloca ", IR_ALLOCA},
        {"load ", IR_LOAD},
        {"store ", IR_STORE},
        {"bitcast ", IR_CAST},
        {"zext ", IR_CAST},
        {"sext ", IR_CAST},
        {"call ", IR_CALL},
        {"tail call ", IR_CALL},
        {"invoke ", IR_CALL},
        {"#dbg_", IR_VARIABLE},
        {"notail call ", IR_CALL},
        {"musttail call ", IR_CALL},
        {"getelementptr ", IR_ELEMENT},
    };
    for (size_t i = 0; i < COUNT_OF(opcodes); i++)
        if (span_skip(line, opcodes[i].word)) return opcodes[i].opcode;
    return IR_OTHER;
}

static void read_instruction(Reader *reader, Span line) {
    if (!reader->block) start_block(reader, "");
    if (span_skip(&line, "to ")) { // The second line of an invoke.
        read_edges(reader->block, line);
        if (reader->last_instruction) reader->last_instruction->location = find_debug_node(line);
        return;
    }
    IrInstruction instruction = {.block = reader->block};
    if (*line.start == '%') instruction.result = bounded(span_unquote(span_split(&line, '=')));
    instruction.opcode = read_opcode(&line);
    switch (instruction.opcode) {
    case IR_OTHER: read_edges(reader->block, line); return;
    case IR_CALL: read_call(&instruction, line); break;
    case IR_CAST: read_cast(&instruction, line); break;
    case IR_VARIABLE:
        instruction.declares_address = span_is(span_split(&line, '('), "declare");
        read_operands(&instruction, span_split(&line, ')'));
        break;
    default: read_operands(&instruction, line);
    }
    instruction.location = find_debug_node(line);
    reader->last_instruction = memcpy(arena_allocate(sizeof instruction), &instruction, sizeof instruction);
    *reader->next_instruction = reader->last_instruction;
    reader->next_instruction = &reader->last_instruction->next;
}

static void read_line(Reader *reader, Span line) {
    if (is_empty(line) || *line.start == ';') return;
    if (!reader->next_instruction) {
        if (*line.start == '@') read_variable(reader, line);
        if (*line.start == '!') read_node(reader, line);
        if (span_skip(&line, "define ")) start_function(reader, line);
        return;
    }
    Span rest = line, first = span_split(&rest, ' ');
    if (span_is(line, "}"))
        finish_function(reader);
    else if (!is_empty(first) && first.end[-1] == ':')
        start_block(reader, arena_format("%%%s", span_unquote((Span){first.start, first.end - 1})));
    else
        read_instruction(reader, line);
}

IrModule ir_read(const char *text, size_t size) {
    Reader reader = {.module = {.globals = map_new(), .nodes = map_new()}};
    reader.next_global = &reader.module.first;
    for (const char *start = text, *end = text + size; start < end;) {
        const char *newline = memchr(start, '\n', (size_t)(end - start));
        Span line = {start, newline ? newline : end};
        if (span_is(line, "...")) break; // Machine code follows.
        read_line(&reader, span_trim(line));
        start = newline ? newline + 1 : end;
    }
    for (const IrName *each = reader.node_names; each; each = each->next)
        find_function_of(reader.module.nodes, map_get(reader.module.nodes, each->name));
    reader.next_global = NULL;
    return reader.module;
}
