// Every way of sending keeps every argument register and the stack's arguments, though the slow paths run user code
// that overwrites them all. Vectors are checked at each width that the CPU has.
// test: with parts/registers.S
#import "check.h"
#import <Foundation/Foundation.h>
#import <objc/message.h>
#include <sys/auxv.h>

typedef struct {
    uintptr_t integers[10], stack[6];
    uint8_t predicates[4][32], vectors[8][256];
} Registers;

Registers sent, received, rubbish;
int wide;
void call_with_registers(void *function); // loads `sent`
void record_registers(void);              // fills `received`
void spoil_registers(void);               // loads `rubbish`

#ifdef __x86_64__
enum { RESULT_COMES_FIRST = 1 };
static int widest(void) { return __builtin_cpu_supports("avx512f") ? 2 : __builtin_cpu_supports("avx") ? 1 : 0; }
#else
enum { RESULT_COMES_FIRST = 0 };
static int widest(void) { return (getauxval(AT_HWCAP) & HWCAP_SVE) != 0; }
#endif

typedef enum { PLAIN, SUPER, SUPER2, INVOKE, FORWARD } Form;
typedef struct {
    const char *name;
    void *function;
    Form form;
    bool stret;
} Sender;

#define SENDER(function, form, stret) {#function, (void *)function, form, stret}
static const Sender senders[] = {
    SENDER(objc_msgSend, PLAIN, false),        SENDER(objc_msgSend_stret, PLAIN, true),
    SENDER(objc_msgSend_fpret, PLAIN, false),  SENDER(objc_msgSend_fp2ret, PLAIN, false),
    SENDER(objc_msgSendSuper, SUPER, false),   SENDER(objc_msgSendSuper_stret, SUPER, true),
    SENDER(objc_msgSendSuper2, SUPER2, false), SENDER(objc_msgSendSuper2_stret, SUPER2, true),
    SENDER(method_invoke, INVOKE, false),      SENDER(method_invoke_stret, INVOKE, true),
    SENDER(_objc_msgForward, FORWARD, false),  SENDER(_objc_msgForward_stret, FORWARD, true),
};

typedef enum { DEFINED, RESOLVED, FORWARDED, HANDLED, PATH_COUNT } Path;
static Path path;
static id target;

@interface Spoiler : NSObject
@end
@implementation Spoiler
+ (void)initialize {
    spoil_registers();
}
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    spoil_registers();
    return path == RESOLVED && class_addMethod(self, selector, (IMP)record_registers, "v@:");
}
- (id)forwardingTargetForSelector:(SEL)selector {
    spoil_registers();
    return path == FORWARDED ? target : nil;
}
@end

static Class new_class(Class superclass, bool has_method) {
    static int serial;
    char name[32];
    snprintf(name, sizeof name, "Spoiler%d", serial++);
    Class cls = objc_allocateClassPair(superclass, name, 0);
    if (has_method) class_addMethod(cls, @selector(probe), (IMP)record_registers, "v@:");
    objc_registerClassPair(cls);
    return cls;
}

static void check_send(const Sender *sender, id receiver, Class cls) {
    for (size_t i = 0; i < sizeof sent; i++) ((uint8_t *)&sent)[i] = (uint8_t)random();
    // An address, as a real result's would be.
    sent.integers[0] = (uintptr_t)&rubbish;
    uintptr_t *message = sent.integers + (sender->stret && RESULT_COMES_FIRST);
    struct objc_super super = {receiver, sender->form == SUPER ? cls : object_getClass(receiver)};
    message[0] = sender->form == SUPER || sender->form == SUPER2 ? (uintptr_t)&super : (uintptr_t)receiver;
    message[1] = sender->form == INVOKE ? (uintptr_t)class_getInstanceMethod(cls, @selector(probe))
                                        : (uintptr_t)(void *)sel_registerName("probe");

    // A direct call shows which bytes of the buffer a CPU of this kind has registers for.
    memset(&received, 0, sizeof received);
    call_with_registers((void *)record_registers);
    Registers expected = received;
    CHECK(memcmp(expected.vectors[7], sent.vectors[7], 16) == 0 && expected.stack[1] == sent.stack[1]);
    memset(&received, 0, sizeof received);
    call_with_registers(sender->function);

    size_t self = (size_t)(message - sent.integers);
    expected.integers[self] = (uintptr_t)(path == FORWARDED ? target : receiver);
    CHECK(sel_isEqual((SEL)received.integers[self + 1], @selector(probe)));
    expected.integers[self + 1] = received.integers[self + 1];
    for (size_t i = 0; i < sizeof sent; i++)
        if (((uint8_t *)&received)[i] != ((uint8_t *)&expected)[i])
            FAIL("%s on path %d at width %d changed byte %zu of the registers", sender->name, path, wide, i);
}

static void check_sender(const Sender *sender) {
    if (sender->form == INVOKE ? path != DEFINED : sender->form == FORWARD && path < FORWARDED) return;
    Class cls = new_class(objc_getClass("Spoiler"), path == DEFINED);
    id receiver = class_createInstance(new_class(cls, false), 0);
    target = class_createInstance(new_class(objc_getClass("Spoiler"), true), 0);
    // The first misses the cache, and the others hit it if the path allows.
    for (int round = 0; round < 3; round++) check_send(sender, receiver, cls);
    object_dispose(receiver);
    object_dispose(target);
}

int main(void) {
    memset(&rubbish, 0xA5, sizeof rubbish);
    for (path = DEFINED; path < PATH_COUNT; path++) {
        if (path == HANDLED) objc_setForwardHandler((void *)record_registers, (void *)record_registers);
        for (wide = 0; wide <= widest(); wide++)
            for (size_t i = 0; i < sizeof senders / sizeof *senders; i++) check_sender(&senders[i]);
    }
}
