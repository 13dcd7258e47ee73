// Reading the numbers of which unwind and exception tables are made. Each function moves the cursor past what it reads.
#pragma once
#include "base/compiler.h"
#include <string.h>

// A pointer encoding has a format in its low half, and says in its high half what the number is relative to.
enum {
    DW_EH_PE_absptr = 0x00,
    DW_EH_PE_uleb128 = 0x01,
    DW_EH_PE_udata2 = 0x02,
    DW_EH_PE_udata4 = 0x03,
    DW_EH_PE_sleb128 = 0x09,
    DW_EH_PE_sdata2 = 0x0a,
    DW_EH_PE_sdata4 = 0x0b,
    DW_EH_PE_format = 0x0f,
    DW_EH_PE_pcrel = 0x10, // the only base that compilers use on our CPUs
    DW_EH_PE_indirect = 0x80,
    DW_EH_PE_omit = 0xff,
};

#define HF_READ(type, cursor)                                                                                          \
    __extension__({                                                                                                    \
        type unaligned;                                                                                                \
        memcpy(&unaligned, *(cursor), sizeof unaligned);                                                               \
        *(cursor) += sizeof unaligned;                                                                                 \
        unaligned;                                                                                                     \
    })

HF_INLINE uintptr_t hf_read_leb(const uint8_t **cursor, bool is_signed) {
    uintptr_t value = 0;
    unsigned shift = 0;
    uint8_t byte;
    do {
        byte = *(*cursor)++;
        value |= (uintptr_t)(byte & 0x7f) << (shift % 64);
        shift += 7;
    } while (hf_unlikely(byte & 0x80));
    bool is_negative = is_signed && (byte & 0x40);
    if (is_negative && shift < 64) value |= UINTPTR_MAX << shift;
    return value;
}

HF_INLINE uintptr_t hf_read_uleb(const uint8_t **cursor) { return hf_read_leb(cursor, false); }
HF_INLINE intptr_t hf_read_sleb(const uint8_t **cursor) { return (intptr_t)hf_read_leb(cursor, true); }

// For the formats of fixed size.
HF_INLINE size_t hf_encoded_size(uint8_t encoding) {
    switch (encoding & 7) {
    case DW_EH_PE_udata2: return 2;
    case DW_EH_PE_udata4: return 4;
    default: return 8;
    }
}

HF_INLINE uintptr_t hf_read_number(const uint8_t **cursor, uint8_t encoding) {
    uint8_t format = encoding & DW_EH_PE_format;
    if (format == DW_EH_PE_sdata4) return (uintptr_t)HF_READ(int32_t, cursor);
    if (format == DW_EH_PE_uleb128) return hf_read_uleb(cursor);
    switch (format) {
    case DW_EH_PE_udata4: return HF_READ(uint32_t, cursor);
    case DW_EH_PE_udata2: return HF_READ(uint16_t, cursor);
    case DW_EH_PE_sdata2: return (uintptr_t)HF_READ(int16_t, cursor);
    case DW_EH_PE_sleb128: return (uintptr_t)hf_read_sleb(cursor);
    default: return HF_READ(uintptr_t, cursor);
    }
}

HF_INLINE const void *hf_read_pointer(const uint8_t **cursor, uint8_t encoding) {
    uintptr_t place = (uintptr_t)*cursor, value = hf_read_number(cursor, encoding);
    if (!value) return NULL;
    if (encoding & DW_EH_PE_pcrel) value += place;
    return encoding & DW_EH_PE_indirect ? *(const void *const *)value : (const void *)value;
}
