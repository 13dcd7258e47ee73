// Without ARC, each weak read parks the object in the pool.
// test: env ASAN_OPTIONS=detect_leaks=0
#import "cat.h"

static int deallocs_without_super;

@interface Forgetful : NSObject
@end
@implementation Forgetful
#pragma clang diagnostic ignored "-Wobjc-missing-super-calls"
- (void)dealloc {
    deallocs_without_super++;
}
@end

@interface Shy : NSObject
@end
@implementation Shy
- (BOOL)retainWeakReference {
    return NO;
}
@end

@interface Fussy : Cat
@end
@implementation Fussy
- (oneway void)release {
    [super release];
}
@end

int main(void) {
    id weak;
    @autoreleasepool {
        Cat *cat = [Cat new];
        objc_initWeak(&weak, cat);
        CHECK(objc_loadWeak(&weak) == cat && objc_loadWeak(&weak) == cat);
        CHECK(objc_arc_autorelease_count_for_object_np(cat) == 2);
        [cat release];
        CHECK(deaths == 0);
    }
    CHECK(deaths == 1 && objc_loadWeakRetained(&weak) == nil);

    // A -dealloc that never reaches the root class leaks the object, but weak reads still give nil.
    Forgetful *forgetful = [Forgetful new];
    objc_storeWeak(&weak, forgetful);
    [forgetful release];
    CHECK(deallocs_without_super == 1 && objc_loadWeakRetained(&weak) == nil);

    // Overriding -release does not cost a class its weak references.
    Fussy *fussy = [Fussy new];
    objc_storeWeak(&weak, fussy);
    [fussy release];
    CHECK(deaths == 2 && objc_loadWeakRetained(&weak) == nil);

    // A class that overrides -retainWeakReference decides each weak read.
    Shy *shy = [Shy new];
    objc_storeWeak(&weak, shy);
    CHECK(objc_loadWeakRetained(&weak) == nil);
    objc_destroyWeak(&weak);
    [shy release];
}
