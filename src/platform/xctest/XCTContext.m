#import "internal.h"

@interface HFActivity : NSObject <XCTActivity>
@property(copy) NSString *name;
@end

@implementation HFActivity
@end

@implementation XCTContext

+ (void)runActivityNamed:(NSString *)name block:(XCT_NOESCAPE void (^)(id<XCTActivity>))block {
    HFActivity *activity = [HFActivity new];
    activity.name = name;
    NSDate *start = _XCTCurrentTestCase().testRun.startDate;
    printf("    t = %8.2fs %s\n", start ? -start.timeIntervalSinceNow : 0, name.UTF8String);
    block(activity);
}

@end
