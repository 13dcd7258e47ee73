// Reading type encodings, as made by @encode and method_getTypeEncoding.
//
// A type that is malformed, nested more than 256 deep or as large as 4 GiB has size and alignment 0, and skipping it
// leads to the end of the string. Size and alignment are also 0 where the encoding does not give them, as for void or a
// structure without its members. Encodings do not record packing or added alignment, and clang leaves vectors out.
#pragma once
#include "runtime.h"

OBJC_API_BEGIN

// The bits that objc_get_type_qualifiers returns.
#define _F_CONST 0x01
#define _F_IN 0x01
#define _F_OUT 0x02
#define _F_INOUT 0x03
#define _F_BYCOPY 0x04
#define _F_BYREF 0x08
#define _F_ONEWAY 0x10
#define _F_GCINVISIBLE 0x20

/// The qualifiers, such as `const` and `oneway`, at the start of `type`.
unsigned objc_get_type_qualifiers(const char *_Nullable type);
/// What follows the qualifiers at the start of `type`.
const char *_Nullable objc_skip_type_qualifiers(const char *_Nullable type);
/// What follows the first type.
const char *_Nullable objc_skip_typespec(const char *_Nullable type);
/// What follows the first type and, in a method's encoding, its offset.
const char *_Nullable objc_skip_argspec(const char *_Nullable type);

/// sizeof the first type.
size_t objc_sizeof_type(const char *_Nullable type);
/// _Alignof the first type.
size_t objc_alignof_type(const char *_Nullable type);
/// The size of the first type, rounded up to its alignment.
size_t objc_aligned_size(const char *_Nullable type);
/// The size of the first type, rounded up to whole words.
size_t objc_promoted_size(const char *_Nullable type);

/// GCC's name for method_getNumberOfArguments.
unsigned method_get_number_of_arguments(Method _Nullable method);

/// A cursor over the members of a structure or union. Its fields are private.
struct objc_struct_layout {
    const char *_Nullable original_type;
    const char *_Nullable type;
    const char *_Nullable prev_type;
    unsigned int record_size;
    unsigned int record_align;
};

/// Puts the cursor before the first member of `type`.
void objc_layout_structure(const char *_Nullable type, struct objc_struct_layout *layout);
/// Moves to the next member. NO if there is none.
BOOL objc_layout_structure_next_member(struct objc_struct_layout *layout);
/// The byte offset, alignment and type of the member at the cursor.
void objc_layout_structure_get_info(struct objc_struct_layout *layout, unsigned int *_Nullable outOffset,
                                    unsigned int *_Nullable outAlignment, const char *_Nullable *_Nullable outType);

OBJC_API_END
