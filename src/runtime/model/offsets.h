// The layout facts that the assembly relies on. The C headers assert each one against its structure.
#pragma once

#define HF_TAG_MASK 7 // an object pointer with any of these bits set is tagged: the bits choose its class

#define HF_SUPERCLASS_OFFSET 8
#define HF_CACHE_OFFSET 24
#define HF_CACHE_MASK_OFFSET 36

#define HF_ENTRY_SIZE 16 // a cache entry is a key and then an IMP
#define HF_ENTRY_VALUE_OFFSET 8

#define HF_SUPER_CLASS_OFFSET 8 // in struct objc_super, after the receiver
