// The formats are those of DWARF 5, section 6.4, with the changes that the Linux Standard Base makes for .eh_frame.
#include "exception/frame.h"
#include "base/checkers.h"
#include "exception/dwarf.h"

// libgcc and LLVM's libunwind both export this, but only clang's <unwind.h> declares it.
typedef struct {
    uintptr_t text, data, function;
} Bases;
const uint8_t *_Unwind_Find_FDE(uintptr_t pc, Bases *bases);

enum {
    DW_CFA_nop = 0x00,
    DW_CFA_advance_loc1 = 0x02,
    DW_CFA_advance_loc2 = 0x03,
    DW_CFA_advance_loc4 = 0x04,
    DW_CFA_offset_extended = 0x05,
    DW_CFA_restore_extended = 0x06,
    DW_CFA_undefined = 0x07,
    DW_CFA_remember_state = 0x0a,
    DW_CFA_restore_state = 0x0b,
    DW_CFA_def_cfa = 0x0c,
    DW_CFA_def_cfa_register = 0x0d,
    DW_CFA_def_cfa_offset = 0x0e,
    DW_CFA_GNU_args_size = 0x2e,
    // These three have an operand in their low six bits.
    DW_CFA_advance_loc = 0x40,
    DW_CFA_offset = 0x80,
    DW_CFA_restore = 0xc0,
};

typedef struct {
    const uint8_t *next, *end;
} Program;

// What the functions of one object file have in common.
typedef struct {
    uintptr_t code_unit;
    intptr_t data_unit;
    uint8_t address_encoding, table_encoding;
    Program program;
} Common;

typedef struct {
    const Common *common;
    HfFrame *frame;
    uintptr_t location;
    bool remembering;
    HfFrameRules initial, remembered;
} Machine;

HF_INLINE bool is_readable(uint8_t encoding) {
    return !(encoding & ~(DW_EH_PE_format | DW_EH_PE_pcrel | DW_EH_PE_indirect));
}

// Starts on an entry: its length, then a word that leads from a function's entry back to the common one.
HF_INLINE bool open_entry(const uint8_t *entry, Program *body, const uint8_t **common_entry) {
    uint32_t length = HF_READ(uint32_t, &entry);
    const uint8_t *link = entry;
    *common_entry = link - HF_READ(uint32_t, &entry);
    *body = (Program){entry, link + length};
    return length != UINT32_MAX; // which announces the 64-bit format
}

HF_INLINE bool read_common(const uint8_t *entry, Common *common, HfFrame *frame) {
    if (!open_entry(entry, &common->program, &entry)) return false;
    const uint8_t *cursor = common->program.next;
    const uint8_t version = *cursor++, *letter = cursor;
    if (version != 1 || *letter++ != 'z') return false;
    while (*cursor++) {
    }
    common->code_unit = hf_read_uleb(&cursor);
    common->data_unit = hf_read_sleb(&cursor);
    if (hf_register_index(*cursor++) != HF_PC) return false;
    size_t data_size = hf_read_uleb(&cursor);
    common->program.next = cursor + data_size;

    common->address_encoding = DW_EH_PE_absptr;
    common->table_encoding = DW_EH_PE_omit;
    for (; *letter; letter++) {
        if (*letter != 'R' && *letter != 'L' && *letter != 'P') return false;
        uint8_t encoding = *cursor++;
        if (!is_readable(encoding)) return false;
        if (*letter == 'R') common->address_encoding = encoding;
        if (*letter == 'L') common->table_encoding = encoding;
        if (*letter == 'P') frame->personality = hf_read_pointer(&cursor, encoding);
    }
    return true;
}

HF_INLINE bool store_offset(int32_t *place, intptr_t offset) {
    *place = (int32_t)offset;
    return *place == offset;
}

HF_INLINE bool set_base(Machine *machine, uintptr_t number) {
    machine->frame->rules.base = hf_register_index(number);
    return machine->frame->rules.base >= 0;
}

HF_INLINE bool set_offset(Machine *machine, const uint8_t **cursor) {
    return store_offset(&machine->frame->rules.offset, (intptr_t)hf_read_uleb(cursor));
}

HF_INLINE bool save(Machine *machine, uintptr_t number, const uint8_t **cursor) {
    int index = hf_register_index(number);
    intptr_t offset = (intptr_t)hf_read_uleb(cursor) * machine->common->data_unit;
    if (index < 0) return hf_register_is_for_pad(number);
    return index > HF_SP && offset && store_offset(&machine->frame->rules.saved[index], offset);
}

HF_INLINE bool restore(Machine *machine, uintptr_t number) {
    int index = hf_register_index(number);
    if (index >= 0) machine->frame->rules.saved[index] = machine->initial.saved[index];
    return index >= 0 || hf_register_is_for_pad(number);
}

HF_INLINE bool advance(Machine *machine, uintptr_t units) {
    machine->location += units * machine->common->code_unit;
    return true;
}

// Compilers remember one state at a time, around an early return.
HF_INLINE bool copy_rules(Machine *machine, bool remember) {
    if (machine->remembering == remember) return false;
    machine->remembering = remember;
    if (remember)
        machine->remembered = machine->frame->rules;
    else
        machine->frame->rules = machine->remembered;
    return true;
}

HF_INLINE bool execute(Machine *machine, const uint8_t **cursor) {
    const uint8_t code = *(*cursor)++, operand = code & 0x3f;
    if (code >= DW_CFA_restore) return restore(machine, operand);
    if (code >= DW_CFA_offset) return save(machine, operand, cursor);
    if (code >= DW_CFA_advance_loc) return advance(machine, operand);
    if (code == DW_CFA_def_cfa_offset) return set_offset(machine, cursor);
    if (code == DW_CFA_nop) return true;
    switch (code) {
    case DW_CFA_def_cfa: return set_base(machine, hf_read_uleb(cursor)) && set_offset(machine, cursor);
    case DW_CFA_def_cfa_register: return set_base(machine, hf_read_uleb(cursor));
    case DW_CFA_advance_loc1: return advance(machine, HF_READ(uint8_t, cursor));
    case DW_CFA_advance_loc2: return advance(machine, HF_READ(uint16_t, cursor));
    case DW_CFA_advance_loc4: return advance(machine, HF_READ(uint32_t, cursor));
    case DW_CFA_offset_extended: return save(machine, hf_read_uleb(cursor), cursor);
    case DW_CFA_restore_extended: return restore(machine, hf_read_uleb(cursor));
    case DW_CFA_remember_state: return copy_rules(machine, true);
    case DW_CFA_restore_state: return copy_rules(machine, false);
    case DW_CFA_undefined:
        machine->frame->outermost = hf_register_index(hf_read_uleb(cursor)) == HF_PC;
        return machine->frame->outermost;
    case DW_CFA_GNU_args_size: machine->frame->pushed_arguments = hf_read_uleb(cursor); return true;
    default: return false;
    }
}

HF_INLINE bool run(Machine *machine, Program program, uintptr_t return_address) {
    while (program.next < program.end && machine->location < return_address)
        if (!execute(machine, &program.next)) return false;
    return true;
}

bool hf_frame_describe(uintptr_t return_address, HfFrame *frame) {
    // A call that never returns may be the last instruction of its function.
    Bases bases;
    const uint8_t *entry = _Unwind_Find_FDE(return_address - 1, &bases), *common_entry;
    Program program;
    Common common;
    *frame = (HfFrame){0};
    if (!entry || !open_entry(entry, &program, &common_entry) || !read_common(common_entry, &common, frame))
        return false;

    frame->function = bases.function;
    const uint8_t *cursor = program.next + 2 * hf_encoded_size(common.address_encoding); // its start and length
    size_t data_size = hf_read_uleb(&cursor);
    program.next = cursor + data_size;
    if (common.table_encoding != DW_EH_PE_omit) frame->table = hf_read_pointer(&cursor, common.table_encoding);

    Machine machine = {.common = &common, .frame = frame, .location = bases.function};
    if (!run(&machine, common.program, return_address)) return false;
    machine.initial = frame->rules;
    return run(&machine, program, return_address) && (frame->outermost || frame->rules.saved[HF_PC]);
}

HF_UNCHECKED_READS void hf_frame_leave(const HfFrame *frame, HfRegisters *registers) {
    const HfFrameRules *rules = &frame->rules;
    const char *top = (const char *)hf_frame_top(frame, registers);
    registers->values[HF_SP] = (uintptr_t)top;
    for (size_t i = HF_PC; i < HF_REGISTER_COUNT; i++)
        if (rules->saved[i]) registers->values[i] = *(const uintptr_t *)(top + rules->saved[i]);
}
