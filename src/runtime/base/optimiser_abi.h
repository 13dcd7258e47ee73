// What optimised code and the runtime agree on. The plug-in includes this file too. It is all that such code knows of
// the runtime, and a runtime that leaves every table empty, HF_CLASS_ALLOWS_INLINING clear and
// `__holdfast_record_chunks` null still runs it right, by ordinary sends and calls. Existing values never change their
// meaning.
#pragma once
#include <stdint.h>

// A table of classes. An entry is one word that names its class, or 0, so code reads it without a lock, and one that
// it finds in the wrong place does no harm. The runtime picks a multiplier that gives each class a place of its own.
enum { HF_CLASS_TABLE_BITS = 5, HF_CLASS_TABLE_LENGTH = 1 << HF_CLASS_TABLE_BITS };

typedef struct {
    uint64_t entries[HF_CLASS_TABLE_LENGTH];
    uint64_t multiplier;
} HfClassTable;

static inline uint64_t hf_class_table_index(uint64_t cls, uint64_t multiplier) {
    return cls * multiplier >> (64 - HF_CLASS_TABLE_BITS);
}

// An entry with a payload is class << HF_PAYLOAD_BITS | payload.
enum { HF_PAYLOAD_BITS = 16 };

// A receiver with any of these bits set has no isa to read, and is sent the message.
enum { HF_RECEIVER_TAG_MASK = 7 };

// Guards. Code that inlines or directly calls methods first looks for the receiver's class in a guard's table.

typedef struct {
    const char *selector_name;
    void (*function)(void);
} HfCompiledAssumption;

enum {
    HF_GUARD_ONE = 1, // the table is one word, which is `cls` while all the assumptions hold for it
    HF_GUARD_ALL,     // an entry is `cls` or a subclass for which they all hold
    HF_GUARD_ANY,     // they have one selector, and an entry's payload is the index of the one that holds
};

typedef struct {
    void *table;
    const HfCompiledAssumption *assumptions;
    const void *cls;        // null if any class will do
    uint32_t instance_size; // not 0 if the code has the ivars of `cls` at the least offsets, which give it this size
    uint16_t assumption_count;
    uint16_t kind;
} HfCompiledGuard;

// Classes and objects.

// A class has 32 bits of flags here. With the first flag, the second has its meaning, and so have the header's bits.
enum { HF_CLASS_FLAGS_OFFSET = 32, HF_CLASS_ALLOWS_INLINING = 1 << 22, HF_CLASS_HAS_DEFAULT_INIT = 1 << 14 };

// The word before an instance; count/header.h describes it.
enum { HF_HEADER_FIELD_SHIFT = 8, HF_HEADER_COUNT_SHIFT = 40 };

#define HF_HEADER_DYING ((uint64_t)1 << 5)
#define HF_HEADER_RECORD ((uint64_t)1 << 6)
#define HF_HEADER_ONE ((uint64_t)1 << HF_HEADER_COUNT_SHIFT)

// Side records, which count/record.h describes, and the handles of object/weak.h. `__holdfast_record_chunks` points to
// the table of chunks, and is null while the handles or records are not as they are here.
enum { HF_RECORD_INDEX_BITS = 28, HF_RECORD_WORDS = 8, HF_RECORD_OBJECT_WORD = 1, HF_HANDLE_INDEX_SHIFT = 3 };
enum { HF_RECORDS_PER_CHUNK = 1 << 15, HF_RECORD_CHUNK_COUNT = (1 << HF_RECORD_INDEX_BITS) / HF_RECORDS_PER_CHUNK };
enum { HF_STATE_FLAGS = 7, HF_STATE_COUNT_SHIFT = 3, HF_COUNT_LIMIT = 1 << 29 };

#define HF_STATE_ONE ((uint64_t)1 << HF_STATE_COUNT_SHIFT)
#define HF_STATE_SATURATED (HF_COUNT_LIMIT * HF_STATE_ONE)
#define HF_STATE_GENERATION_ONE (2 * HF_STATE_SATURATED)
#define HF_STATE_GENERATION (-HF_STATE_GENERATION_ONE)

// The retains that a function has put off, as it passes them to a method that it calls directly. Whatever makes them
// sets `count` to 0, here and in the callers' lists. Some of the objects may be nil.
typedef struct HfDeferredRetains {
    struct HfDeferredRetains *callers; // may be null
    uint64_t count;
    void *objects[];
} HfDeferredRetains;

// The messages that __holdfast_try_allocate is to stand for, besides +alloc.
enum { HF_ALLOCATE_FOR_NEW = 1, HF_ALLOCATE_FOR_INIT = 2 };

// What a look at a weak variable gives if it has to be loaded in the usual way.
enum { HF_PEEK_REFUSED = 1 };

// Accessors. An image has a table for each selector that it sends as if to an accessor of a class that it does not
// know. An entry says that the selector's method does nothing but the table's kind of access, and its payload is the
// ivar's offset.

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
    HfClassTable *table;
    uint32_t kind;
} HfCompiledAccessorTable;
