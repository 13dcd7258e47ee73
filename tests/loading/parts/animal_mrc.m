#import "animal.h"

@implementation Animal {
    char _stomach[37];
}
+ (void)load {
    note("Animal");
}
+ (const char *)kingdom {
    return "animals";
}
- (NSString *)name {
    return @"an animal from a library";
}
- (const char *)sound {
    return "silence";
}
- (void)fill {
    memset(_stomach, 0xFF, sizeof _stomach);
}
- (BOOL)isFull {
    for (size_t i = 0; i < sizeof _stomach; i++)
        if (_stomach[i] != (char)0xFF) return NO;
    return YES;
}
@end

SEL library_selector(void) { return @selector(sound); }
Protocol *library_protocol(void) { return @protocol(Named); }
