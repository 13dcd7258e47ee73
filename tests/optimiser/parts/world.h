// The fixed half of the programs that generator.py writes: their classes, and the changes that they make as they run.
#import <objc/NSObject.h>
#include <stdbool.h>

@protocol Item;
typedef id<Item> Item;

@protocol Item <NSObject>
@property(nonatomic) Item left, right;
@property(nonatomic) Item written; // its accessors are written out
@property(atomic) Item guarded;
@property(nonatomic, weak) Item peer;
@property(nonatomic) bool flag;
@property(nonatomic) signed char tiny;
@property(nonatomic) unsigned short small;
@property(nonatomic) int number;
@property(nonatomic) long large;
@property(atomic) int shared;
@property(nonatomic) float single;
@property(nonatomic) double real;
// Neither of these is an accessor.
- (int)sum;
- (Item)either;
@end

// The generated file has the ivars and accessors of these two, which share no superclass but NSObject.
@interface Tracked : NSObject
@property(nonatomic) int serial;
@end
@interface Plain : Tracked <Item>
@end
@interface Stranger : Tracked <Item>
@end

// Has its own -retain and -release.
@interface Counted : Plain
@end

enum { ROOT_COUNT = 6 };
extern Item roots[ROOT_COUNT];

// A new object of some class, or now and then nil.
Item make(unsigned choice) __attribute__((ns_returns_retained));

// Changes a class, an object's class, or the roots.
void disturb(unsigned choice, Item item);

void print_number(double number);
void print_item(__unsafe_unretained Item item);

// Prints each live object with its count of references.
void print_live(void);

// The generated functions. Null follows the last.
typedef Item Step(Item first, Item second);
extern Step *const steps[];
