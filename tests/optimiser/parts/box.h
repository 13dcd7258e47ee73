#import <objc/NSObject.h>
#include <stdbool.h>
#include <stdint.h>

@interface Box : NSObject
@property(nonatomic) bool flag;
@property(nonatomic) signed char tiny;
@property(nonatomic) unsigned short small;
@property(nonatomic) int number, spare;
@property(nonatomic) long large;
@property(nonatomic) float single;
@property(nonatomic) double real;
@property(nonatomic) const char *text;
@property(nonatomic) Box *next, *written;
@property(nonatomic, weak) Box *owner;
@property(atomic) int signal;
- (Box *)give:(id)box owner:(Box *)owner;
@end

// Its ivar lies further in than a table's entry can say.
@interface Crate : NSObject
@property(nonatomic) int number;
@end

void fill(Box *box, Box *other);
double total(Box *box);
int number_of(Box *box);
int next_number(Box *box);
int read_while_taken(Box *box);

// The class's entry in the image's table of that name, or null.
uint64_t *entry_in(const char *table, Class cls);
