// A library in GNUstep's style, which keeps blocks by retaining them.
// test: flags --gnustep
#import <Foundation/Foundation.h>
#import <objc/message.h>

static id kept;

void keep_by_call(void (^block)(void)) { kept = [block retain]; }
void keep_by_message(void (^block)(void)) { kept = ((id(*)(id, SEL))objc_msgSend)(block, @selector(retain)); }

void call_and_drop_kept(void) {
    ((void (^)(void))kept)();
    [kept release];
}
