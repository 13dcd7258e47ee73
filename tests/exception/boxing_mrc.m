// _objc_class_for_boxing_foreign_exception lets a class's clause catch another language's exception.
// test: requires abi=gnustep
// test: with parts/cxx_frames.cpp
#import "parts/foreign.h"
#import "parts/frames.h"
#import <Foundation/Foundation.h>
#import <objc/hooks.h>

@interface Box : NSObject
@end

@implementation Box {
    struct _Unwind_Exception *_exception;
}
+ (id)exceptionWithForeignException:(struct _Unwind_Exception *)exception {
    Box *box = [[self new] autorelease];
    box->_exception = exception;
    return box;
}
- (void)rethrow {
    struct _Unwind_Exception *exception = _exception;
    _exception = NULL;
    _Unwind_Resume_or_Rethrow(exception);
}
- (void)dealloc {
    if (_exception) _Unwind_DeleteException(_exception);
    [super dealloc];
}
@end

static Class box_class(int64_t kind) { return [Box class]; }

static void catch_box(void (*thrower)(void), bool rethrow) {
    @try {
        @try {
            thrower();
        } @catch (id object) {
            FAIL("@catch (id) took a box");
        } @finally {
            note("finally");
        }
    } @catch (Box *box) {
        note("box");
        if (rethrow) @throw;
    }
}

static void rethrow_error(void) { catch_box(throw_error, true); }

int main(void) {
    _objc_class_for_boxing_foreign_exception = box_class;
    @autoreleasepool {
        catch_box(throw_foreign, false);
        catch_box(throw_error, false);
        CHECK_NOTES("finally box finally box");
        CHECK(catches_error(rethrow_error));
        CHECK_NOTES("finally box");
        CHECK_EQUAL(live_errors, 1);
    }
    CHECK_NOTES("destroyed");
    CHECK_EQUAL(live_errors, 0);
    CHECK_EQUAL(exceptions_in_flight(), 0);
}
