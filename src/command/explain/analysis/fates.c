#include "fates.h"

#include "common/support.h"

#include <string.h>

// The optimiser keeps a call's position unless it moves the call, so matches are tried from the closest to the loosest.
typedef enum { BY_SUBJECT, BY_POSITION, BY_LINE, BY_SUBJECT_ANYWHERE, BY_FUNCTION, CRITERION_COUNT } Criterion;

typedef struct Candidate {
    struct Candidate *next;
    Call *call;
} Candidate;

// The unmatched calls that a criterion cannot tell apart.
typedef struct Group {
    struct Group *next_used;
    Candidate *first, *unmatched, **end;
} Group;

typedef struct {
    Call *before, *after;
    Group *used; // The groups that gave a match.
} Comparison;

static const char *key_of(const Call *call, const char *callee, Criterion criterion) {
    bool by_subject = criterion == BY_SUBJECT || criterion == BY_SUBJECT_ANYWHERE;
    if (by_subject && !call->subject) return NULL;
    return format("%s %s %d %u:%u %s", callee, call->function, call->is_exceptional && criterion != BY_FUNCTION,
                  criterion <= BY_LINE ? call->origin.line : 0, criterion <= BY_POSITION ? call->origin.column : 0,
                  by_subject ? call->subject : "");
}

static Map *group_unmatched(Call *before, Criterion criterion) {
    Map *groups = map_by_text();
    for (Call *call = before; call; call = call->next) {
        const char *key = call->successor ? NULL : key_of(call, call->entry->name, criterion);
        if (!key) continue;
        Candidate *candidate = allocate(sizeof *candidate);
        candidate->call = call;
        Group *group = map_get(groups, key);
        if (group) {
            *group->end = candidate;
        } else {
            map_set(groups, key, group = allocate(sizeof *group));
            group->first = group->unmatched = candidate;
        }
        group->end = &candidate->next;
    }
    return groups;
}

static Call *take(Comparison *comparison, Group *group, const Call *survivor, Fate fate) {
    if (group->unmatched == group->first) {
        group->next_used = comparison->used;
        comparison->used = group;
    }
    Call *call = group->unmatched->call;
    group->unmatched = group->unmatched->next;
    call->successor = survivor;
    call->fate = fate;
    return call;
}

// If the calls of a group met different fates, nothing says which met which, so none may keep its names.
static void forget_ambiguous_names(const Group *group) {
    const Call *first = group->first->call;
    bool fates_differ = false, subjects_differ = false;
    for (const Candidate *each = group->first->next; each; each = each->next) {
        const Call *call = each->call;
        fates_differ |= call->fate != first->fate;
        subjects_differ |= !call->subject || !first->subject || strcmp(call->subject, first->subject) != 0;
    }
    if (!fates_differ || !subjects_differ) return;
    for (const Candidate *each = group->first; each; each = each->next) {
        each->call->words = calls_plain_words(each->call);
        each->call->subject = NULL;
    }
}

// A survivor's own `successor` points back at its match.
static void match(Comparison *comparison, Criterion criterion, bool inlined) {
    Map *groups = group_unmatched(comparison->before, criterion);
    for (Call *call = comparison->after; call; call = call->next) {
        if (call->successor || call->is_inlined != inlined) continue;
        // Nothing ties a call at a new position, on an unknown object, to any of the old ones.
        if (criterion == BY_FUNCTION && call->is_placed && !inlined) continue;
        Group *group = map_get(groups, key_of(call, call->entry->name, criterion));
        if (group && group->unmatched)
            call->successor = take(comparison, group, call, inlined ? FATE_INLINED : FATE_KEPT);
    }
}

static void match_parts(Comparison *comparison, Criterion criterion) {
    Map *groups = group_unmatched(comparison->before, criterion);
    for (Call *call = comparison->after; call; call = call->next) {
        const char *const *parts = call->entry->parts;
        if (call->successor || !parts[0]) continue;
        Group *first = map_get(groups, key_of(call, parts[0], criterion));
        Group *second = map_get(groups, key_of(call, parts[1], criterion));
        if (!first || !first->unmatched || !second || !second->unmatched) continue;
        take(comparison, first, call, FATE_MERGED);
        call->successor = take(comparison, second, call, FATE_MERGED);
    }
}

Call *fates_compare(Call *before, Call *after) {
    for (Call *call = before; call; call = call->next) call->fate = FATE_REMOVED;
    Comparison comparison = {before, after, NULL};
    for (Criterion criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        match(&comparison, criterion, false);
        match(&comparison, criterion, true);
        if (criterion == BY_LINE) match_parts(&comparison, criterion);
    }
    for (const Group *group = comparison.used; group; group = group->next_used) forget_ambiguous_names(group);

    Call **end = &before;
    while (*end) end = &(*end)->next;
    for (Call *call = after, *next; call; call = next) {
        next = call->next;
        const Call *original = call->successor;
        if (original && original->fate == FATE_KEPT) continue;
        if (original && original->fate == FATE_INLINED) call->words = original->words;
        call->fate = FATE_ADDED;
        call->successor = call->next = NULL;
        *end = call;
        end = &call->next;
    }
    return before;
}
