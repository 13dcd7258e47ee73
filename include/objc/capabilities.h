// Asking the runtime which of libobjc2's optional features it has. The names and numbers are libobjc2's.
#pragma once
#include "objc-visibility.h"
#include <stdio.h>
#include <stdlib.h>

#define OBJC_CAP_EXCEPTIONS 0
#define OBJC_CAP_SYNCRONIZE 1
#define OBJC_CAP_PROPERTIES 2
#define OBJC_CAP_PROPERTY_INTROSPECTION 3
#define OBJC_CAP_OPTIONAL_PROTOCOLS 4
#define OBJC_CAP_NONFRAGILE_IVARS 5
#define OBJC_CAP_TYPE_DEPENDENT_DISPATCH 6
#define OBJC_CAP_LOW_MEMORY 7
#define OBJC_DEVELOPER_MODE 8
#define OBJC_UNIFIED_EXCEPTION_MODEL 9
#define OBJC_CAP_REGISTERED_COMPATIBILITY_ALIASES 10
#define OBJC_CAP_ARC 11
#define OBJC_CAP_GARBAGE_COLLECTION 12
#define OBJC_CAP_ASSOCIATED_REFERENCES 13
#define OBJC_CAP_SMALL_OBJECTS 14
#define OBJC_CAP_PROTOTYPES 15
#define OBJC_ARC_AUTORELEASE_DEBUG 16
#define OBJC_CAP_TRACING 17

OBJC_API_BEGIN

/// 1 if the runtime has the feature, otherwise 0.
int objc_test_capability(int capability);

OBJC_API_END

/// At file scope, makes the program exit at start-up if the runtime lacks the feature.
#define OBJC_REQUIRE_CAPABILITY(capability)                                                                            \
    __attribute__((constructor)) static void objc_require_##capability(void) {                                         \
        if (objc_test_capability(capability)) return;                                                                  \
        fputs("This program needs an Objective-C runtime with " #capability ".\n", stderr);                            \
        exit(1);                                                                                                       \
    }
