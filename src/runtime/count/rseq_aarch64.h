// See rseq.h.
#pragma once

#define HF_RSEQ_BEGIN                                                                                                  \
    HF_RSEQ_DESCRIPTOR                                                                                                 \
    "adrp x15, 3b\n"                                                                                                   \
    "add x15, x15, :lo12:3b\n"                                                                                         \
    "str x15, [%[rseq_word]]\n"                                                                                        \
    "1: ldr w15, [%[guard]]\n"                                                                                         \
    "cmp w15, %w[wanted]\n"                                                                                            \
    "b.ne %l[failed]\n"

#define HF_RSEQ_END                                                                                                    \
    "2: .pushsection .text.hf_rseq_abort, \"ax\"\n"                                                                    \
    ".balign 4\n"                                                                                                      \
    ".inst 0xd428bc00\n"                                                                                               \
    "4: b %l[failed]\n"                                                                                                \
    ".popsection\n"

HF_INLINE char *hf_rseq_word(void) { return (char *)__builtin_thread_pointer() + hf_rseq_word_offset; }

HF_INLINE bool hf_rseq_compare_and_store(const uint32_t *guard, uint32_t wanted, void *word, uint64_t expected,
                                         uint64_t value) {
    __asm__ goto(HF_RSEQ_BEGIN "ldr x15, [%[word]]\n"
                               "cmp x15, %[expected]\n"
                               "b.ne %l[failed]\n"
                               "stlr %[value], [%[word]]\n" HF_RSEQ_END
                 :
                 : [rseq_word] "r"(hf_rseq_word()), [guard] "r"(guard), [wanted] "r"(wanted), [word] "r"(word),
                   [expected] "r"(expected), [value] "r"(value)
                 : "x15", "cc", "memory"
                 : failed);
    return true;
failed:
    return false;
}

HF_INLINE bool hf_rseq_load_and_add(const uint32_t *guard, uint32_t wanted, id *variable, uint64_t mask,
                                    uint64_t expected, uint64_t addend, id *object) {
    id loaded;
    __asm__ volatile goto(
        HF_RSEQ_BEGIN "ldr %[loaded], [%[variable]]\n"
                      "cbz %[loaded], 2f\n"
                      "tst %[loaded], %[tag_mask]\n"
                      "b.ne 2f\n"
                      "ldr x15, [%[loaded]]\n"
                      "ldr w15, [x15, %[flags]]\n"
                      "tst w15, %[fast_count]\n"
                      "b.eq %l[failed]\n"
                      "ldur x15, [%[loaded], -8]\n"
                      "and x14, x15, %[mask]\n"
                      "cmp x14, %[expected]\n"
                      "b.ne %l[failed]\n"
                      "add x15, x15, %[addend]\n"
                      "stur x15, [%[loaded], -8]\n" HF_RSEQ_END
        : [loaded] "=&r"(loaded)
        : [rseq_word] "r"(hf_rseq_word()), [guard] "r"(guard), [wanted] "r"(wanted), [variable] "r"(variable),
          [mask] "r"(mask), [expected] "r"(expected), [addend] "r"(addend), [tag_mask] "i"(HF_TAG_MASK),
          [fast_count] "i"(HF_FAST_COUNT), [flags] "i"(offsetof(struct objc_class, flags))
        : "x14", "x15", "cc", "memory"
        : failed);
    *object = loaded;
    return true;
failed:
    return false;
}
