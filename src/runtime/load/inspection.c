#include "load/inspection.h"
#include "object/association.h"
#include "object/pool.h"

#pragma weak holdfast_inspector_attach

static void free_object(id object) { hf_heap_free(object, 0); }

static void each_association(id object, HfVisitor *visit, void *context) {
    HfRecord *record = hf_record_find(object);
    if (!record) return;
    HF_HOLD(hf_record_lock(record));
    hf_associations_each(record, visit, context);
}

typedef struct {
    HfVisitor *visit;
    void *context;
} Visit;

static void visit_record(HfRecord *record, void *visit) {
    hf_associations_each(record, ((Visit *)visit)->visit, ((Visit *)visit)->context);
}

static void each_foreign_association(HfVisitor *visit, void *context) {
    hf_headerless_each(visit_record, &(Visit){visit, context});
}

static unsigned ivar_ownership(Ivar ivar) { return ivar->ownership; }
static size_t ivar_size(Ivar ivar) { return ivar->size; }

static size_t cell_count(const void *cell) {
    HfCount count = hf_header_count((id)cell);
    return count.dying ? 0 : count.references;
}

static size_t object_count(id object) { return hf_object_is(object, HF_CUSTOM_COUNT) ? SIZE_MAX : cell_count(object); }

void hf_inspection_start(void) {
    static const HfServices services = {
        .free_object = free_object,
        .each_association = each_association,
        .each_foreign_association = each_foreign_association,
        .each_pool_entry = hf_pools_each_entry,
        .ivar_ownership = ivar_ownership,
        .ivar_size = ivar_size,
        .count = object_count,
        .cell_count = cell_count,
        .with_all_locks = hf_with_all_locks,
    };
    if (holdfast_inspector_attach) hf_observer = holdfast_inspector_attach(&services);
}
