#include "count/rseq.h"

// glibc has had these since 2.35, and musl has neither. The size is 0 if the kernel or a tunable refused.
extern const ptrdiff_t __rseq_offset __attribute__((weak, visibility("default")));
extern const unsigned __rseq_size __attribute__((weak, visibility("default")));

// The start of the kernel's struct rseq.
typedef struct {
    uint32_t cpu_id_start;
    int32_t cpu_id; // negative unless the thread is registered
    uint64_t running_sequence;
} RseqArea;

ptrdiff_t hf_rseq_word_offset;

bool hf_rseq_is_available(void) {
    if (!&__rseq_size || !__rseq_size) return false;
    if (!hf_rseq_word_offset) hf_rseq_word_offset = __rseq_offset + (ptrdiff_t)offsetof(RseqArea, running_sequence);
    const volatile RseqArea *area = (const void *)((const char *)__builtin_thread_pointer() + __rseq_offset);
    return area->cpu_id >= 0;
}
