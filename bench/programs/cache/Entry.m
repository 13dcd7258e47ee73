#import "Entry.h"

@implementation Entry
- (void)unlink {
    Entry *newer = self.newer;
    newer.older = self.older;
    self.older.newer = newer;
}

- (void)linkAfter:(Entry *)entry {
    self.older = entry.older;
    self.newer = entry;
    self.older.newer = self;
    entry.older = self;
}
@end
