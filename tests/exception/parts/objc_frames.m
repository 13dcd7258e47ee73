#import "frames.h"
#import <Foundation/Foundation.h>

@interface Cat : NSObject
@end

void objc_finally(void (*next)(void)) {
    @try {
        next();
    } @finally {
        frames_passed++;
    }
}

void objc_rethrow(void (*next)(void)) {
    @try {
        next();
    } @catch (NSString *string) {
        return;
    } @catch (...) {
        frames_passed++;
        @throw;
    }
}

char objc_catcher(void (*next)(void)) {
    @try {
        next();
    } @catch (Cat *cat) {
        return 'c';
    } @catch (...) {
        return '?';
    }
    return 0;
}
