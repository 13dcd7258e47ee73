// The types and constants that the rest of the interface is written in.
#pragma once
#include "objc-visibility.h"
#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/types.h>

OBJC_API_BEGIN

typedef struct objc_class *Class;
typedef struct objc_method *Method;
typedef struct objc_ivar *Ivar;
typedef struct objc_property *objc_property_t;

/// Use object_getClass instead of reading `isa`: a tagged pointer has no memory behind it.
struct objc_object {
    Class isa;
};
typedef struct objc_object *id;

/// A name has one selector, so == compares them. Only code compiled without Holdfast's plug-in, such as libobjc2's
/// binaries, has selectors of its own: compare those with sel_isEqual.
typedef struct objc_selector *SEL;

// With 0, as in Apple's present headers, an IMP and the sends are `void (void)`, so a call without a cast is an error.
#ifndef OBJC_OLD_DISPATCH_PROTOTYPES
#define OBJC_OLD_DISPATCH_PROTOTYPES 1
#endif
#if OBJC_OLD_DISPATCH_PROTOTYPES
#define OBJC_OR_VOID(...) __VA_ARGS__
#else
#define OBJC_OR_VOID(...) void
#endif

/// A method's function. Cast it to the method's real type before calling it.
typedef OBJC_OR_VOID(id _Nullable) (*IMP)(OBJC_OR_VOID(id _Nullable, SEL _Nullable, ...));

typedef signed char BOOL;
#define OBJC_BOOL_DEFINED
#define OBJC_BOOL_IS_BOOL 0
#define OBJC_BOOL_IS_CHAR 1

/// An object's address, out of ARC's sight.
typedef const void *objc_objectptr_t;

#ifdef __OBJC__
@class Protocol;
#elif defined(HOLDFAST_BUILDING_RUNTIME)
typedef struct objc_protocol Protocol;
#else
typedef struct objc_object Protocol;
#endif

/// The target of a message to `super`.
struct objc_super {
    __unsafe_unretained id _Nullable receiver;
#if defined(__cplusplus) || defined(__OBJC2__) || defined(HOLDFAST_BUILDING_RUNTIME)
    Class super_class;
#else
    // C code written for libobjc2 knows the field as `class`.
    __extension__ union {
        Class super_class;
        Class class;
    };
#endif
};

struct objc_method_description {
    SEL _Nullable name;
    char *_Nullable types; // not to be written to
};

/// One attribute of a property, such as {"T", "@"} or {"N", ""}. One whose value is NULL is left out.
typedef struct {
    const char *_Null_unspecified name;
    const char *_Null_unspecified value;
} objc_property_attribute_t;

OBJC_API_END

#ifndef YES
#if __has_feature(objc_bool)
#define YES __objc_yes
#define NO __objc_no
#else
#define YES ((BOOL)1)
#define NO ((BOOL)0)
#endif
#endif

#if __has_feature(cxx_nullptr)
#define OBJC_NULL_POINTER nullptr
#else
#define OBJC_NULL_POINTER NULL
#endif

#ifndef nil
#define nil OBJC_NULL_POINTER
#endif
#ifndef Nil
#define Nil OBJC_NULL_POINTER
#endif

/// A pointer with any of these bits set is a tagged pointer, which holds its value in itself.
#define OBJC_SMALL_OBJECT_MASK 7
#define OBJC_SMALL_OBJECT_SHIFT 3

// The characters of a type encoding.
#define _C_ID '@'
#define _C_CLASS '#'
#define _C_SEL ':'
#define _C_BOOL 'B'
#define _C_CHR 'c'
#define _C_UCHR 'C'
#define _C_SHT 's'
#define _C_USHT 'S'
#define _C_INT 'i'
#define _C_UINT 'I'
#define _C_LNG 'l'
#define _C_ULNG 'L'
#define _C_LNG_LNG 'q'
#define _C_ULNG_LNG 'Q'
#define _C_INT128 't'
#define _C_UINT128 'T'
#define _C_FLT 'f'
#define _C_DBL 'd'
#define _C_LNG_DBL 'D'
#define _C_BFLD 'b'
#define _C_VOID 'v'
#define _C_UNDEF '?'
#define _C_PTR '^'
#define _C_CHARPTR '*'
#define _C_ATOM '%'
#define _C_ARY_B '['
#define _C_ARY_E ']'
#define _C_UNION_B '('
#define _C_UNION_E ')'
#define _C_STRUCT_B '{'
#define _C_STRUCT_E '}'
#define _C_VECTOR '!'
#define _C_COMPLEX 'j'
#define _C_ATOMIC 'A'
#define _C_CONST 'r'
#define _C_IN 'n'
#define _C_INOUT 'N'
#define _C_OUT 'o'
#define _C_BYCOPY 'O'
#define _C_BYREF 'R'
#define _C_ONEWAY 'V'
#define _C_GNUREGISTER '+'
