// See rseq.h.
#pragma once

#define HF_RSEQ_BEGIN                                                                                                  \
    HF_RSEQ_DESCRIPTOR                                                                                                 \
    "lea 3b(%%rip), %%rax\n"                                                                                           \
    "mov %%rax, %%fs:(%[rseq_word])\n"                                                                                 \
    "1: cmp %[wanted], %[guard]\n"                                                                                     \
    "jne %l[failed]\n"

// The three bytes make the signature the operand of an undefined instruction, which keeps disassemblers in step.
#define HF_RSEQ_END                                                                                                    \
    "2: .pushsection .text.hf_rseq_abort, \"ax\"\n"                                                                    \
    ".byte 0x0f, 0xb9, 0x3d\n"                                                                                         \
    ".long 0x53053053\n"                                                                                               \
    "4: jmp %l[failed]\n"                                                                                              \
    ".popsection\n"

HF_INLINE bool hf_rseq_compare_and_store(const uint32_t *guard, uint32_t wanted, void *word, uint64_t expected,
                                         uint64_t value) {
    __asm__ goto(HF_RSEQ_BEGIN "cmp %[expected], %[word]\n"
                               "jne %l[failed]\n"
                               "mov %[value], %[word]\n" HF_RSEQ_END
                 :
                 : [rseq_word] "r"(hf_rseq_word_offset), [guard] "m"(*guard), [wanted] "r"(wanted),
                   [word] "m"(*(uint64_t *)word), [expected] "r"(expected), [value] "r"(value)
                 : "rax", "cc", "memory"
                 : failed);
    return true;
failed:
    return false;
}

HF_INLINE bool hf_rseq_load_and_add(const uint32_t *guard, uint32_t wanted, id *variable, uint64_t mask,
                                    uint64_t expected, uint64_t addend, id *object) {
    id loaded;
    __asm__ volatile goto(
        HF_RSEQ_BEGIN "mov (%[variable]), %[loaded]\n"
                      "test %[loaded], %[loaded]\n"
                      "jz 2f\n"
                      "test %[tag_mask], %[loaded]\n"
                      "jnz 2f\n"
                      "mov (%[loaded]), %%rax\n"
                      "testl %[fast_count], %c[flags](%%rax)\n"
                      "jz %l[failed]\n"
                      "mov -8(%[loaded]), %%rax\n"
                      "and %[mask], %%rax\n"
                      "cmp %[expected], %%rax\n"
                      "jne %l[failed]\n"
                      "add %[addend], -8(%[loaded])\n" HF_RSEQ_END
        : [loaded] "=&r"(loaded)
        : [rseq_word] "r"(hf_rseq_word_offset), [guard] "m"(*guard), [wanted] "r"(wanted), [variable] "r"(variable),
          [mask] "r"(mask), [expected] "r"(expected), [addend] "r"(addend), [tag_mask] "i"(HF_TAG_MASK),
          [fast_count] "i"(HF_FAST_COUNT), [flags] "i"(offsetof(struct objc_class, flags))
        : "rax", "cc", "memory"
        : failed);
    *object = loaded;
    return true;
failed:
    return false;
}
