// The fixed half of the programs that generator.py writes: their classes, and the changes that they make as they run.
#import <objc/NSObject.h>
#include <stdbool.h>

// The optimiser guesses from declared classes, and a proxy makes those guesses wrong.
#ifdef DECLARES_CLASS
@class Common;
typedef Common *Item;
#else
@protocol Item;
typedef id<Item> Item;
#endif

typedef struct {
    long width, height, depth;
} Extent;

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
// None of these is an accessor.
- (int)sum;
- (Item)either;
- (Item)first:(Item)first second:(Item)second;
- (Item)third:(Item)first fourth:(Item)second;
- (long)weigh:(Item)first;
- (void)keep:(Item)first;
- (Extent)extentWith:(Item)first;
@end

@interface Tracked : NSObject
@property(nonatomic) int serial;
@end

// The generated file has the ivars and methods of these. Each is either in Common or in both of its subclasses.
@interface Common : Tracked <Item>
+ (Item)itemWith:(Item)first;
- (instancetype)initWith:(Item)first;
@end
@interface Plain : Common
@end
@interface Stranger : Common
@end

// Has neither -init nor -dealloc.
@interface Holder : NSObject
@property(nonatomic) Item item;
@end

// Has its own -retain and -release.
@interface Counted : Plain
@end

enum { ROOT_COUNT = 6 };
extern Item roots[ROOT_COUNT];
static inline Item root(int index) { return roots[index]; }

// A new object of some class, or now and then nil.
Item make(unsigned choice) __attribute__((ns_returns_retained));

// Changes a class, an object's class, or the roots.
void disturb(unsigned choice, Item item);

// Drops every reference that the roots and their objects hold, so that only variables keep anything alive, and makes
// new roots.
void sever(void);

// Replaces the object's -large, -tiny or -weigh:.
void replace_method(unsigned choice, __unsafe_unretained Item item);
void restore_methods(void);

void print_number(double number);
void print_item(__unsafe_unretained Item item);

// Prints each live object.
void print_live(void);

// The generated functions. Null follows the last.
typedef Item Step(Item first, Item second);
extern Step *const steps[];
