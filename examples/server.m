// A server whose cache only grows, for `holdfast heap`. Each line of input is a number of requests to serve.
#import <Foundation/Foundation.h>
#include <sys/prctl.h>

@interface Session : NSObject
@property(copy) NSString *user;
@property NSMutableData *buffer;
@end

@implementation Session
@end

@interface Cache : NSObject
- (void)onLogoutOf:(NSString *)user call:(void (^)(void))handler;
@end

@implementation Cache {
    NSMutableDictionary *_entries;
}

- (void)onLogoutOf:(NSString *)user call:(void (^)(void))handler {
    if (!_entries) _entries = [NSMutableDictionary new];
    _entries[user] = [handler copy];
}
@end

static Cache *sharedCache;

static void serve(long request) {
    Session *session = [Session new];
    session.user = [NSString stringWithFormat:@"visitor number %ld", request];
    session.buffer = [NSMutableData dataWithLength:512];
    // Most visitors never log out.
    [sharedCache onLogoutOf:session.user
                       call:^{
                           session.buffer = nil;
                       }];
}

int main(void) {
    // Where Yama restricts tracing, this lets the program's own user look at it without sudo.
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
    sharedCache = [Cache new];
    long served = 0;
    for (char line[32]; fgets(line, sizeof line, stdin);) {
        for (long count = strtol(line, NULL, 10); count > 0; count--) {
            @autoreleasepool {
                serve(served++);
            }
        }
        printf("served %ld\n", served);
        fflush(stdout);
    }
    return 0;
}
