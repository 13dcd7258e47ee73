// @throw, @catch and @finally in Objective-C.
#import "cat.h"
#import "parts/routes.h"
#import <objc/objc-exception.h>

@interface Kitten : Cat
@end
@implementation Kitten
@end

static void classify(id object) {
    @try {
        @try {
            throw_object(object);
        } @catch (Kitten *kitten) {
            CHECK(kitten == object);
            note("kitten");
        } @catch (NSString *string) {
            note("string");
        } @finally {
            note("finally");
        }
    } @catch (Cat *cat) {
        CHECK(cat == object);
        note("cat");
    } @catch (id other) {
        CHECK(other == object);
        note("id");
    }
}

static void matching(void) {
    classify([[Kitten new] autorelease]);
    CHECK_NOTES("kitten finally");
    classify([[Cat new] autorelease]);
    CHECK_NOTES("finally cat");
    classify(@"short");
    CHECK_NOTES("string finally");
    classify([Kitten class]);
    CHECK_NOTES("finally id");
    classify(nil);
    CHECK_NOTES("finally id");
}

static void note_cleanup(const int *number) { note("cleanup%d", *number); }

static void rethrowing_frames(id object, int depth) {
    __attribute__((cleanup(note_cleanup), unused)) int number = depth;
    @try {
        depth ? rethrowing_frames(object, depth - 1) : throw_object(object);
    } @catch (...) {
        @try {
            throw_object(@"inner");
        } @catch (NSString *inner) {
            note("%s", inner.UTF8String);
        } @
        throw;
    } @finally {
        note("finally%d", depth);
    }
}

static void nesting(void) {
    Cat *cat = [Cat new];
    @try {
        rethrowing_frames(cat, 1);
    } @catch (Cat *caught) {
        CHECK(caught == cat);
    }
    CHECK_NOTES("inner finally0 cleanup0 inner finally1 cleanup1");
    CHECK_EQUAL(COUNT(cat), 1);
    [cat release];
}

static void lifetime(void) {
    deaths = 0;
    Cat *cat = [Cat new];
    @try {
        @try {
            throw_object(cat);
        } @finally {
            [cat release];
        }
    } @catch (Cat *caught) {
        CHECK_EQUAL(deaths, 0);
    }
    CHECK_EQUAL(deaths, 1);

    // A handler that throws something else ends, and lets go of what it caught.
    @try {
        @try {
            throw_object(cat = [Cat new]);
        } @catch (Cat *caught) {
            [cat release];
            throw_object(@"instead");
        }
    } @catch (NSString *caught) {
        CHECK_EQUAL(deaths, 2);
    }
}

static id as_kitten(id exception) { return [[Kitten new] autorelease]; }
static int only_cat_clauses(Class wanted, id exception) { return wanted == [Cat class]; }

static void hooks(void) {
    objc_exception_preprocessor plain = objc_setExceptionPreprocessor(as_kitten);
    @try {
        throw_object(@"text");
    } @catch (Kitten *kitten) {
        note("replaced");
    }
    CHECK(objc_setExceptionPreprocessor(plain) == as_kitten);
    CHECK(plain(@"text") == (id) @"text");

    objc_exception_matcher usual = objc_setExceptionMatcher(only_cat_clauses);
    classify(@"text");
    CHECK(objc_setExceptionMatcher(usual) == only_cat_clauses);
    CHECK(usual([NSObject class], @"text") && !usual([Cat class], @"text"));
    CHECK_NOTES("replaced finally cat");
}

static void print_exception(id exception) { fprintf(stderr, "handler saw %s\n", [exception UTF8String]); }
static void throw_again(id exception) { @throw @"again"; }
static void exit_quietly(const int *unused) { _exit(0); }

static void throw_past_cleanup(void) {
    __attribute__((cleanup(exit_quietly), unused)) int guard = 0;
    throw_object(@"lost");
}

static void uncaught(void) {
    CHECK_ABORTS("Name: the reason", throw_object([NSException exceptionWithName:@"Name"
                                                                          reason:@"the reason"
                                                                        userInfo:nil]));
    CHECK_ABORTS("uncaught exception of class Cat", throw_object([Cat new]));
    CHECK_ABORTS("nil was thrown", throw_object(nil));
    // The stack is still there for a debugger.
    CHECK_ABORTS("handler saw lost", objc_setUncaughtExceptionHandler(print_exception); throw_past_cleanup());
    CHECK_ABORTS("uncaught exception", objc_setUncaughtExceptionHandler(throw_again); throw_object(@"lost"));
}

int main(void) {
    along_both_routes(matching);
    along_both_routes(nesting);
    along_both_routes(lifetime);
    along_both_routes(hooks);
    along_both_routes(uncaught);
    CHECK_ABORTS("outside any handler", objc_exception_rethrow());
    CHECK_ABORTS("outside any handler", objc_end_catch());
}
