// The members of classes, categories and protocols as Apple's ABI has them, and their conversion to the runtime's.
// Everything here needs HF_LOCK_CLASSES, and turns null into null.
#pragma once
#include "model/class.h"

typedef struct {
    uint32_t entry_size, count;
    struct {
        const char *name, *types;
        IMP imp;
    } methods[];
} HfAppleMethods;

typedef struct {
    uint32_t entry_size, count;
    struct {
        int32_t *offset; // 64 bits on x86-64, of which these are the low ones
        const char *name, *type;
        uint32_t log2_alignment, size;
    } ivars[];
} HfAppleIvars;

typedef struct {
    uint32_t entry_size, count;
    struct {
        const char *name, *attributes;
    } properties[];
} HfAppleProperties;

typedef struct HfAppleProtocol HfAppleProtocol;

typedef struct {
    size_t count;
    const HfAppleProtocol *protocols[];
} HfAppleProtocols;

HfMethodList *hf_apple_methods(const HfAppleMethods *from);
// The ivars' ownership is left unknown.
HfIvarList *hf_apple_ivars(const HfAppleIvars *from);
HfPropertyList *hf_apple_properties(const HfAppleProperties *from);
HfProtocolList *hf_apple_protocols(const HfAppleProtocols *from);
// The registered protocol of that name, which is made from this one if there is none yet.
Protocol *hf_apple_protocol(const HfAppleProtocol *from);

// Tells the selector table of the selectors that the conversions have made since the last call.
void hf_apple_selectors_publish(void);
