#include "optimiser/budget.h"
#include "optimiser/choice.h"
#include "optimiser/remarks.h"
#include "optimiser/sites.h"
#include <stdlib.h>

// A region's score is the percentage of its calls that have a way around them.
enum { LEAST_SCORE = 40, LOOP_BONUS = 15 };

// A loop with this score is optimised whatever is left of the allowance.
enum { CERTAIN_SCORE = 80 };

// The time of LLVM's passes grows faster than a function does.
enum { MOST_CALLS = 1000 };

// A module may grow by a percentage of its size. The more of its calls are avoidable, the more of its time goes on
// sends and counting, so from one share to the other the percentage rises ever faster.
enum { LOW_SHARE = 65, HIGH_SHARE = 95, LEAST_GROWTH = 15, MOST_GROWTH = 1200 };

// It may also grow by a number of instructions, which is large for an executable that is optimised whole.
enum { FILE_ALLOWANCE = 64, PROGRAM_ALLOWANCE = 25000 };

// About how many instructions a way around one call adds.
enum { COST_OF_CALL = 24 };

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
    const Frame root = sites_root_frame(module, function);
    Sites sites = sites_find(function, &root);
    Tally loops = {0}, rest = {0};
    for (const Site *site = sites.items; site < sites.items + sites.count; site++) {
        if (LLVMIsAIntrinsicInst(site->call)) continue;
        Choice choice;
        choice_make(module, &root, site->call, &choice);
        if (choice.kind == CHOICE_SHORTCUT) continue;
        Tally *tally = site->is_in_loop ? &loops : &rest;
        tally->calls++;
        tally->avoidable += choice.kind != CHOICE_NONE;
        if (choice.send.selector)
            remark(site->call, REMARK_LEFT, "%s",
                   choice.kind == CHOICE_NONE ? choice.reason : "the gain here is not worth the size");
    }
    free(sites.items);
    candidate.tally = (Tally){loops.calls + rest.calls, loops.avoidable + rest.avoidable};
    if (candidate.tally.calls > MOST_CALLS) return candidate;

    unsigned loop_score = score_of(loops, LOOP_BONUS), rest_score = score_of(rest, 0);
    if (loop_score >= LEAST_SCORE) candidate.regions |= REGION_LOOPS;
    if (rest_score >= LEAST_SCORE) candidate.regions |= REGION_REST;
    candidate.loop_cost = loop_score >= CERTAIN_SCORE ? 0 : COST_OF_CALL * loops.avoidable;
    candidate.rest_cost = COST_OF_CALL * rest.avoidable;
    candidate.score = loop_score > rest_score ? loop_score : rest_score;
    return candidate;
}

static int by_score(const void *first, const void *second) {
    const Candidate *one = first, *other = second;
    if (one->score != other->score) return (int)other->score - (int)one->score;
    return (int)one->position - (int)other->position;
}

static long allowance_for(const Module *module, long size, Tally tally) {
    long excess = (long)score_of(tally, 0) - LOW_SHARE, range = HIGH_SHARE - LOW_SHARE;
    excess = excess < 0 ? 0 : excess > range ? range : excess;
    long growth = LEAST_GROWTH + (MOST_GROWTH - LEAST_GROWTH) * excess * excess * excess / (range * range * range);
    bool is_program = module->classes.is_whole_program && code_is_for_executable(module->module);
    return size * growth / 100 + (is_program ? PROGRAM_ALLOWANCE : FILE_ALLOWANCE);
}

Budget budget_make(Module *module) {
    unsigned functions = 0;
    IR_EACH_FUNCTION(function, module->module) functions++;
    Budget budget = {.candidates = ir_allocate(functions, sizeof *budget.candidates)};
    Tally tally = {0};
    long size = 0;
    IR_EACH_FUNCTION(function, module->module) {
        Candidate candidate = budget_rate(module, function);
        candidate.position = budget.count;
        if (candidate.regions) budget.candidates[budget.count++] = candidate;
        tally.calls += candidate.tally.calls;
        tally.avoidable += candidate.tally.avoidable;
        size += code_size(function);
    }
    qsort(budget.candidates, budget.count, sizeof *budget.candidates, by_score);
    budget.allowance = allowance_for(module, size, tally);
    return budget;
}

Regions budget_affordable(const Candidate *candidate, long allowance) {
    Regions regions = 0;
    if (candidate->regions & REGION_LOOPS && (!candidate->loop_cost || candidate->loop_cost <= allowance)) {
        regions |= REGION_LOOPS;
        allowance -= candidate->loop_cost;
    }
    if (candidate->regions & REGION_REST && candidate->rest_cost <= allowance) regions |= REGION_REST;
    return regions;
}
