#include "optimiser/budget.h"
#include "optimiser/choice.h"
#include "optimiser/remarks.h"
#include <stdlib.h>

// A region's score is the percentage of its calls that have a way around them.
enum { LEAST_SCORE = 40, LOOP_BONUS = 15 };

// The time of LLVM's passes grows faster than a function does.
enum { MOST_CALLS = 1000 };

// In instructions: a few, and a percentage of the module's own.
enum { FILE_ALLOWANCE = 1500, PROGRAM_ALLOWANCE = 30000, ALLOWED_PERCENT = 30 };

typedef struct {
    unsigned calls, avoidable; // ARC's calls are not among them
} Tally;

static bool is_wanted(Module *module, LLVMValueRef function) {
    if (code_is_left_alone(function) || code_has_attribute(function, "optsize") || code_has_attribute(function, "cold"))
        return false;
    return !bodies_find(&module->bodies, function)->obstacle;
}

static unsigned score_of(Tally tally, unsigned bonus) {
    return tally.avoidable ? 100 * tally.avoidable / tally.calls + bonus : 0;
}

Candidate budget_rate(Module *module, LLVMValueRef function) {
    Candidate candidate = {.function = function};
    if (!is_wanted(module, function)) return candidate;
    const Frame root = expand_root_frame(module, function);
    Sites sites = expand_find_sites(function, &root);
    Tally loops = {0}, rest = {0};
    for (const Site *site = sites.items; site < sites.items + sites.count; site++) {
        if (LLVMIsAIntrinsicInst(site->call)) continue;
        Choice choice;
        choice_make(module, &root, site->call, &choice);
        Tally *tally = site->is_in_loop ? &loops : &rest;
        tally->calls++;
        tally->avoidable += choice.kind != CHOICE_NONE;
        if (choice.send.selector)
            remark(site->call, REMARK_LEFT, "%s",
                   choice.kind == CHOICE_NONE ? choice.reason : "the gain here is not worth the size");
    }
    free(sites.items);
    if (loops.calls + rest.calls > MOST_CALLS) return candidate;

    unsigned loop_score = score_of(loops, LOOP_BONUS), rest_score = score_of(rest, 0);
    if (loop_score >= LEAST_SCORE) candidate.regions |= REGION_LOOPS;
    if (rest_score >= LEAST_SCORE) candidate.regions |= REGION_REST;
    candidate.score = loop_score > rest_score ? loop_score : rest_score;
    return candidate;
}

static int by_score(const void *first, const void *second) {
    const Candidate *one = first, *other = second;
    if (one->score != other->score) return (int)other->score - (int)one->score;
    return (int)one->position - (int)other->position;
}

Candidate *budget_rank(Module *module, unsigned *count) {
    unsigned functions = 0;
    IR_EACH_FUNCTION(function, module->module) functions++;
    Candidate *candidates = ir_allocate(functions, sizeof *candidates);
    *count = 0;
    IR_EACH_FUNCTION(function, module->module) {
        candidates[*count] = budget_rate(module, function);
        candidates[*count].position = *count;
        if (candidates[*count].regions) ++*count;
    }
    qsort(candidates, *count, sizeof *candidates, by_score);
    return candidates;
}

long budget_allowance(const Module *module) {
    long size = 0;
    IR_EACH_FUNCTION(function, module->module) size += code_size(function);
    return (module->classes.is_whole_program ? PROGRAM_ALLOWANCE : FILE_ALLOWANCE) + size * ALLOWED_PERCENT / 100;
}
