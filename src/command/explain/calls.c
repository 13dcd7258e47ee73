#include "calls.h"

#include "common/support.h"
#include "subjects.h"

#include <ctype.h>
#include <string.h>

enum { MAX_INLINING_DEPTH = 1000, MAX_DESCRIPTOR_REFERENCES = 4 };

// A helper is a function that clang made up and gave no line. Its calls are shown wherever it is used.
typedef struct Use {
    struct Use *next;
    const IrGlobal *function;
    Owner owner;
    Position position;
    const char *context;
    bool is_exceptional;
    Map *helpers; // Those that this use has led to so far. Null for a function that is visited in its own right.
} Use;

typedef struct {
    Names names;
    const Source *source;
    bool with_sends;
    Call **next_call;
    Use **next_use;
    Map *used_helpers;
    size_t budget;
} Finder;

static const IrNode *node(const Finder *finder, const char *name) { return map_get(finder->names.module->nodes, name); }

// clang can describe one file under several spellings of its path, but they have one checksum.
static const char *foreign_file(const Finder *finder, const char *name) {
    const IrNode *file = node(finder, name), *main_file = node(finder, finder->names.module->main_file);
    if (!file || file == main_file) return NULL;
    if (main_file && file->checksum && main_file->checksum && strcmp(file->checksum, main_file->checksum) == 0)
        return NULL;
    return file->name ? file->name : "";
}

static Position position_of(const Finder *finder, const IrNode *location) {
    const IrNode *scope = location->is_function ? location : node(finder, location->scope);
    Position position = {scope ? foreign_file(finder, scope->file) : NULL, location->line, location->column};
    if (!position.file && position.line == 1 && position.column > finder->source->mark_size)
        position.column -= finder->source->mark_size;
    return position;
}

static const IrNode *outermost(Finder *finder, const IrNode *location) {
    for (int depth = 0; location && depth < MAX_INLINING_DEPTH && finder->budget > 0; depth++, finder->budget--) {
        const IrNode *caller = node(finder, location->inlined_at);
        if (!caller) break;
        location = caller;
    }
    return location;
}

static bool is_helper(const Finder *finder, const IrGlobal *function) {
    const IrNode *description = node(finder, function->node);
    return function->instructions && (!description || description->line == 0);
}

static const char *helper_context(const IrGlobal *helper, Owner owner) {
    const char *name = helper->name + 1, *cell = owner.cell ? owner.cell : "the __block variable";
    if (starts_with(name, "__copy_helper_block_")) return "when the block is copied to the heap";
    if (starts_with(name, "__destroy_helper_block_")) return "when the block's copy is freed";
    if (starts_with(name, "__Block_byref_object_copy_")) return arena_format("when %s moves to the heap", cell);
    if (starts_with(name, "__Block_byref_object_dispose_")) return arena_format("when %s is freed from the heap", cell);
    if (starts_with(name, "__destructor_")) return "in destroying the structure";
    if (starts_with(name, "__copy_constructor_") || starts_with(name, "__copy_assignment_"))
        return "in copying the structure";
    if (starts_with(name, "__move_constructor_") || starts_with(name, "__move_assignment_"))
        return "in moving the structure";
    return arena_format("in %s", name);
}

static void add_use(Finder *finder, Use use) {
    *finder->next_use = memcpy(arena_allocate(sizeof use), &use, sizeof use);
    finder->next_use = &(*finder->next_use)->next;
}

static void add_helper(Finder *finder, const char *name, Use use) {
    use.function = map_get(finder->names.module->globals, name);
    if (!use.function || !is_helper(finder, use.function) || map_get(use.helpers, name)) return;
    if (!use.helpers) use.helpers = map_new();
    map_set(use.helpers, name, name);
    // The blocks that share a helper agree on offsets. They also agree on the numbers of their fields if, as the name
    // then says, nothing is aligned beyond 8 bytes and the captures start at offset 32.
    if (!strstr(name, "8_32")) use.owner.block = NULL;
    if (!use.context) use.context = helper_context(use.function, use.owner);
    map_set(finder->used_helpers, name, name);
    add_use(finder, use);
}

// A helper is called, stored in a __block variable, or named by the descriptor that is stored in a block.
static void add_helpers(Finder *finder, const Tracer *tracer, const IrInstruction *instruction, Use use) {
    const char *name = instruction->opcode == IR_STORE ? instruction->operands[0] : instruction->callee;
    const IrGlobal *global = map_get(finder->names.module->globals, name);
    if (!global) return;
    use.owner = tracer_owner(tracer, instruction);
    add_helper(finder, name, use);
    if (!starts_with(name, "@__block_descriptor")) return;
    const IrName *each = global->references;
    for (int i = 0; each && i < MAX_DESCRIPTOR_REFERENCES; i++, each = each->next) add_helper(finder, each->name, use);
}

// Fills in a text of the glossary. With no tracer, the words name nothing.
static const char *fill_in(const char *text, const Tracer *tracer, const char *const *arguments, const char **subject) {
    const char *words = "";
    for (const char *mark; (mark = strpbrk(text, "$&")); text = mark + 2) {
        bool is_variable = *mark == '&';
        const char *name = tracer ? tracer_words(tracer, arguments[mark[1] - '0'], is_variable) : NULL;
        if (subject && !*subject) *subject = name;
        bool follows_noun = is_variable && memmem(text, (size_t)(mark - text), "the ", strlen("the "));
        int length = (int)(mark - text) - (!name && follows_noun);
        if (!name) name = follows_noun ? "" : is_variable ? "a variable" : "an object";
        if (follows_noun && (starts_with(name, "a ") || starts_with(name, "an "))) name = arena_format("in %s", name);
        words = arena_format("%s%.*s%s", words, length, text, name);
    }
    return arena_format("%s%s", words, text);
}

// Some calls do different jobs, which their arguments and their place tell apart.
static const char *text_for(const EntryPoint *entry, const Tracer *tracer, const char *const *arguments,
                            bool ends_scope) {
    const Subject *first = tracer_subject(tracer, arguments[0]), *second = tracer_subject(tracer, arguments[1]);
    bool is_local = first && first->kind == SUBJECT_LOCAL, is_capture = first && first->kind == SUBJECT_CAPTURE;
    if (strcmp(entry->name, "objc_storeStrong") == 0) {
        if (second && second->kind == SUBJECT_NIL) {
            if (is_capture) return "releases the block's reference to &0";
            return is_local && ends_scope ? "releases &0 as its scope ends" : "releases &0 and sets it to nil";
        }
        if (first && first == tracer->just_cleared) return "retains &0";
    }
    if (strcmp(entry->name, "objc_release") == 0 && (ends_scope || tracer->owner.block)) {
        if (is_capture) return "releases the block's reference to $0";
        if (is_local) return "releases $0 as its scope ends";
    }
    if (strcmp(entry->name, "objc_destroyWeak") == 0 && is_capture) return "ends the block's weak reference &0";
    // A last argument of 8 stands for a __block variable.
    if (strcmp(entry->name, "_Block_object_assign") == 0 && arguments[2] && strcmp(arguments[2], "8") == 0)
        return "shares the __block variable &1, moving it to the heap if need be";
    if (strcmp(entry->name, "_Block_object_dispose") == 0 && arguments[1] && strcmp(arguments[1], "8") == 0)
        return "gives up a share in the __block variable &0";
    return entry->words;
}

static bool is_called_by_name(Span text, const char *name) {
    return span_skip(&text, name) &&
           (text.start == text.end || (!isalnum((unsigned char)*text.start) && *text.start != '_'));
}

static void add_call(Finder *finder, const Tracer *tracer, Call call, const IrInstruction *instruction,
                     const char *const *arguments) {
    Span text =
        source_at(finder->source, call.origin.file || !call.is_placed ? 0 : call.origin.line, call.origin.column);
    if (!call.entry || is_called_by_name(text, call.entry->name)) return;
    bool ends_scope = span_skip(&text, "}");
    if (call.entry->words) {
        const char *words = text_for(call.entry, tracer, arguments, ends_scope);
        call.words = fill_in(words, tracer, arguments, &call.subject);
        call.plain_words = fill_in(call.entry->words, NULL, NULL, NULL);
    } else {
        call.subject = tracer_message(tracer, instruction);
        bool is_implicit = ends_scope && call.subject && strcmp(call.subject, "[super dealloc]") == 0;
        if (!is_implicit && !finder->with_sends) return;
        call.plain_words = "sends a message";
        call.words = call.subject ? arena_format("sends %s", call.subject) : call.plain_words;
    }
    *finder->next_call = memcpy(arena_allocate(sizeof call), &call, sizeof call);
    finder->next_call = &(*finder->next_call)->next;
}

// Describes the place of an instruction. One with no line keeps the position that is passed in.
static Call locate(Finder *finder, const Use *use, const IrInstruction *instruction, Position position) {
    const IrNode *location = node(finder, instruction->location), *outer = outermost(finder, location);
    const IrNode *function = location ? location->function : node(finder, use->function->node);
    Call call = {.position = position,
                 .function = function && function->name ? function->name : use->function->name + 1,
                 .context = use->context,
                 .is_inlined = location != outer,
                 .is_exceptional = use->is_exceptional || !instruction->block->is_normal,
                 .is_placed = !use->helpers && outer && outer->line != 0};
    if (call.is_placed) call.position = position_of(finder, outer);
    call.origin = call.is_inlined && location ? position_of(finder, location) : call.position;
    return call;
}

static void visit(Finder *finder, const Use *use) {
    Tracer tracer = tracer_start(&finder->names, use->function, use->owner);
    Position position = use->position;
    for (const IrInstruction *each = use->function->instructions; each && finder->budget > 0; each = each->next) {
        finder->budget--;
        Call call = locate(finder, use, each, position);
        if (each->opcode != IR_VARIABLE) position = call.position;
        if (call.is_inlined && each->opcode == IR_CALL) call.context = arena_format("inlined from %s", call.function);
        call.entry = glossary_find(each->callee);
        add_call(finder, &tracer, call, each, each->operands);
        add_helpers(finder, &tracer, each,
                    (Use){.position = call.position,
                          .context = use->helpers ? use->context : NULL,
                          .is_exceptional = call.is_exceptional,
                          .helpers = use->helpers});
        tracer_step(&tracer, each);
        call.entry = glossary_find(each->attached_callee);
        add_call(finder, &tracer, call, each, (const char *[IR_MAX_OPERANDS]){each->result});
    }
}

static void visit_with_helpers(Finder *finder, Use first) {
    finder->next_use = &first.next;
    for (const Use *use = &first; use && finder->budget > 0; use = use->next) visit(finder, use);
    finder->next_use = NULL;
}

Calls calls_find(const IrModule *module, const Source *source, bool with_sends) {
    Calls calls = {0};
    Finder finder = {names_of(module), source, with_sends, &calls.first, NULL, map_new(), CALLS_MAX_INSTRUCTIONS};
    for (const IrGlobal *function = module->first; function; function = function->next) {
        const IrNode *description = node(&finder, function->node);
        if (!function->instructions || !description || is_helper(&finder, function)) continue;
        bool is_generated = description->is_artificial && description->name;
        visit_with_helpers(&finder, (Use){.function = function,
                                          .position = position_of(&finder, description),
                                          .context = is_generated ? arena_format("in %s", description->name) : NULL});
    }
    for (const IrGlobal *function = module->first; function; function = function->next)
        if (is_helper(&finder, function) && !map_get(finder.used_helpers, function->name))
            visit_with_helpers(&finder, (Use){.function = function, .context = helper_context(function, (Owner){0})});
    calls.is_complete = finder.budget > 0;
    return calls;
}
