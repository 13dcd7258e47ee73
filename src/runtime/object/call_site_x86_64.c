// The few kinds of instruction that clang puts between two calls, and in an epilogue. See the opcode maps in volume 2
// of Intel's manual.
#ifdef __x86_64__
#include "base/checkers.h"
#include "object/call_site.h"

enum { OPERAND_SIZE_PREFIX = 0x66, REX_WIDE = 0x08 };

static const HfInstruction unknown = {.kind = HF_INSTRUCTION_UNKNOWN};

static HfInstruction plain(const uint8_t *next) { return (HfInstruction){HF_INSTRUCTION_PLAIN, (uintptr_t)next}; }
static HfInstruction call(const uint8_t *next) { return (HfInstruction){HF_INSTRUCTION_CALL, (uintptr_t)next}; }

static uintptr_t signed_number(const uint8_t *code, bool is_long) {
    if (!is_long) return (uintptr_t)(int8_t)*code;
    int32_t number;
    memcpy(&number, code, sizeof number);
    return (uintptr_t)number;
}

static bool is_prefix(uint8_t byte) {
    enum { CS = 0x2E, FS = 0x64, ADDRESS_SIZE = 0x67, LOCK = 0xF0, REPNE = 0xF2, REP = 0xF3 };
    return byte == OPERAND_SIZE_PREFIX || byte == CS || byte == FS || byte == ADDRESS_SIZE || byte == LOCK ||
           byte == REPNE || byte == REP;
}

// Skips a ModRM byte, and the index byte and displacement that it calls for.
static const uint8_t *after_operand(const uint8_t *code) {
    enum { NO_DISPLACEMENT, BYTE_DISPLACEMENT, LONG_DISPLACEMENT, REGISTER };
    enum { HAS_INDEX_BYTE = 4, HAS_NO_BASE = 5 };
    int mode = *code >> 6, base = *code & 7;
    code++;
    if (mode == REGISTER) return code;
    if (base == HAS_INDEX_BYTE) base = *code++ & 7;
    if (mode == BYTE_DISPLACEMENT) return code + 1;
    return mode == LONG_DISPLACEMENT || base == HAS_NO_BASE ? code + 4 : code;
}

// `code` follows the escape byte.
static HfInstruction two_byte_instruction(const uint8_t *code) {
    switch (*code++) {
    case 0x10 ... 0x11: // MOVUPS and its kin
    case 0x1E ... 0x1F: // ENDBR64, NOP
    case 0x28 ... 0x29: // MOVAPS
    case 0x57:          // XORPS
    case 0xB6 ... 0xB7: // MOVZX
        return plain(after_operand(code));
    default: return unknown;
    }
}

// The operation is in the middle bits of the ModRM byte.
static HfInstruction group_five_instruction(const uint8_t *code) {
    enum { INC, DEC, CALL };
    int operation = *code >> 3 & 7;
    if (operation == CALL) return call(after_operand(code));
    return operation == INC || operation == DEC ? plain(after_operand(code)) : unknown;
}

static HfInstruction long_jump(const uint8_t *code) { return plain(code + 4 + (intptr_t)signed_number(code, true)); }

HfInstruction hf_instruction_at(uintptr_t address) {
    const uint8_t *code = (const uint8_t *)address;
    size_t immediate_size = 4;
    for (; is_prefix(*code); code++)
        if (*code == OPERAND_SIZE_PREFIX) immediate_size = 2;
    bool wide = false;
    if ((*code & 0xF0) == 0x40) wide = *code++ & REX_WIDE;
    if (wide) immediate_size = 4;

    uint8_t opcode = *code++;
    bool is_arithmetic = opcode < 0x40 && opcode % 8 < 4;
    if (is_arithmetic) return plain(after_operand(code));
    switch (opcode) {
    case 0x0F: return two_byte_instruction(code);
    case 0x50 ... 0x5F: // PUSH, POP
    case 0x90:          // NOP
        return plain(code);
    case 0x63:          // MOVSXD
    case 0x88 ... 0x8B: // MOV
    case 0x8D:          // LEA
        return plain(after_operand(code));
    case 0x83: // arithmetic with a byte
    case 0xC6: // MOV of a byte
        return plain(after_operand(code) + 1);
    case 0x81: // arithmetic with a constant
    case 0xC7: // MOV of a constant
        return plain(after_operand(code) + immediate_size);
    case 0xB8 ... 0xBF: return plain(code + (wide ? 8 : immediate_size)); // MOV of a constant to a register
    case 0xE8: return call(code + 4);
    case 0xE9: return long_jump(code);
    case 0xEB: return plain(code + 1 + (int8_t)*code); // JMP
    case 0xFF: return group_five_instruction(code);
    default: return unknown;
    }
}

// Epilogues.

enum { RSP = 4, RBP = 5 };

typedef struct {
    HfCaller registers;
    uintptr_t lowest_store, highest_store;
    bool checks_guard; // it has loaded the stack protector's value
} Epilogue;

// A byte at a time, so as never to read past the end of the instruction.
HF_INLINE bool starts_with(const uint8_t *code, const char *bytes) {
    while (*bytes && *code == (uint8_t)*bytes) code++, bytes++;
    return !*bytes;
}

HF_UNCHECKED_READS static uintptr_t pop(HfCaller *registers) {
    registers->sp += sizeof(uintptr_t);
    return ((const uintptr_t *)registers->sp)[-1];
}

// For the ModRM byte of an instruction whose REX prefix extends no base. 0 unless it is a displacement from RSP or RBP.
static uintptr_t frame_address(const HfCaller *registers, const uint8_t *operand) {
    int mode = *operand >> 6, base = *operand & 7;
    if (mode == 3) return 0;
    if (base == RBP && mode != 0) return registers->fp + signed_number(operand + 1, mode == 2);
    if (base != RSP || operand[1] != 0x24) return 0;
    return registers->sp + (mode == 0 ? 0 : signed_number(operand + 2, mode == 2));
}

// `code` is the opcode of an instruction with a plain 64-bit REX prefix.
static bool run_wide_instruction(Epilogue *epilogue, const uint8_t *code) {
    HfCaller *registers = &epilogue->registers;
    const uint8_t *operand = code + 1;
    int target = *operand >> 3 & 7;
    uintptr_t address = frame_address(registers, operand);
    switch (*code) {
    case 0x39:
    case 0x3B: return true; // CMP
    case 0x81:
    case 0x83: // ADD to RSP
        if (*operand != 0xC4) return false;
        registers->sp += signed_number(operand + 1, *code == 0x81);
        return true;
    case 0x89: // MOV from RBP to RSP, or a spill
        if (*operand == 0xEC) {
            registers->sp = registers->fp;
            return true;
        }
        if (address < epilogue->lowest_store) epilogue->lowest_store = address;
        if (address > epilogue->highest_store) epilogue->highest_store = address;
        return address;
    case 0x8B: return address && target != RSP && target != RBP; // a reload
    case 0x8D:                                                   // LEA to RSP
        registers->sp = address;
        return address && target == RSP;
    default: return false;
    }
}

// Everything but RET. Sets the address of the next instruction.
static bool run_instruction(Epilogue *epilogue) {
    HfCaller *registers = &epilogue->registers;
    const uint8_t *code = (const uint8_t *)registers->pc;
    bool loads_guard = starts_with(code, "\x64\x48\x8B") && starts_with(code + 4, "\x25\x28");
    bool jumps_if_unequal = *code == 0x75 || starts_with(code, "\x0F\x85");
    if (jumps_if_unequal) {
        registers->pc += *code == 0x75 ? 2 : 6;
        return epilogue->checks_guard; // the other way leads to an abort
    }
    HfInstruction instruction = hf_instruction_at(registers->pc);
    if (instruction.kind != HF_INSTRUCTION_PLAIN) return false;
    registers->pc = instruction.next;
    epilogue->checks_guard |= loads_guard;
    if (loads_guard || *code == 0xE9 || *code == 0xEB) return true;
    if (*code == 0x48) return run_wide_instruction(epilogue, code + 1);

    bool is_pop = (code[*code == 0x41] & 0xF8) == 0x58;
    if (!is_pop || *code == 0x58 + RSP) return false;
    uintptr_t word = pop(registers);
    if (*code == 0x58 + RBP) registers->fp = word;
    return true;
}

bool hf_leave_by_epilogue(HfCaller *caller) {
    enum { RET = 0xC3 };
    Epilogue epilogue = {.registers = *caller, .lowest_store = UINTPTR_MAX};
    for (int count = 0; *(const uint8_t *)epilogue.registers.pc != RET; count++)
        if (count == HF_MOST_INSTRUCTIONS || !run_instruction(&epilogue)) return false;
    if (epilogue.lowest_store < caller->sp || epilogue.highest_store >= epilogue.registers.sp) return false;
    *caller = epilogue.registers;
    caller->pc = pop(caller);
    return true;
}
#endif
