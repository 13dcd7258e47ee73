#include "count/record.h"
#include "base/force.h"
#include "base/memory.h"
#include "count/revoke.h"
#include <errno.h>
#include <sys/mman.h>

HfRecord *hf_record_chunks[(1 << HF_RECORD_INDEX_BITS) / HF_RECORDS_PER_CHUNK];

enum { BATCH_SIZE = 64 };

// The first chunks use only some of their indexes, so that a small program maps little. Once they are whole, a huge
// page adds at most a third to the cost of a record.
enum { FIRST_CHUNK_RECORDS = 1024, FIRST_WHOLE_CHUNK = 5, FIRST_HUGE_CHUNK = FIRST_WHOLE_CHUNK + 2 };

_Static_assert(FIRST_CHUNK_RECORDS << FIRST_WHOLE_CHUNK == HF_RECORDS_PER_CHUNK, "chunks double until they are whole");

// The thread's free records. Static thread-local storage is scarce, so the length of a list is kept in its records.
static HF_THREAD_LOCAL HfRecord *own_list;

// Under HF_LOCK_RECORDS.
static HfRecord *batches;
static uint32_t next_index;

static void add_to_stock(HfRecord *batch) {
    batch->next_batch = batches;
    batches = batch;
}

static void give_batch(HfRecord *batch) {
    if (!batch) return;
    HF_HOLD(&hf_locks[HF_LOCK_RECORDS]);
    add_to_stock(batch);
}

static void give_all(void) {
    HfRecord *list = own_list;
    own_list = NULL;
    give_batch(list);
}

static uint32_t records_in_chunk(uint32_t number) {
    return number < FIRST_WHOLE_CHUNK ? (uint32_t)FIRST_CHUNK_RECORDS << number : HF_RECORDS_PER_CHUNK;
}

static void add_chunk(uint32_t number) {
    if (number == HF_COUNT_OF(hf_record_chunks))
        hf_fatal("about %d objects have weak references, associations or monitors, which is the limit",
                 1 << HF_RECORD_INDEX_BITS);
    size_t size = records_in_chunk(number) * sizeof(HfRecord);
    bool huge = number >= FIRST_HUGE_CHUNK;
    HfRecord *chunk = huge ? hf_try_map_at_multiple(size, HF_HUGE_PAGE) : hf_try_map(size);
    if (!chunk) hf_out_of_memory(size);
    if (huge) hf_advise(chunk, size, MADV_HUGEPAGE);
    hf_announce_roots(chunk, size);
    hf_record_chunks[number] = chunk;
}

static HfRecord *new_batch(void) {
    uint32_t chunk = next_index / HF_RECORDS_PER_CHUNK;
    if (next_index % HF_RECORDS_PER_CHUNK == 0) add_chunk(chunk);
    uint32_t first = next_index ? next_index : 1; // index 0 stands for no record
    uint32_t end = next_index + BATCH_SIZE;
    bool chunk_is_full = end - chunk * HF_RECORDS_PER_CHUNK == records_in_chunk(chunk);
    next_index = chunk_is_full ? (chunk + 1) * HF_RECORDS_PER_CHUNK : end;

    HfRecord *batch = hf_record_at(first);
    for (uint32_t index = first; index < end; index++) {
        HfRecord *record = batch + (index - first);
        atomic_init(&record->state, HF_STATE_MARK);
        record->index = index;
        record->list_length = end - index;
        record->next_free = index + 1 < end ? record + 1 : NULL;
    }
    return batch;
}

static HfRecord *take_from_stock(void) {
    HfRecord *batch = batches;
    if (!batch) return new_batch();
    batches = batch->next_batch;
    batch->next_batch = NULL;
    return batch;
}

static HfRecord *pop(void) {
    HfRecord *record = own_list;
    own_list = record->next_free;
    return record;
}

static void push(HfRecord *record) {
    record->next_free = own_list;
    record->list_length = own_list ? own_list->list_length + 1 : 1;
    own_list = record;
}

static void keep_until_exit(void) {
    if (hf_thread_is_exiting())
        give_all();
    else
        hf_thread_on_exit(HF_EXIT_RECORDS, give_all);
}

static HF_NOINLINE HfRecord *refill_and_pop(void) {
    {
        HF_HOLD(&hf_locks[HF_LOCK_RECORDS]);
        own_list = take_from_stock();
    }
    HfRecord *record = pop();
    keep_until_exit();
    return record;
}

// The thread keeps half, so that hovering around a full list does not take it to the shared stock each time.
static void give_older_half(void) {
    HfRecord *last_kept = own_list;
    while ((last_kept->list_length -= BATCH_SIZE) > 1) last_kept = last_kept->next_free;
    HfRecord *older = last_kept->next_free;
    last_kept->next_free = NULL;
    give_batch(older);
}

static HF_NOINLINE void push_to_empty_or_full(HfRecord *record) {
    if (own_list) give_older_half();
    push(record);
    keep_until_exit();
}

// Until the caller stores a count in the state, no weak load can succeed on the record.
HF_INLINE HfRecord *assign(HfRecord *record, id object) {
    hf_store_relaxed(&record->monitor, 0);
    record->monitor_depth = 0;
    hf_store_relaxed(&record->negated_object, -(uintptr_t)object);
    return record;
}

HF_INLINE HfRecord *take_record(id object) { return assign(hf_likely(own_list) ? pop() : refill_and_pop(), object); }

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
    if (hf_likely(own_list && own_list->list_length < 2 * BATCH_SIZE))
        push(record);
    else
        push_to_empty_or_full(record);
}

void hf_record_free(HfRecord *record) { recycle(record, hf_load_relaxed(&record->state)); }

// If it fails, `*seen` is the header as it is now.
HF_INLINE bool replace_header(id object, HfHeader *seen, HfHeader header) {
    if (*seen & HF_HEADER_BIASED) {
        if (hf_store_if_biased(hf_header_bias(*seen), hf_header(object), *seen, header)) return true;
        HfHeader expected = *seen;
        *seen = hf_object_settle_bias(object);
        if (*seen != expected) return false;
    }
    // Release publishes the record. Acquire takes over the releases that the header has counted, for the thread that
    // will one day see the record's count reach zero.
    return atomic_compare_exchange_weak_explicit(hf_header(object), seen, header, memory_order_acq_rel,
                                                 memory_order_acquire);
}

// Moves the count to a record that has been assigned to the object. False if the object got another one first.
HF_INLINE bool move_count(id object, HfRecord *record) {
    HfState generation = hf_load_relaxed(&record->state);
    HfHeader header = hf_load_acquire(hf_header(object));
    while (hf_likely(!(header & HF_HEADER_RECORD))) {
        HfState count = header / HF_HEADER_ONE * HF_STATE_ONE;
        count += header & HF_HEADER_DYING ? HF_STATE_DYING : HF_STATE_ONE;
        hf_store_release(&record->bias, hf_header_bias(header));
        hf_store_release(&record->state, generation + count);
        HfHeader kept = header & (HF_HEADER_SIZE_CLASS | HF_HEADER_DYING | HF_HEADER_BIASED);
        HfHeader index = (HfHeader)record->index << HF_HEADER_FIELD_SHIFT;
        if (replace_header(object, &header, kept | HF_HEADER_RECORD | index)) return true;
    }
    // No weak variable has this generation yet, so the record can keep it.
    hf_store_release(&record->state, generation);
    return false;
}

HfRecord *hf_record_attach(id object) {
    HfRecord *record = take_record(object);
    if (hf_likely(move_count(object, record))) return record;
    hf_record_free(record);
    return hf_record_in_header(object);
}

// This leaves the thread's own list alone, because the code that a signal interrupted may be changing it.
void hf_record_try_attach(id object) {
    if (!hf_try_lock(&hf_locks[HF_LOCK_RECORDS])) return;
    int saved_errno = errno;
    HfRecord *record = take_from_stock();
    errno = saved_errno;
    if (record->next_free) add_to_stock(record->next_free);
    if (!move_count(object, assign(record, object))) {
        record->list_length = 1;
        record->next_free = NULL;
        add_to_stock(record);
    }
    hf_unlock(&hf_locks[HF_LOCK_RECORDS]);
}

void hf_record_detach(id object, HfRecord *record) {
    HfState state = hf_load_relaxed(&record->state);
    HfHeader count = (state & HF_STATE_COUNT) / HF_STATE_ONE - !(state & HF_STATE_DYING);
    HfHeader size_class = hf_load_relaxed(hf_header(object)) & HF_HEADER_SIZE_CLASS;
    hf_store_relaxed(hf_header(object), count * HF_HEADER_ONE | HF_HEADER_DYING | size_class);
    recycle(record, state);
}
