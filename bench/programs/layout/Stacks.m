#import "Stacks.h"

@implementation Row
- (void)arrange {
    self.width = self.height = 0;
    for (View *view = self.firstSubview; view; view = view.nextSibling) {
        view.x = self.width;
        self.width += view.width;
        if (view.height > self.height) self.height = view.height;
    }
}
@end

@implementation Column
- (void)arrange {
    self.width = self.height = 0;
    for (View *view = self.firstSubview; view; view = view.nextSibling) {
        view.y = self.height;
        self.height += view.height;
        if (view.width > self.width) self.width = view.width;
    }
}
@end
