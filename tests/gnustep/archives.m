// Keyed archives with secure coding.
// test: requires foundation
// test: flags --gnustep
#import "outcomes.h"

@interface Flag : NSObject <NSCoding>
@property(nonatomic) NSArray *stripes;
@end
@implementation Flag
- (void)encodeWithCoder:(NSCoder *)coder {
    [coder encodeObject:self.stripes forKey:@"stripes"];
}
- (instancetype)initWithCoder:(NSCoder *)coder {
    self = [super init];
    self.stripes = [coder decodeArrayOfObjectsOfClass:NSURL.class forKey:@"stripes"];
    return self;
}
@end

@interface Ensign : Flag <NSSecureCoding>
@end
@implementation Ensign
+ (BOOL)supportsSecureCoding {
    return YES;
}
@end

static NSData *archive(id object) {
    return [NSKeyedArchiver archivedDataWithRootObject:object requiringSecureCoding:YES error:NULL];
}

static NSInteger failure_of(NSData *data, Class cls) {
    NSError *error;
    CHECK(![NSKeyedUnarchiver unarchivedObjectOfClass:cls fromData:data error:&error]);
    return error.code;
}

static void check_round_trip(id object, Class cls) {
    CHECK_OBJECT([NSKeyedUnarchiver unarchivedObjectOfClass:cls fromData:archive(object) error:NULL], object);
}

static void structures_and_components(void) {
    struct Sounding {
        double depth;
        int marks[2];
    } sounding = {0.1, {3, -4}};
    check_round_trip([NSValue valueWithBytes:&sounding objCType:@encode(struct Sounding)], NSValue.class);
    check_round_trip([NSValue valueWithRange:NSMakeRange(NSNotFound, 2)], NSValue.class);
    check_round_trip([NSValue valueWithRect:NSMakeRect(1.0 / 3, 2, 3, 4)], NSValue.class);

    NSDateComponents *components = [NSDateComponents new];
    components.year = 1999;
    components.weekOfYear = 7;
    components.leapMonth = YES;
    check_round_trip(components, NSDateComponents.class);
    components.timeZone = [NSTimeZone timeZoneWithName:@"Asia/Tokyo"];
    components.calendar = [NSCalendar calendarWithIdentifier:NSCalendarIdentifierGregorian];
    components.calendar.firstWeekday = 4;
    check_round_trip(components, NSDateComponents.class);
}

int main(void) {
    @autoreleasepool {
        structures_and_components();
        Ensign *ensign = [Ensign new];
        ensign.stripes = @[ [NSURL fileURLWithPath:@"/red"], @"blue", @3 ];
        Ensign *copy = [NSKeyedUnarchiver unarchivedObjectOfClass:Ensign.class fromData:archive(ensign) error:NULL];
        CHECK_OBJECT(copy.stripes, ensign.stripes);

        NSError *error;
        CHECK(![NSKeyedArchiver archivedDataWithRootObject:@[ [Flag new] ] requiringSecureCoding:YES error:&error]);
        CHECK_EQUAL(error.code, NSCoderInvalidValueError);
        CHECK_EQUAL(failure_of(archive(ensign), NSDate.class), NSCoderReadCorruptError);
        CHECK_EQUAL(failure_of([NSKeyedArchiver archivedDataWithRootObject:[Flag new]], Flag.class),
                    NSCoderReadCorruptError);
        CHECK_EQUAL(failure_of([@"(1, 2)" dataUsingEncoding:NSUTF8StringEncoding], Ensign.class),
                    NSCoderReadCorruptError);
        ensign.stripes = @[ NSDate.date ];
        CHECK_EQUAL(failure_of(archive(ensign), Ensign.class), NSCoderReadCorruptError);

        NSKeyedArchiver *writer = [[NSKeyedArchiver alloc] initRequiringSecureCoding:YES];
        NSDictionary *list = @{@"when" : NSDate.distantPast, @"what" : @[ [NSMutableString stringWithString:@"é"] ]};
        [writer encodeObject:list forKey:@"list"];
        NSKeyedUnarchiver *reader = [[NSKeyedUnarchiver alloc] initForReadingFromData:writer.encodedData error:NULL];
        CHECK_OBJECT([reader decodePropertyListForKey:@"list"], list);
        CHECK(![reader decodeTopLevelObjectForKey:@"absent" error:&error] && error.code == NSCoderValueNotFoundError);

        // A plain archive records a string's encoding in an int.
        NSArray *strings = @[ @"tide", [NSMutableString stringWithString:@"marée"] ];
        CHECK_OBJECT([NSUnarchiver unarchiveObjectWithData:[NSArchiver archivedDataWithRootObject:strings]], strings);
    }
}
