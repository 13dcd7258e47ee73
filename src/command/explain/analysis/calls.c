#include "calls.h"

#include "common/support.h"
#include "subjects.h"

#include <ctype.h>
#include <string.h>

// A shared helper's instructions count once for each use.
enum { MAX_INSTRUCTIONS = 5 * 1000 * 1000 };
enum { DESCRIPTOR_FIELDS = 4 }; // The last two of these are a block's helpers.

// A helper is a function that clang made up and gave no line. Its calls are shown wherever it is used.
typedef struct Use {
    struct Use *next;
    LLVMValueRef function;
    Owner owner;
    Position position;
    const char *context;
    bool is_exceptional;
    Map *helpers; // Those that this use has led to so far. Null for a function that is visited in its own right.
} Use;

typedef struct {
    Names names;
    bool with_sends;
    Call **next_call;
    Use **next_use;
    Map *used_helpers;
    size_t instruction_count;
} Finder;

static bool is_helper(const Finder *finder, LLVMValueRef function) {
    return ir_first_instruction(function) &&
           debug_place(finder->names.module, debug_node_of(function)).position.line == 0;
}

static const char *helper_context(LLVMValueRef helper, Owner owner) {
    const char *name = ir_name(helper), *cell = owner.cell ? owner.cell : "the __block variable";
    if (starts_with(name, "__copy_helper_block_")) return "when the block is copied to the heap";
    if (starts_with(name, "__destroy_helper_block_")) return "when the block's copy is freed";
    if (starts_with(name, "__Block_byref_object_copy_")) return format("when %s moves to the heap", cell);
    if (starts_with(name, "__Block_byref_object_dispose_")) return format("when %s is freed from the heap", cell);
    if (starts_with(name, "__destructor_")) return "in destroying the structure";
    if (starts_with(name, "__copy_constructor_") || starts_with(name, "__copy_assignment_"))
        return "in copying the structure";
    if (starts_with(name, "__move_constructor_") || starts_with(name, "__move_assignment_"))
        return "in moving the structure";
    return format("in %s", name);
}

static void add_use(Finder *finder, Use use) {
    *finder->next_use = memcpy(allocate(sizeof use), &use, sizeof use);
    finder->next_use = &(*finder->next_use)->next;
}

static void add_helper(Finder *finder, LLVMValueRef function, Use use) {
    if (!is_helper(finder, function) || map_get(use.helpers, function)) return;
    use.function = function;
    if (!use.helpers) use.helpers = map_by_address();
    map_set(use.helpers, function, function);
    // The blocks that share a helper agree on offsets. They also agree on the numbers of their fields if, as the name
    // then says, nothing is aligned beyond 8 bytes and the captures start at offset 32.
    if (!strstr(ir_name(function), "8_32")) use.owner.block = NULL;
    if (!use.context) use.context = helper_context(use.function, use.owner);
    map_set(finder->used_helpers, function, function);
    add_use(finder, use);
}

// A helper is called, stored in a __block variable, or named by the descriptor that is stored in a block.
static void add_helpers(Finder *finder, const Tracer *tracer, LLVMValueRef instruction, Use use) {
    LLVMValueRef global = ir_kind(instruction) == IR_STORE ? ir_operand(instruction, 0) : ir_callee(instruction);
    if (!LLVMIsAGlobalValue(global)) return;
    use.owner = tracer_owner(tracer, instruction);
    add_helper(finder, global, use);
    if (!ir_global_after(global, "__block_descriptor")) return;
    for (unsigned index = 0; index < DESCRIPTOR_FIELDS; index++)
        add_helper(finder, ir_initial_field(global, index), use);
}

// Fills in a text of the glossary. With no tracer, the words name nothing.
static const char *fill_in(const char *text, const Tracer *tracer, const LLVMValueRef *arguments,
                           const char **subject) {
    const char *words = "";
    for (const char *mark; (mark = strpbrk(text, "$&")); text = mark + 2) {
        bool is_variable = *mark == '&';
        const char *name = tracer ? tracer_words(tracer, arguments[mark[1] - '0'], is_variable) : NULL;
        if (subject && !*subject) *subject = name;
        bool follows_noun = is_variable && memmem(text, (size_t)(mark - text), "the ", strlen("the "));
        int length = (int)(mark - text) - (!name && follows_noun);
        if (!name) name = follows_noun ? "" : is_variable ? "a variable" : "an object";
        if (follows_noun && (starts_with(name, "a ") || starts_with(name, "an "))) name = format("in %s", name);
        words = format("%s%.*s%s", words, length, text, name);
    }
    return format("%s%s", words, text);
}

const char *calls_plain_words(const Call *call) {
    if (call->entry->words) return fill_in(call->entry->words, NULL, NULL, NULL);
    return call->selector ? format("sends [... %s]", call->selector) : "sends a message";
}

// Takes the flags of _Block_object_assign or _Block_object_dispose.
static bool is_for_block_variable(LLVMValueRef flags) {
    enum { BLOCK_FIELD_IS_BYREF = 8 };
    return LLVMIsAConstantInt(flags) && LLVMConstIntGetZExtValue(flags) == BLOCK_FIELD_IS_BYREF;
}

// Some calls do different jobs, which their arguments and their place tell apart.
static const char *text_for(const EntryPoint *entry, const Tracer *tracer, const LLVMValueRef *arguments,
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
    if (strcmp(entry->name, "_Block_object_assign") == 0 && is_for_block_variable(arguments[2]))
        return "shares the __block variable &1, moving it to the heap if need be";
    if (strcmp(entry->name, "_Block_object_dispose") == 0 && is_for_block_variable(arguments[1]))
        return "gives up a share in the __block variable &0";
    return entry->words;
}

static bool is_called_by_name(Span text, const char *name) {
    return span_skip(&text, name) &&
           (text.start == text.end || (!isalnum((unsigned char)*text.start) && *text.start != '_'));
}

// Takes the call that `instruction` makes or, if `is_attached`, the one that is attached to it.
static void add_call(Finder *finder, const Tracer *tracer, Call call, LLVMValueRef instruction, bool is_attached) {
    LLVMValueRef callee = is_attached ? ir_attached_callee(instruction) : ir_callee(instruction);
    call.entry = glossary_find(ir_name(LLVMIsAGlobalValue(callee)));
    unsigned line = call.origin.file || !call.is_placed ? 0 : call.origin.line;
    Span text = source_at(finder->names.module->source, line, call.origin.column);
    if (!call.entry || is_called_by_name(text, call.entry->name)) return;
    bool ends_scope = span_skip(&text, "}");
    if (call.entry->words) {
        LLVMValueRef arguments[GLOSSARY_MAX_ARGUMENTS] = {instruction};
        for (unsigned index = 0; !is_attached && index < COUNT_OF(arguments); index++)
            arguments[index] = ir_operand(instruction, index);
        call.words = fill_in(text_for(call.entry, tracer, arguments, ends_scope), tracer, arguments, &call.subject);
    } else {
        call.subject = tracer_message(tracer, instruction, &call.selector);
        call.is_written_send = !ends_scope || !call.subject || strcmp(call.subject, "[super dealloc]") != 0;
        if (call.is_written_send && !finder->with_sends) return;
        call.words = call.subject ? format("sends %s", call.subject) : calls_plain_words(&call);
    }
    *finder->next_call = memcpy(allocate(sizeof call), &call, sizeof call);
    finder->next_call = &(*finder->next_call)->next;
}

// Describes the place of an instruction. One with no line keeps the position of the call that is passed in.
static Call locate(const Finder *finder, const Use *use, LLVMValueRef instruction, Call call) {
    Place place = debug_place(finder->names.module, debug_node_of(instruction));
    if (place.function) call.function = place.function;
    call.is_inlined = place.is_inlined;
    call.is_placed = !use->helpers && place.position.line != 0;
    if (call.is_placed) call.position = place.position;
    call.origin = call.is_inlined ? place.origin : call.position;
    if (call.is_inlined && ir_kind(instruction) == IR_CALL) call.context = format("inlined from %s", call.function);
    return call;
}

static void visit(Finder *finder, const Use *use) {
    const IrModule *module = finder->names.module;
    Tracer tracer = tracer_start(&finder->names, use->function, use->owner);
    const Map *normal_blocks = ir_normal_blocks(use->function);
    const char *name = debug_place(module, debug_node_of(use->function)).function;
    Call neighbour = {.position = use->position,
                      .function = name ? name : ir_name(use->function),
                      .context = use->context,
                      .is_in_helper = use->helpers};
    for (LLVMValueRef each = ir_first_instruction(use->function); each; each = ir_next_instruction(each)) {
        if (ir_kind(each) == IR_OTHER || ir_kind(each) == IR_VARIABLE) continue;
        if (++finder->instruction_count > MAX_INSTRUCTIONS)
            fail("%s compiles to more than the %d instructions that explain accepts", module->source->path,
                 MAX_INSTRUCTIONS);
        Call call = locate(finder, use, each, neighbour);
        call.is_exceptional = use->is_exceptional || !map_get(normal_blocks, LLVMGetInstructionParent(each));
        neighbour.position = call.position;
        add_call(finder, &tracer, call, each, false);
        add_helpers(finder, &tracer, each,
                    (Use){.position = call.position,
                          .context = use->helpers ? use->context : NULL,
                          .is_exceptional = call.is_exceptional,
                          .helpers = use->helpers});
        tracer_step(&tracer, each);
        add_call(finder, &tracer, call, each, true);
    }
}

static void visit_with_helpers(Finder *finder, Use first) {
    finder->next_use = &first.next;
    for (const Use *use = &first; use; use = use->next) visit(finder, use);
    finder->next_use = NULL;
}

Call *calls_find(const IrModule *module, bool with_sends) {
    Call *calls = NULL;
    Finder finder = {names_of(module), with_sends, &calls, .used_helpers = map_by_address()};
    for (LLVMValueRef function = LLVMGetFirstFunction(module->ir); function; function = LLVMGetNextFunction(function)) {
        if (!ir_first_instruction(function) || is_helper(&finder, function)) continue;
        LLVMValueRef node = debug_node_of(function);
        Place place = debug_place(module, node);
        const char *context = place.function && debug_is_artificial(node) ? format("in %s", place.function) : NULL;
        visit_with_helpers(&finder, (Use){.function = function, .position = place.position, .context = context});
    }
    for (LLVMValueRef function = LLVMGetFirstFunction(module->ir); function; function = LLVMGetNextFunction(function))
        if (is_helper(&finder, function) && !map_get(finder.used_helpers, function))
            visit_with_helpers(&finder, (Use){.function = function, .context = helper_context(function, (Owner){0})});
    return calls;
}
