// The ARC entry points send -retain and -release to a class that overrides them, even late;
// nil and tagged pointers pass through untouched.
#import "cat.h"

static int retains, releases;

@interface Auditor : Cat
@end
@implementation Auditor
- (id)retain {
    retains++;
    return [super retain];
}
- (oneway void)release {
    releases++;
    [super release];
}
@end

@interface Kitten : Cat
@end
@implementation Kitten
@end

static IMP inherited_retain;
static id audited_retain(id self, SEL _cmd) {
    retains++;
    return ((id(*)(id, SEL))inherited_retain)(self, _cmd);
}

int main(void) {
    Auditor *auditor = [Auditor new];
    id slot = nil;
    objc_storeStrong(&slot, auditor);
    CHECK(retains == 1);
    objc_storeStrong(&slot, nil);
    objc_release(auditor);
    CHECK(releases == 2 && deaths == 1);

    Kitten *kitten = [Kitten new];
    objc_release(objc_retain(kitten));
    inherited_retain = class_getMethodImplementation([Cat class], @selector(retain));
    class_addMethod([Cat class], @selector(retain), (IMP)audited_retain, "@16@0:8");
    objc_release(objc_retain(kitten));
    CHECK(retains == 2);
    objc_release(kitten);
    CHECK(deaths == 2);

    id tagged = @"tiny"; // The compiler packs a short literal into the pointer.
    id weak;
    CHECK(objc_retain(nil) == nil && objc_retain(tagged) == tagged);
    objc_initWeak(&weak, tagged);
    for (int i = 0; i < 3; i++) objc_release(tagged);
    CHECK(objc_loadWeakRetained(&weak) == tagged && [tagged length] == 4);
    objc_destroyWeak(&weak);
}
