#import "place.h"

#import "internal.h"

#include "inspector/protocol.h"

#include <dlfcn.h>
#include <execinfo.h>
#import <objc/objc-exception.h>
#import <objc/runtime.h>

enum { MOST_THROW_FRAMES = 24 };

static _Thread_local struct {
    uintptr_t exception; // inverted, so that the search for leaks does not take it for a reference
    void *addresses[MOST_THROW_FRAMES];
    int count;
} lastThrow;

static objc_exception_preprocessor previousPreprocessor;

static id note_throw(id exception) {
    if (previousPreprocessor) exception = previousPreprocessor(exception);
    lastThrow.exception = ~(uintptr_t)exception;
    lastThrow.count = backtrace(lastThrow.addresses, MOST_THROW_FRAMES);
    return exception;
}

void hf_watch_throws(void) { previousPreprocessor = objc_setExceptionPreprocessor(note_throw); }

NSArray<NSNumber *> *hf_stack_of_throw(id exception) {
    NSMutableArray *addresses = [NSMutableArray array];
    if (lastThrow.exception != ~(uintptr_t)exception) return addresses;
    for (int i = 0; i < lastThrow.count; i++) [addresses addObject:@((uintptr_t)lastThrow.addresses[i])];
    return addresses;
}

// Only the inspector, which `holdfast test` preloads, can read debug information.
static BOOL locate(uintptr_t address, HfPlace *place) {
    InspectorLocate *inspector = (InspectorLocate *)dlsym(RTLD_DEFAULT, INSPECTOR_LOCATE);
    return inspector && inspector(address, &place->file, &place->line);
}

HfPlace hf_place_of(XCTSourceCodeContext *context, XCTest *test) {
    XCTSourceCodeLocation *location = context.location;
    if (location.hf_path.length) return (HfPlace){location.hf_path.UTF8String, location.lineNumber};
    HfPlace place = {"<unknown>", 0};
    // A return address may belong to the line after the call.
    for (XCTSourceCodeFrame *frame in context.callStack)
        if (locate(frame.address - 1, &place)) return place;
    SEL selector = [test isKindOfClass:[XCTestCase class]] ? ((XCTestCase *)test).invocation.selector : NULL;
    Method method = selector ? class_getInstanceMethod([test class], selector) : NULL;
    if (method) locate((uintptr_t)method_getImplementation(method), &place);
    return place;
}
