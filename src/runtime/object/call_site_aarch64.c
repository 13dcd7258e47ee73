// The few kinds of instruction that clang puts between two calls, and in an epilogue. See the encoding index of the Arm
// Architecture Reference Manual.
#ifdef __aarch64__
#include "base/checkers.h"
#include "object/call_site.h"

static bool is_jump(uint32_t word) { return (word & 0xFC000000) == 0x14000000; } // B
static bool is_hint(uint32_t word) { return (word & 0xFFFFF01F) == 0xD503201F; } // NOP, BTI, AUTIASP

HfInstruction hf_instruction_at(uintptr_t address) {
    uint32_t word = *(const uint32_t *)address;
    uintptr_t next = address + sizeof word;

    if (is_jump(word)) {
        intptr_t distance_in_words = (int32_t)(word << 6) >> 6;
        return (HfInstruction){HF_INSTRUCTION_PLAIN, address + (uintptr_t)distance_in_words * sizeof word};
    }
    bool is_call = (word & 0xFC000000) == 0x94000000 || (word & 0xFFFFFC1F) == 0xD63F0000; // BL, BLR
    if (is_call) return (HfInstruction){HF_INSTRUCTION_CALL, next};

    bool is_branch_or_system = (word & 0x1C000000) == 0x14000000;
    return (HfInstruction){is_branch_or_system && !is_hint(word) ? HF_INSTRUCTION_UNKNOWN : HF_INSTRUCTION_PLAIN, next};
}

// Epilogues.

enum { FP = 29, LR = 30, SP = 31 };

extern const uintptr_t __stack_chk_guard __attribute__((weak, visibility("default")));

typedef struct {
    HfCaller registers;
    uintptr_t link; // 0 until it has been restored
    uintptr_t lowest_store, highest_store;
    bool checks_guard; // it has loaded the stack protector's value from its frame
} Epilogue;

static uint32_t field(uint32_t word, int low_bit, int width) { return word >> low_bit & ((1U << width) - 1); }

static uintptr_t signed_field(uint32_t word, int low_bit, int width) {
    return (uintptr_t)((int32_t)(word << (32 - low_bit - width)) >> (32 - width));
}

HF_UNCHECKED_READS static void load(Epilogue *epilogue, uint32_t target, uintptr_t address) {
    uintptr_t value = *(const uintptr_t *)address;
    if (target == FP) epilogue->registers.fp = value;
    if (target == LR) epilogue->link = value;
    if (&__stack_chk_guard && value == __stack_chk_guard) epilogue->checks_guard = true;
}

static bool store(Epilogue *epilogue, uintptr_t address) {
    if (address < epilogue->lowest_store) epilogue->lowest_store = address;
    if (address > epilogue->highest_store) epilogue->highest_store = address;
    return true;
}

// For the 64-bit loads, stores and additions whose base is SP or FP.
static bool run_frame_instruction(Epilogue *epilogue, uint32_t word) {
    uint32_t target = field(word, 0, 5), base_register = field(word, 5, 5);
    if (base_register != SP && base_register != FP) return false;
    uintptr_t base = base_register == SP ? epilogue->registers.sp : epilogue->registers.fp;
    uintptr_t scaled = field(word, 10, 12) * sizeof base, unscaled = signed_field(word, 12, 9);

    if ((word & 0xBF800000) == 0x91000000 && target == SP) { // ADD or SUB of a constant
        uintptr_t constant = (uintptr_t)field(word, 10, 12) << 12 * field(word, 22, 1);
        epilogue->registers.sp = field(word, 30, 1) ? base - constant : base + constant;
        return true;
    }
    if ((word & 0xFFC00000) == 0xF9000000) return store(epilogue, base + scaled);   // STR
    if ((word & 0xFFE00C00) == 0xF8000000) return store(epilogue, base + unscaled); // STUR
    if ((word & 0xFFC00000) == 0xF9400000) {                                        // LDR
        load(epilogue, target, base + scaled);
    } else if ((word & 0xFFE00C00) == 0xF8400000) { // LDUR
        load(epilogue, target, base + unscaled);
    } else if ((word & 0xFFE00C00) == 0xF8400400 && base_register == SP) { // LDR, post-indexed
        load(epilogue, target, base);
        epilogue->registers.sp += unscaled;
    } else if ((word & 0xFFC00000) == 0xA9400000) { // LDP
        uintptr_t address = base + signed_field(word, 15, 7) * sizeof base;
        load(epilogue, target, address);
        load(epilogue, field(word, 10, 5), address + sizeof base);
    } else if ((word & 0xFFC00000) == 0xA8C00000 && base_register == SP) { // LDP, post-indexed
        load(epilogue, target, base);
        load(epilogue, field(word, 10, 5), base + sizeof base);
        epilogue->registers.sp += signed_field(word, 15, 7) * sizeof base;
    } else {
        return false;
    }
    return true;
}

// ADRP, LDR or SUBS, as the stack protector uses them to fetch and compare its value.
static bool is_scratch_work(uint32_t word) {
    bool known = (word & 0x9F000000) == 0x90000000 || (word & 0xFFC00000) == 0xF9400000 || word >> 24 == 0xEB;
    return known && field(word, 0, 5) != FP && field(word, 0, 5) != LR;
}

// Everything but RET. Sets the address of the next instruction.
static bool run_instruction(Epilogue *epilogue, uint32_t word) {
    HfCaller *registers = &epilogue->registers;
    if ((word & 0xFF00001E) == 0x54000000) { // B.EQ or B.NE; the guard is equal, or the program aborts
        bool taken = field(word, 0, 1) == 0;
        registers->pc += sizeof word * (taken ? signed_field(word, 5, 19) : 1);
        bool was_guard = epilogue->checks_guard;
        epilogue->checks_guard = false;
        return was_guard;
    }
    registers->pc = hf_instruction_at(registers->pc).next;
    if (is_jump(word) || is_hint(word) || run_frame_instruction(epilogue, word)) return true;
    // At -O2 the value is fetched before the frame's copy of it, so this cannot wait for that.
    return is_scratch_work(word);
}

bool hf_leave_by_epilogue(HfCaller *caller) {
    const uint32_t ret = 0xD65F03C0;
    Epilogue epilogue = {.registers = *caller, .lowest_store = UINTPTR_MAX};
    uint32_t word;
    for (int count = 0; (word = *(const uint32_t *)epilogue.registers.pc) != ret; count++) {
        if (count == HF_MOST_INSTRUCTIONS || !run_instruction(&epilogue, word)) return false;
    }
    if (!epilogue.link || epilogue.lowest_store < caller->sp || epilogue.highest_store >= epilogue.registers.sp)
        return false;
    // XPACLRI takes off the signature of a return address, and does nothing on a CPU that makes none.
    register uintptr_t link __asm__("x30") = epilogue.link;
    __asm__("hint 7" : "+r"(link));
    epilogue.registers.pc = link;
    *caller = epilogue.registers;
    return true;
}
#endif
