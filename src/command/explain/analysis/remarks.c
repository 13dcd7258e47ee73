#include "remarks.h"

#include "common/support.h"
#include "compiler/optimiser/remark_fields.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Map *live, *gone; // Remarks by key: of the calls that LLVM's own optimiser leaves, and of the others.
    Map *originals;   // Calls by where they were written.
    Map *seen;        // The set of the remarks so far.
    Map *changed;     // The set of the instructions that have a remark other than "left".
    Call **end;
} Matcher;

// The plug-in changes which function a send goes through, but not its selector.
static const char *what_is_called(const Call *call) {
    return call->entry->words ? call->entry->name : format("[%s]", call->selector ? call->selector : "");
}

static const char *origin_key(const Call *call) {
    return format("%s %d %s %u:%u", what_is_called(call), call->is_exceptional, call->function, call->origin.line,
                  call->origin.column);
}

static const char *key_of(const Call *call) {
    if (!call->is_placed) return format("%s %d %s", what_is_called(call), call->is_exceptional, call->function);
    const Position *position = &call->position;
    return format("%s %s:%u:%u", origin_key(call), position->file ? position->file : "", position->line,
                  position->column);
}

static Remarks *join_group(Map *groups, const char *key, Call *call) {
    Remarks *group = map_get(groups, key);
    if (!group) map_set(groups, key, group = allocate(sizeof *group));
    group->call_count++;
    call->remarks = group;
    return group;
}

static void index_call(Matcher *matcher, Call *call) {
    // A helper is listed once for each use, so its calls could not be counted against its remarks.
    if (call->is_in_helper) return;
    map_set(matcher->originals, origin_key(call), call);
    bool is_gone = call->fate == FATE_REMOVED || call->fate == FATE_INLINED;
    const Call *now = call->fate == FATE_KEPT && call->successor ? call->successor : call;
    join_group(is_gone ? matcher->gone : matcher->live, key_of(now), call);
}

// The call that a remark is about, as far as the remark tells.
static Call call_in(const IrModule *module, LLVMValueRef remark) {
    const char *callee = debug_text(remark, REMARK_FIELD_CALLEE), *selector = debug_text(remark, REMARK_FIELD_SELECTOR);
    Place place = debug_place(module, LLVMGetOperand(remark, REMARK_FIELD_LOCATION));
    Call call = {.entry = glossary_find(callee),
                 .selector = *selector ? selector : NULL,
                 .position = place.position,
                 .origin = place.origin,
                 .function = place.function ? place.function : "",
                 .is_inlined = place.is_inlined,
                 .is_placed = place.position.line != 0,
                 .is_exceptional = *debug_text(remark, REMARK_FIELD_EXCEPTION),
                 .fate = FATE_ADDED};
    if (!call.entry && call.selector) call.entry = glossary_find("objc_msgSend");
    return call;
}

static Remarks *add_call(Matcher *matcher, Call call) {
    const Call *original = map_get(matcher->originals, origin_key(&call));
    // Under -flto, the remark may be about another file.
    if (!call.is_placed || call.position.file) return NULL;
    // The optimiser also remarks on retains and releases of its own making, and on those on the way of an exception.
    bool is_send = !call.entry->words;
    if (!is_send && !(original && call.is_inlined)) return NULL;
    call.words = original ? original->words : calls_plain_words(&call);
    call.subject = original ? original->subject : NULL;
    if (call.is_inlined) call.context = format("inlined from %s", call.function);
    Call *added = memcpy(allocate(sizeof call), &call, sizeof call);
    *matcher->end = added;
    matcher->end = &added->next;
    return join_group(matcher->live, key_of(added), added);
}

static void count_remark(Remarks *remarks, const char *action, const char *detail) {
    Remark **link = &remarks->first;
    while (*link && (strcmp((*link)->action, action) != 0 || strcmp((*link)->detail, detail) != 0))
        link = &(*link)->next;
    if (!*link) *link = memcpy(allocate(sizeof **link), &(Remark){.action = action, .detail = detail}, sizeof **link);
    // The optimisers copy calls, as in unrolling a loop, so there may be more remarks than calls in the listing.
    if ((*link)->call_count < remarks->call_count) (*link)->call_count++;
}

static void attach(Matcher *matcher, const IrModule *module, LLVMValueRef remark) {
    const char *action = debug_text(remark, REMARK_FIELD_ACTION), *detail = debug_text(remark, REMARK_FIELD_DETAIL);
    Call call = call_in(module, remark);
    if (!call.entry) return;
    const char *key = key_of(&call), *instruction = format("%s %s", debug_text(remark, REMARK_FIELD_IDENTITY), key);
    const char *whole = format("%s %s %s", instruction, action, detail);
    bool is_left = strcmp(action, "left") == 0;
    if (map_get(matcher->seen, whole) || (is_left && map_get(matcher->changed, instruction))) return;
    map_set(matcher->seen, whole, whole);
    if (!is_left) map_set(matcher->changed, instruction, instruction);

    Remarks *group = map_get(matcher->live, key);
    if (!group) group = map_get(matcher->gone, key);
    if (!group) group = add_call(matcher, call);
    if (group) count_remark(group, action, detail);
}

Call *remarks_attach(const IrModule *module, Call *calls, bool with_sends) {
    Matcher matcher = {map_by_text(), map_by_text(), map_by_text(), map_by_text(), map_by_text(), &calls};
    for (; *matcher.end; matcher.end = &(*matcher.end)->next) index_call(&matcher, *matcher.end);

    // A reason for leaving a call counts only if nothing else changed it, so the reasons come second.
    LLVMValueRef *remarks = debug_named_nodes(module->ir, REMARKS_METADATA);
    for (int takes_reasons = 0; takes_reasons <= 1; takes_reasons++) {
        for (LLVMValueRef *each = remarks; *each; each++) {
            bool is_reason = strcmp(debug_text(*each, REMARK_FIELD_ACTION), "left") == 0;
            if (is_reason == takes_reasons) attach(&matcher, module, *each);
        }
    }
    free((void *)remarks);

    for (Call **link = &calls, *call; (call = *link);) {
        if (call->remarks && !call->remarks->first) call->remarks = NULL;
        if (call->is_written_send && !call->remarks && !with_sends)
            *link = call->next;
        else
            link = &call->next;
    }
    return calls;
}
