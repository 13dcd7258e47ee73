#include "optimiser/receivers.h"
#include "optimiser/fast_paths.h"
#include "optimiser/sends.h"
#include <ctype.h>
#include <string.h>

// Bounds the search through phis and chains of sends.
enum { MOST_STEPS = 48 };

typedef struct {
    Classes *classes;
    const Frame *frame;
    unsigned steps_left;
} Search;

// The class in an encoding such as @"Node" or @"Node<Named>".
static Guess class_in_type(Classes *classes, const char *type) {
    if (!type || strncmp(type, "@\"", 2) != 0) return (Guess){0};
    const char *name = type + 2;
    size_t length = strcspn(name, "<\"");
    Class *cls = length ? classes_named(classes, name, length) : NULL;
    return (Guess){cls && strcmp(cls->name, "NSObject") != 0 ? cls : NULL, false};
}

// In a method's encoding, a number follows each type.
static const char *skip_type(const char *types) {
    int depth = 0;
    for (bool is_quoted = false; *types && (depth || is_quoted || !isdigit((unsigned char)*types)); types++) {
        if (*types == '"') is_quoted = !is_quoted;
        if (!is_quoted) depth += (strchr("{[(<", *types) != NULL) - (strchr("}])>", *types) != NULL);
    }
    return types + strspn(types, "0123456789");
}

// A structure may take several parameters of the function, or none, so nothing after one is guessed.
static Guess declared_class(Classes *classes, const Frame *frame, unsigned parameter) {
    const char *types = frame->method->types;
    if (!types) return (Guess){0};
    unsigned first = send_self_parameter(frame->function);
    for (unsigned index = first; index <= parameter; index++) {
        if (index > first && strchr("{(", *types)) return (Guess){0};
        types = skip_type(types);
    }
    return class_in_type(classes, types);
}

static Guess guess_parameter(const Search *search, LLVMValueRef value) {
    for (const Frame *frame = search->frame; frame; frame = frame->caller) {
        for (unsigned index = 0; frame->method && index < frame->argument_count; index++) {
            if (frame->arguments[index] != value) continue;
            bool is_self = index == send_self_parameter(frame->function);
            Guess guess = is_self ? frame->self : declared_class(search->classes, frame, index);
            if (guess.cls) return guess;
        }
    }
    return (Guess){0};
}

static Guess guess(Search *search, LLVMValueRef value);

static Guess instance_of(Guess cls) {
    return cls.cls && cls.cls->is_meta ? (Guess){cls.cls->partner, cls.is_exact} : (Guess){0};
}

static Guess guess_result(Search *search, const Send *send) {
    Guess receiver = guess(search, send->receiver);
    if (selector_has_family(send->selector, "init"))
        return send->super_lookup ? (Guess){receiver.cls, false} : receiver;
    if (selector_has_family(send->selector, "alloc") || strcmp(send->selector, "new") == 0)
        return instance_of(receiver);
    if (strcmp(send->selector, "class") == 0 && receiver.cls)
        return (Guess){receiver.cls->is_meta ? receiver.cls : receiver.cls->partner, receiver.is_exact};

    const Method *method = receiver.cls ? classes_look_up(search->classes, receiver.cls, send->selector)
                                        : classes_methods_for(search->classes, send->selector);
    if (!method) return (Guess){0};
    return class_in_type(search->classes, method->types);
}

// An ivar's address is its object's plus the value of an offset variable.
static Guess guess_ivar(const Search *search, LLVMValueRef address) {
    if (!LLVMIsAGetElementPtrInst(address) || LLVMGetNumOperands(address) != 2) return (Guess){0};
    LLVMValueRef offset = LLVMGetOperand(address, 1);
    if (LLVMIsACastInst(offset)) offset = LLVMGetOperand(offset, 0);
    LLVMValueRef variable = ivar_offset_variable(offset);
    const Ivar *ivar = variable ? map_find(&search->classes->ivars_by_offset_variable, variable) : NULL;
    return class_in_type(search->classes, ivar ? ivar->type : NULL);
}

static Guess guess_load(const Search *search, LLVMValueRef load) {
    LLVMValueRef address = ir_strip_casts(LLVMGetOperand(load, 0));
    Class *cls = classes_behind(search->classes, address);
    return cls ? (Guess){cls->partner, true} : guess_ivar(search, address);
}

static Guess guess_phi(Search *search, LLVMValueRef phi) {
    Guess found = {0};
    for (unsigned index = 0; index < LLVMCountIncoming(phi); index++) {
        Guess incoming = guess(search, LLVMGetIncomingValue(phi, index));
        if (!incoming.cls) continue;
        if (!found.cls) found = incoming;
        found.is_exact &= incoming.is_exact && incoming.cls == found.cls;
        while (found.cls && !class_descends_from(incoming.cls, found.cls)) found.cls = found.cls->superclass;
        if (!found.cls || !found.cls->variable) return (Guess){0};
    }
    return found;
}

static Guess guess(Search *search, LLVMValueRef value) {
    if (!search->steps_left) return (Guess){0};
    search->steps_left--;
    value = code_object_behind(value);
    Guess declared = guess_parameter(search, value);
    if (declared.cls) return declared;
    if (LLVMIsAPHINode(value)) return guess_phi(search, value);
    if (LLVMIsALoadInst(value) || code_calls(value, "llvm.objc.loadWeakRetained")) return guess_load(search, value);
    if (code_calls(value, "objc_alloc") || fast_path_called_by(value) == FAST_TRY_ALLOCATE ||
        code_calls(value, "objc_alloc_init"))
        return instance_of(guess(search, LLVMGetOperand(value, 0)));
    Send send;
    return send_read(value, &send) ? guess_result(search, &send) : (Guess){0};
}

Guess receivers_guess(Classes *classes, const Frame *frame, LLVMValueRef value) {
    return guess(&(Search){classes, frame, MOST_STEPS}, value);
}
