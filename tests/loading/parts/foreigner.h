// What foreigner.m offers to a program of the other ABI, which cannot name its class.
#import "check.h"
#import <Foundation/Foundation.h>

typedef struct {
    long values[5];
} Parcel;

@protocol Visitor <NSObject>
@property(weak) id<Visitor> host;
- (NSString *)greeting;
- (Parcel)parcel;
@optional
- (NSString *)askHost;
- (id)run:(id (^)(id))block;
- (void)complain;
@end

@interface NSObject (Passport)
@property(readonly) int passport;
@end

Protocol *foreign_protocol(void);
SEL foreign_selector(void);
