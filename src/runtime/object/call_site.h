// Reading the caller's instructions, for the hand-over of returned objects. Anything unfamiliar makes it a miss.
#pragma once
#include "base/compiler.h"
#include <string.h>

// In the usual code, a move and a call on x86-64 or a marker and a call on AArch64 follow the call that returns the
// object. This is the distance between the two return addresses.
enum { HF_ADJACENT_CALL_DISTANCE = 8 };

// Whether the first of those two instructions is at this address, which is in running code.
HF_INLINE bool hf_is_usual_call_site(uintptr_t address) {
    uint32_t word;
    memcpy(&word, (const void *)address, sizeof word);
#ifdef __x86_64__
    return word == 0xE8C78948; // mov %rax, %rdi; and the first byte of a call
#else
    return word == 0xAA1D03FD; // mov x29, x29
#endif
}

// True if the first call that runs after a return to `first` is the one that returns to `second`. Only moves,
// arithmetic and unconditional jumps may lie between: clang puts those there when the first call can throw into a
// clean-up, and for coverage. `second` is in running code, and `first` once was.
bool hf_calls_are_consecutive(uintptr_t first, uintptr_t second);

// The registers of a caller, as they will be when its call returns.
typedef struct {
    uintptr_t pc, sp, fp;
} HfCaller;

// A quick test that turns down most of the code that hf_address_after_epilogues would.
HF_INLINE bool hf_may_be_epilogue(uintptr_t address) {
#ifdef __x86_64__
    const uint8_t *code = (const uint8_t *)address;
    if (code[0] == 0x48) { // a 64-bit operation, which must set RSP or use the frame
        int mode = code[2] >> 6, base = code[2] & 7;
        return base == 4 || (base == 5 && mode != 3);
    }
    // POP, RET, JMP, or the load of the stack protector's value
    bool is_pop = (code[code[0] == 0x41] & 0xF8) == 0x58;
    return is_pop || code[0] == 0xC3 || code[0] == 0xE9 || code[0] == 0xEB || code[0] == 0x64;
#else
    uint32_t word = *(const uint32_t *)address, base = word >> 5 & 31;
    bool uses_frame = base == 29 || base == 31; // which a hint appears to do too
    return uses_frame || (word & 0xFC000000) == 0x14000000 || (word & 0x9F000000) == 0x90000000; // B, ADRP
#endif
}

// The address at which the result of a call is first used. That is further up the stack when a function does nothing
// more than return it: clang leaves such a call at -O0 where it would otherwise make a tail call, and clang 14 does
// before the check of a stack protector.
uintptr_t hf_address_after_epilogues(HfCaller caller);

// The rest is what each CPU's file provides.

enum { HF_MOST_INSTRUCTIONS = 24 };

typedef struct {
    enum { HF_INSTRUCTION_PLAIN, HF_INSTRUCTION_CALL, HF_INSTRUCTION_UNKNOWN } kind;
    uintptr_t next; // the instruction that runs next in this function
} HfInstruction;

HfInstruction hf_instruction_at(uintptr_t address);

// Moves to the caller's own caller. False unless the code on the way only returns, and stores nothing outside the frame
// that it leaves: code without ARC that keeps the object relies on the pool's reference.
bool hf_leave_by_epilogue(HfCaller *caller);
