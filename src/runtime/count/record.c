#include "count/record.h"
#include "base/force.h"
#include "base/memory.h"
#include "count/share.h"
#include <sys/mman.h>

HfRecord *hf_record_chunks[(1 << HF_RECORD_INDEX_BITS) / HF_RECORDS_PER_CHUNK];

enum { BATCH_SIZE = 64 };

// A huge page is paid for at once. After this many chunks, that adds at most a third to the cost of a record.
enum { SMALL_PAGED_CHUNKS = 3 };

// A thread takes from and gives to `list`. A full list becomes `spare`, so that a thread which hovers around a full
// list does not go to the shared stock each time.
static HF_THREAD_LOCAL struct {
    HfRecord *list, *spare;
    size_t room;
} own;

// Under HF_LOCK_RECORDS. The first record of a batch keeps the batch's length as its monitor depth.
static HfRecord *batches;
static uint32_t used_indexes;

static void give_batch(HfRecord *batch) {
    if (!batch) return;
    HF_HOLD(&hf_locks[HF_LOCK_RECORDS]);
    batch->next_batch = batches;
    batches = batch;
}

static HfRecord *close_list(void) {
    HfRecord *batch = own.list;
    if (batch) batch->monitor_depth = (uint32_t)(BATCH_SIZE - own.room);
    own.list = NULL;
    own.room = 0;
    return batch;
}

static void give_all(void) {
    give_batch(close_list());
    give_batch(own.spare);
    own.spare = NULL;
}

static HfRecord *new_batch(void) {
    if (used_indexes == 1 << HF_RECORD_INDEX_BITS)
        hf_fatal("more than %d objects have weak references, associations or monitors", 1 << HF_RECORD_INDEX_BITS);
    if (used_indexes % HF_RECORDS_PER_CHUNK == 0) {
        size_t size = HF_RECORDS_PER_CHUNK * sizeof(HfRecord);
        HfRecord *chunk = hf_try_map_aligned(size);
        if (!chunk) hf_out_of_memory(size);
        if (used_indexes >= SMALL_PAGED_CHUNKS * HF_RECORDS_PER_CHUNK) hf_advise(chunk, size, MADV_HUGEPAGE);
        hf_announce_roots(chunk, size);
        hf_record_chunks[used_indexes / HF_RECORDS_PER_CHUNK] = chunk;
    }
    uint32_t first = used_indexes ? used_indexes : 1; // index 0 stands for no record
    HfRecord *batch = hf_record_at(first);
    used_indexes += BATCH_SIZE;
    batch->monitor_depth = used_indexes - first;
    for (uint32_t index = first; index < used_indexes; index++) {
        HfRecord *record = batch + (index - first);
        atomic_init(&record->state, HF_STATE_MARK);
        record->index = index;
        record->next_free = index + 1 < used_indexes ? record + 1 : NULL;
    }
    return batch;
}

static HfRecord *take_batch(void) {
    HF_HOLD(&hf_locks[HF_LOCK_RECORDS]);
    HfRecord *batch = batches;
    if (!batch) return new_batch();
    batches = batch->next_batch;
    batch->next_batch = NULL;
    return batch;
}

static HfRecord *pop(void) {
    HfRecord *record = own.list;
    own.list = record->next_free;
    own.room++;
    return record;
}

static void push(HfRecord *record) {
    record->next_free = own.list;
    own.list = record;
    own.room--;
}

static void keep_until_exit(void) {
    if (hf_thread_is_exiting())
        give_all();
    else
        hf_thread_on_exit(HF_EXIT_RECORDS, give_all);
}

static HF_NOINLINE HfRecord *refill_and_pop(void) {
    own.list = own.spare ? own.spare : take_batch();
    own.spare = NULL;
    own.room = BATCH_SIZE - own.list->monitor_depth;
    own.list->monitor_depth = 0;
    HfRecord *record = pop();
    keep_until_exit();
    return record;
}

static HF_NOINLINE void make_room_and_push(HfRecord *record) {
    give_batch(own.spare);
    own.spare = close_list();
    own.room = BATCH_SIZE;
    push(record);
    keep_until_exit();
}

// Until the caller stores a count in the state, no weak load can succeed on it.
HF_INLINE HfRecord *take_record(id object) {
    HfRecord *record = hf_likely(own.list) ? pop() : refill_and_pop();
    hf_store_relaxed(&record->monitor, 0);
    hf_store_relaxed(&record->negated_object, -(uintptr_t)object);
    return record;
}

HfRecord *hf_record_allocate(id object) {
    HfRecord *record = take_record(object);
    hf_store_release(&record->bias, 0);
    hf_store_release(&record->state, hf_load_relaxed(&record->state) + HF_STATE_ONE);
    return record;
}

HF_INLINE void recycle(HfRecord *record, HfState state) {
    HfState next = (state & HF_STATE_GENERATION) + HF_STATE_GENERATION_ONE;
    size_t lives = hf_forced(HF_FORCE_GENERATIONS);
    // A record that has run out of generations is never used again, or an old weak variable could come back to life.
    if (hf_unlikely(!next || (lives && (next - HF_STATE_MARK) / HF_STATE_GENERATION_ONE >= lives))) {
        hf_store_release(&record->state, 0);
        return;
    }
    hf_store_release(&record->state, next);
    hf_store_relaxed(&record->first_association.hold, HF_HOLD_UNUSED);
    hf_store_relaxed(&record->first_association.ever_atomic, false);
    if (hf_likely(own.room))
        push(record);
    else
        make_room_and_push(record);
}

void hf_record_free(HfRecord *record) { recycle(record, hf_load_relaxed(&record->state)); }

// If it fails, `*seen` is the header as it is now.
HF_INLINE bool replace_header(id object, HfHeader *seen, HfHeader header) {
    // Release publishes the record. Acquire takes over the releases that the header has counted, for the thread that
    // will one day see the record's count reach zero.
    if (!(*seen & HF_BIASED))
        return atomic_compare_exchange_weak_explicit(hf_header(object), seen, header, memory_order_acq_rel,
                                                     memory_order_acquire);
    if (hf_likely(hf_store_if_biased(hf_header_bias(*seen), hf_header(object), header))) return true;
    hf_object_share(object);
    *seen = hf_load_acquire(hf_header(object));
    return false;
}

HfRecord *hf_record_attach(id object) {
    HfRecord *record = take_record(object);
    HfState generation = hf_load_relaxed(&record->state);
    HfHeader header = hf_load_acquire(hf_header(object));
    while (hf_likely(!(header & HF_HEADER_RECORD))) {
        HfState count = header / HF_HEADER_ONE * HF_STATE_ONE;
        hf_store_release(&record->bias, hf_header_bias(header));
        hf_store_release(&record->state,
                         generation + count + (header & HF_HEADER_DYING ? HF_STATE_DYING : HF_STATE_ONE));
        HfHeader kept = header & (HF_HEADER_SIZE_CLASS | HF_BIASED);
        if (replace_header(object, &header, kept | HF_HEADER_RECORD | (HfHeader)record->index << HF_RECORD_INDEX_SHIFT))
            return record;
    }
    hf_record_free(record);
    return hf_header_record(header);
}

void hf_record_detach(id object, HfRecord *record) {
    HfState state = hf_load_relaxed(&record->state);
    HfHeader count = (state & HF_STATE_COUNT) / HF_STATE_ONE - !(state & HF_STATE_DYING);
    HfHeader size_class = hf_load_relaxed(hf_header(object)) & HF_HEADER_SIZE_CLASS;
    hf_store_relaxed(hf_header(object), count * HF_HEADER_ONE | HF_HEADER_DYING | size_class);
    recycle(record, state);
}
