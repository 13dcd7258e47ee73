// Three classes below one of Base's. The middle one is compiled for one ABI, and the others for the other.
#import "check.h"
#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@protocol Layered <NSObject>
- (NSString *)layers;
+ (NSString *)layers;
@end

#define IVARS(prefix)                                                                                                  \
  @public                                                                                                              \
    char prefix##Byte;                                                                                                 \
    BOOL prefix##Flag;                                                                                                 \
    unsigned prefix##Bits : 5;                                                                                         \
    NSString *prefix##Text;                                                                                            \
    __weak id<Layered> prefix##Peer;                                                                                   \
    NSRange prefix##Range;                                                                                             \
    int (^prefix##Block)(int)

#define SET_IVARS(object, prefix)                                                                                      \
    ((object)->prefix##Byte = 1, (object)->prefix##Flag = YES, (object)->prefix##Bits = 17,                            \
     (object)->prefix##Text = @"a text that is not short", (object)->prefix##Peer = (object),                          \
     (object)->prefix##Range = NSMakeRange(2, 3), (object)->prefix##Block = ^(int number) {                            \
         return number + 1;                                                                                            \
     })

#define CHECK_IVARS(object, prefix)                                                                                    \
    CHECK((object)->prefix##Byte == 1 && (object)->prefix##Flag == YES && (object)->prefix##Bits == 17 &&              \
          [(object)->prefix##Text isEqual:@"a text that is not short"] && (object)->prefix##Peer == (object) &&        \
          (object)->prefix##Range.length == 3 && (object)->prefix##Block(1) == 2)

__attribute__((objc_exception))
@interface Lower : NSException<Layered> {
    IVARS(lower);
}
@end

__attribute__((objc_exception))
@interface Middle : Lower {
    IVARS(middle);
}
@end

@interface Upper : Middle
- (void)checkIvars;
@end

@interface Middle (FromAbove)
- (NSString *)categoryLayers;
@end

@interface NSArray (Lower)
- (SEL)lowerSelector;
@end

// Each of the two ABIs expands this.
#define LITERALS                                                                                                       \
    @[                                                                                                                 \
        @"", @"short", @"a literal that is too long for a tag", @"caf\u00e9 \U0001F600", @"nul\0inside", @[], @{},     \
        @{@"key" : @YES}, @1, @2.5                                                                                     \
    ]

NSArray *lower_literals(void);
Protocol *lower_protocol(void);
// Returns what the block throws, if that is a Middle.
id upper_catch(void (^block)(void));
