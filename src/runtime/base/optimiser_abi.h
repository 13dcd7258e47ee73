// What optimised code and the runtime agree on. The plug-in includes this file too. It is all that such code knows of
// the runtime, and a runtime that leaves every table empty still runs it right, by ordinary sends.
//
// An image has an accessor table for each selector that it sends as if to an accessor. An entry says that for one
// class, the selector's method does nothing but the table's kind of access to the ivar at one offset:
//
//   index = (class / 8) % HF_ACCESSOR_TABLE_LENGTH
//   entry = class << HF_ACCESSOR_OFFSET_BITS | offset, or 0
//
// An entry is one word, so code reads it without a lock. Existing values never change their meaning.
#pragma once
#include <stdint.h>

enum { HF_ACCESSOR_TABLE_LENGTH = 32, HF_ACCESSOR_OFFSET_BITS = 16 };

// A receiver with any of these bits set has no isa to read, and is sent the message.
enum { HF_ACCESSOR_TAG_MASK = 7 };

// A kind is an operation plus a type.
enum {
    HF_ACCESS_GET = 0x10,
    HF_ACCESS_SET = 0x20,
    HF_ACCESS_GET_OBJECT = 0x30, // retains and autoreleases what it returns
    HF_ACCESS_SET_OBJECT = 0x40, // as objc_storeStrong
    HF_ACCESS_GET_WEAK = 0x50,   // autoreleases the result of objc_loadWeakRetained
    HF_ACCESS_SET_WEAK = 0x60,   // as objc_storeWeak
    HF_ACCESS_OPERATION_MASK = 0xF0,
};
enum {
    HF_ACCESS_BOOL = 1,
    HF_ACCESS_8_BITS,
    HF_ACCESS_16_BITS,
    HF_ACCESS_32_BITS,
    HF_ACCESS_64_BITS,
    HF_ACCESS_POINTER,
    HF_ACCESS_FLOAT,
    HF_ACCESS_DOUBLE,
};

// A function that the plug-in has found to be an accessor.
typedef struct {
    void (*function)(void);
    const int32_t *offset_variable; // null if the offset is a constant
    uint32_t constant_offset;
    uint32_t kind;
} HfCompiledAccessor;

// The files of one image share a table, and each of them lists it.
typedef struct {
    const char *selector_name;
    void *entries;
    uint32_t kind;
} HfCompiledAccessorTable;
