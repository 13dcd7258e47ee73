// Messages that their receiver does not implement.
#import "../support/objects.h"
#import <objc/hooks.h>

@interface Forwarder : Root
@end
@implementation Forwarder
- (id)forwardingTargetForSelector:(SEL)selector {
    return common;
}
@end

static void send_through_forwarder(long n) {
    common = [Thing new];
    Thing *forwarder = (Thing *)[Forwarder new];
    for (long i = 0; i < n; i++) REQUIRE([forwarder value] == 1);
}

// libobjc2 leaves this to the Foundation.
CASE(forward_target, 200000) { send_through_forwarder(n); }

static id ask_for_target(id receiver, SEL selector) { return [receiver forwardingTargetForSelector:selector]; }

// The way that GNUstep Base forwards.
CASE(forward_hook, 200000) {
    objc_proxy_lookup = ask_for_target;
    send_through_forwarder(n);
}
