#include "optimiser/classes.h"
#include <stdlib.h>
#include <string.h>

enum { CLASS_ISA, CLASS_SUPERCLASS };
enum { CATEGORY_CLASS = 1, CATEGORY_METHODS, CATEGORY_CLASS_METHODS };

// Where an ABI has the fields of its structures.
typedef struct {
    const char *class_prefix, *category_prefix;
    unsigned class_data; // the field that points to the rest of a class, or 0 if it is all one structure
    unsigned methods, ivars;
    unsigned method_function, method_selector, method_types;
    unsigned ivar_offset, ivar_type;
} Format;

static const Format formats[] = {
    {"._OBJC_CLASS_", ".objc_category_", .methods = 7, .ivars = 6, .method_function = 0, .method_selector = 1,
     .method_types = 2, .ivar_offset = 2, .ivar_type = 1},
    {"OBJC_CLASS_$_", "_OBJC_$_CATEGORY_", .class_data = 4, .methods = 5, .ivars = 7, .method_function = 2,
     .method_selector = 0, .method_types = 1, .ivar_offset = 0, .ivar_type = 2},
};

// Null unless the value is a variable that the module defines as a structure.
static LLVMValueRef structure_in(LLVMValueRef variable) {
    LLVMValueRef value = variable && LLVMIsAGlobalVariable(variable) ? LLVMGetInitializer(variable) : NULL;
    return value ? LLVMIsAConstantStruct(value) : NULL;
}

static const char *text_in(LLVMValueRef variable) {
    LLVMValueRef value = LLVMIsAGlobalVariable(variable) ? LLVMGetInitializer(variable) : NULL;
    return value && LLVMIsAConstantDataArray(value) ? ir_string(variable) : NULL;
}

// A list ends with the array of its entries.
static LLVMValueRef entries_of(LLVMValueRef variable) {
    LLVMValueRef list = structure_in(variable);
    return list ? LLVMIsAConstantArray(LLVMGetOperand(list, (unsigned)LLVMGetNumOperands(list) - 1)) : NULL;
}

LLVMValueRef classes_selector_variable(LLVMValueRef selector) {
    if (ir_name_after(selector, ".objc_selector_")) selector = ir_field(LLVMGetInitializer(selector), 0);
    return text_in(selector) ? selector : NULL;
}

static Class *add_class(Classes *classes, const char *name, bool is_meta) {
    Class *cls = ir_allocate(1, sizeof *cls);
    *cls = (Class){.name = name, .is_meta = is_meta, .next = classes->classes};
    classes->classes = cls;
    return cls;
}

Class *classes_named(Classes *classes, const char *name, size_t length) {
    LLVMValueRef key = map_key_for_text(classes->module, name, length);
    Class *cls = map_find(&classes->classes_by_name, key);
    if (cls) return cls;
    cls = add_class(classes, ir_format("%.*s", (int)length, name), false);
    cls->partner = add_class(classes, cls->name, true);
    cls->partner->partner = cls;
    map_put(&classes->classes_by_name, key, cls);
    return cls;
}

Class *classes_behind(Classes *classes, LLVMValueRef global) {
    static const char *const prefixes[] = {"._OBJC_CLASS_", "._OBJC_REF_CLASS_", "OBJC_CLASS_$_"};
    if (ir_name_after(global, "OBJC_CLASSLIST_REFERENCES_")) global = ir_strip_casts(LLVMGetInitializer(global));
    for (size_t index = 0; index < sizeof prefixes / sizeof *prefixes; index++) {
        const char *name = ir_name_after(global, prefixes[index]);
        if (name) return classes_named(classes, name, strlen(name));
    }
    return NULL;
}

static LLVMValueRef selector_key(const Classes *classes, const char *selector) {
    return map_key_for_text(classes->module, selector, strlen(selector));
}

Method *classes_methods_for(const Classes *classes, const char *selector) {
    return map_find(&classes->methods_by_selector, selector_key(classes, selector));
}

static void read_methods(Classes *classes, Class *owner, LLVMValueRef list, const Format *format) {
    LLVMValueRef entries = entries_of(list);
    for (int index = 0; entries && index < LLVMGetNumOperands(entries); index++) {
        LLVMValueRef entry = ir_field(entries, (unsigned)index);
        if (LLVMGetNumOperands(entry) != 3) continue;
        LLVMValueRef function = LLVMIsAFunction(ir_field(entry, format->method_function));
        LLVMValueRef name = classes_selector_variable(ir_field(entry, format->method_selector));
        if (!function || !name || LLVMGetLinkage(function) != LLVMInternalLinkage) continue;

        const char *selector = ir_string(name);
        Method *method = ir_allocate(1, sizeof *method);
        *method = (Method){function,
                           selector,
                           name,
                           text_in(ir_field(entry, format->method_types)),
                           owner,
                           .next_with_selector = classes_methods_for(classes, selector),
                           .next = classes->methods};
        if (!owner->is_meta && !code_is_left_alone(function)) method->accessor = accessor_match(function);
        classes->methods = method;
        map_put(&classes->methods_by_selector, selector_key(classes, selector), method);
        map_put(&classes->methods_by_function, function, method);
    }
}

static void read_ivars(Classes *classes, const Class *owner, LLVMValueRef list, const Format *format) {
    LLVMValueRef entries = entries_of(list);
    for (int index = 0; entries && index < LLVMGetNumOperands(entries); index++) {
        LLVMValueRef entry = ir_field(entries, (unsigned)index);
        Ivar *ivar = ir_allocate(1, sizeof *ivar);
        *ivar = (Ivar){owner, text_in(ir_field(entry, format->ivar_type)), .next = classes->ivars};
        classes->ivars = ivar;
        map_put(&classes->ivars_by_offset_variable, ir_field(entry, format->ivar_offset), ivar);
    }
}

static void read_class(Classes *classes, Class *cls, LLVMValueRef variable, Class *superclass, const Format *format) {
    LLVMValueRef data = structure_in(variable);
    if (data && format->class_data) data = structure_in(ir_field(data, format->class_data));
    if (!data) return;
    cls->variable = variable;
    cls->superclass = superclass;
    if (superclass) superclass->has_subclasses = true;
    read_methods(classes, cls, ir_field(data, format->methods), format);
    read_ivars(classes, cls, ir_field(data, format->ivars), format);
}

static void read_class_pair(Classes *classes, LLVMValueRef global, const Format *format) {
    LLVMValueRef structure = structure_in(global);
    if (!structure || !ir_name_after(global, format->class_prefix)) return;
    Class *cls = classes_behind(classes, global);
    Class *superclass = classes_behind(classes, ir_field(structure, CLASS_SUPERCLASS));
    read_class(classes, cls, global, superclass, format);
    read_class(classes, cls->partner, ir_field(structure, CLASS_ISA), superclass ? superclass->partner : NULL, format);
}

// Apple's ABI gives a category's lists the same prefix, but they have fewer fields.
static void read_category(Classes *classes, LLVMValueRef global, const Format *format) {
    LLVMValueRef structure = structure_in(global);
    if (!structure || !ir_name_after(global, format->category_prefix)) return;
    if (LLVMGetNumOperands(structure) <= CATEGORY_CLASS_METHODS) return;
    LLVMValueRef named = ir_field(structure, CATEGORY_CLASS);
    const char *name = text_in(named);
    Class *cls = name ? classes_named(classes, name, strlen(name)) : classes_behind(classes, named);
    if (!cls) return;
    read_methods(classes, cls, ir_field(structure, CATEGORY_METHODS), format);
    read_methods(classes, cls->partner, ir_field(structure, CATEGORY_CLASS_METHODS), format);
}

Classes classes_read(LLVMModuleRef module, bool is_whole_program) {
    Classes classes = {.module = module, .is_whole_program = is_whole_program};
    // A category's methods go in front of the class's own, as they do at run time.
    for (size_t index = 0; index < sizeof formats / sizeof *formats; index++)
        IR_EACH_GLOBAL(global, module) read_class_pair(&classes, global, &formats[index]);
    for (size_t index = 0; index < sizeof formats / sizeof *formats; index++)
        IR_EACH_GLOBAL(global, module) read_category(&classes, global, &formats[index]);
    return classes;
}

void classes_free(Classes *classes) {
    for (Class *cls = classes->classes, *next; cls; cls = next) {
        next = cls->next;
        if (!cls->is_meta) free((void *)cls->name);
        free(cls);
    }
    for (Method *method = classes->methods, *next; method; method = next) {
        next = method->next;
        free(method);
    }
    for (Ivar *ivar = classes->ivars, *next; ivar; ivar = next) {
        next = ivar->next;
        free(ivar);
    }
    map_clear(&classes->classes_by_name);
    map_clear(&classes->methods_by_selector);
    map_clear(&classes->methods_by_function);
    map_clear(&classes->ivars_by_offset_variable);
}

Method *classes_look_up(const Classes *classes, const Class *cls, const char *selector) {
    Method *first = classes_methods_for(classes, selector);
    for (; cls; cls = cls->superclass)
        for (Method *method = first; method; method = method->next_with_selector)
            if (method->owner == cls) return method;
    return NULL;
}

bool class_descends_from(const Class *cls, const Class *ancestor) {
    while (cls && cls != ancestor) cls = cls->superclass;
    return cls;
}

bool class_is_known_up_to_root(const Class *cls) {
    while (cls->superclass) cls = cls->superclass;
    return strcmp(cls->name, "NSObject") == 0;
}
