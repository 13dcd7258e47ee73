// Every kind of send, for `step`.
#import <Foundation/Foundation.h>
#import <objc/runtime.h>

typedef struct {
    long words[4];
} Large;

static volatile long sink;

@interface Animal : NSObject
@property(strong) id toy;
@end
@implementation Animal
+ (void)initialize {
    sink++;
}
- (instancetype)init {
    sink++; // at: init
    return [super init];
}
- (void)speak:(id)listener {
    sink += listener != nil; // at: inherited
}
- (Large)measure {
    return (Large){{sink}}; // at: inherited_structure
}
@end

@interface Cat : Animal
@end
@interface Cat (Elsewhere)
- (void)resolved;
- (void)forwarded;
@end

@interface Servant : NSObject
@end
@implementation Servant
- (void)forwarded {
    sink++; // at: forwarded
}
@end

static Servant *servant;

@implementation Cat
+ (long)population {
    return sink; // at: class_method
}
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    if (selector != @selector(resolved)) return NO;
    return class_addMethod(self, selector, imp_implementationWithBlock(^(id cat) {
                               sink++; // at: resolved
                           }),
                           "v@:");
}
- (id)forwardingTargetForSelector:(SEL)selector {
    return servant;
}
- (void)speak:(id)listener {
    [super speak:listener]; // at: speak
}
- (Large)measure {
    return [super measure]; // at: structure
}
- (long double)weigh {
    return 4; // at: floating
}
- (void)dealloc {
    sink++; // at: dealloc
}
@end

static void function(id object) {
    sink += object != nil; // at: function
}

int main(void) {
    servant = [Servant new];
    Cat *nobody = nil;
    Cat *cat = [[Cat alloc] init];         // at: first
    [cat speak:cat];                       // at: miss
    [cat speak:cat];                       // at: hit
    [nobody speak:cat];                    // at: nil
    __weak Cat *watcher = cat;             // at: weak
    sink = [watcher measure].words[0];     // at: measure
    sink = (long)[cat weigh];              // at: weigh
    sink = [Cat population];               // at: population
    [cat resolved];                        // at: resolve
    [cat forwarded];                       // at: forward
    sink = (long)[cat description].length; // at: library
    function(watcher);                     // at: call
    cat = nil;                             // at: release
    return 0;                              // at: last
}
