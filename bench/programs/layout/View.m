#import "View.h"

@implementation View
- (void)addSubview:(View *)view {
    view.superview = self;
    view.nextSibling = self.firstSubview;
    self.firstSubview = view;
    [self invalidate];
}

- (void)invalidate {
    self.dirty = YES;
    [self.superview invalidate];
}

- (void)layOutIfNeeded {
    if (!self.dirty) return;
    for (View *view = self.firstSubview; view; view = view.nextSibling) [view layOutIfNeeded];
    [self arrange];
    self.dirty = NO;
}

- (void)arrange {
}

- (int)screenX {
    return self.x + [self.superview screenX];
}
@end
