// The classes and methods that a module defines, read from either ABI's metadata.
//
// This is what the optimiser bases its guesses on. The program may change any of it, so every guess is checked.
#pragma once
#include "optimiser/accessors.h"
#include "optimiser/code.h"

typedef struct Class {
    const char *name;
    struct Class *superclass; // null for a root class, and for a class of another module
    struct Class *partner;    // a class's metaclass, and a metaclass's class
    LLVMValueRef variable;    // null for a class of another module
    bool is_meta, has_subclasses;
    unsigned instance_size, data_end; // predicted; see layout.h
    struct Class *next;
} Class;

typedef struct Ivar {
    const Class *owner;
    const char *type;
    unsigned offset; // predicted, if its class's `instance_size` is
    struct Ivar *next;
} Ivar;

typedef struct Method {
    LLVMValueRef function;
    const char *selector;
    LLVMValueRef selector_variable; // holds that text
    const char *types;              // the GNUstep ABI's name the classes of objects
    Class *owner;
    Accessor accessor;
    struct Method *next_with_selector, *next;
} Method;

typedef struct {
    LLVMModuleRef module;
    bool is_whole_program;
    Class *classes;
    Method *methods;
    Ivar *ivars;
    Map classes_by_name, methods_by_selector, methods_by_function, ivars_by_offset_variable;
} Classes;

Classes classes_read(LLVMModuleRef module, bool is_whole_program);
void classes_free(Classes *classes);

// Never null: a class of another module has only a name.
Class *classes_named(Classes *classes, const char *name, size_t length);

// The class that a global variable is, or holds a reference to. Null if it is neither.
Class *classes_behind(Classes *classes, LLVMValueRef global);

// The first of the list that `next_with_selector` links.
Method *classes_methods_for(const Classes *classes, const char *selector);

// The method that the class has or inherits, if the module defines it.
Method *classes_look_up(const Classes *classes, const Class *cls, const char *selector);

bool class_descends_from(const Class *cls, const Class *ancestor);

// Whether the class is NSObject, or all the classes between the two are the module's.
bool class_is_known_up_to_root(const Class *cls);

// Metadata names a selector by a record in the GNUstep ABI, and by its name in Apple's. Returns the name's variable.
LLVMValueRef classes_selector_variable(LLVMValueRef selector);

// Prints a method's name, as in -[Node next].
#define METHOD_FORMAT "%c[%s %s]"
#define METHOD_NAME(method) (method)->owner->is_meta ? '+' : '-', (method)->owner->name, (method)->selector
