// Protocols, compiled and made at run time.
#import "cat.h"
#import "lists.h"

@protocol Eater
- (void)eat:(NSString *)food;
@property(readonly) int appetite;
@end

@protocol Hunter <Eater>
- (void)hunt;
+ (void)gather;
@property(class, readonly) int packs;
@optional
- (int)stalk;
+ (void)migrate;
@property(readonly) int kills;
@property(class, readonly) int dens;
@end

@protocol Marker
@end

@interface Wolf : NSObject <Hunter>
@end
#pragma clang diagnostic ignored "-Wprotocol"
#pragma clang diagnostic ignored "-Wobjc-protocol-property-synthesis"
#pragma clang diagnostic ignored "-Wobjc-property-implementation"
@implementation Wolf
@end

@interface Wolf (Marked) <Marker>
@end
@implementation Wolf (Marked)
@end

@interface Pup : Wolf
@end
@implementation Pup
@end

#define CHECK_METHODS(protocol, required, instance, expected)                                                          \
    CHECK_LIST(protocol_copyMethodDescriptionList(protocol, required, instance, &count), sel_getName(item.name),       \
               expected)
#define CHECK_PROPERTIES(protocol, required, instance, expected)                                                       \
    CHECK_LIST(protocol_copyPropertyList2(protocol, &count, required, instance), property_getName(item), expected)

static void check_conformance(Protocol *hunter, Protocol *eater) {
    CHECK(hunter == objc_getProtocol("Hunter") && eater == objc_getProtocol("Eater") && !objc_getProtocol("Farmer"));
    CHECK_TEXT(object_getClassName((id)hunter), "Protocol");
    CHECK(protocol_isEqual(hunter, hunter) && !protocol_isEqual(hunter, eater));
    CHECK(protocol_conformsToProtocol(hunter, eater) && protocol_conformsToProtocol(hunter, hunter) &&
          !protocol_conformsToProtocol(eater, hunter));
    CHECK(class_conformsToProtocol([Wolf class], eater) && !class_conformsToProtocol([Pup class], eater));
    CHECK_LIST(class_copyProtocolList([Wolf class], &count), protocol_getName(item), "Hunter Marker");
    CHECK_LIST(protocol_copyProtocolList(hunter, &count), protocol_getName(item), "Eater");
    CHECK_EMPTY(class_copyProtocolList([Pup class], &count));
    CHECK_EMPTY(protocol_copyProtocolList(eater, &count));
    CHECK(!class_addProtocol([Wolf class], eater) && class_addProtocol([Cat class], hunter) &&
          [Cat conformsToProtocol:eater]);
}

static void check_members(Protocol *hunter) {
    CHECK_METHODS(hunter, YES, YES, "hunt");
    CHECK_METHODS(hunter, YES, NO, "gather packs");
    CHECK_METHODS(hunter, NO, YES, "kills stalk");
    CHECK_METHODS(hunter, NO, NO, "dens migrate");
    CHECK_METHODS(@protocol(Marker), YES, YES, "");
    CHECK_TEXT(protocol_getMethodDescription(hunter, @selector(eat:), YES, YES).types, "v24@0:8@16");
    CHECK_TEXT(_protocol_getMethodTypeEncoding(hunter, @selector(eat:), YES, YES), "v24@0:8@\"NSString\"16");
    CHECK_TEXT(_protocol_getMethodTypeEncoding(hunter, @selector(stalk), NO, YES), "i16@0:8");
    struct objc_method_description absent = protocol_getMethodDescription(hunter, @selector(stalk), YES, YES);
    CHECK(!absent.name && !absent.types && !_protocol_getMethodTypeEncoding(hunter, @selector(hunt), YES, NO));

    CHECK_TEXT(property_getAttributes(protocol_getProperty(hunter, "appetite", YES, YES)), "Ti,R");
    CHECK(protocol_getProperty(hunter, "packs", YES, NO) && !protocol_getProperty(hunter, "packs", YES, YES));
    CHECK_LIST(protocol_copyPropertyList(@protocol(Eater), &count), property_getName(item), "appetite");
#if defined(__NEXT_RUNTIME__) && __clang_major__ < 19 // Nothing then marks a property as optional.
    CHECK_PROPERTIES(hunter, YES, NO, "dens packs");
    CHECK_PROPERTIES(hunter, NO, YES, "");
#else
    CHECK_PROPERTIES(hunter, YES, NO, "packs");
    CHECK_PROPERTIES(hunter, NO, YES, "kills");
    CHECK_PROPERTIES(hunter, NO, NO, "dens");
#endif
}

static void check_made(void) {
    char name[] = "Farmer", types[] = "v@:";
    Protocol *farmer = objc_allocateProtocol(name);
    CHECK(farmer && !objc_allocateProtocol("Hunter") && !objc_getProtocol("Farmer"));
    protocol_addMethodDescription(farmer, @selector(sow), types, YES, YES);
    protocol_addMethodDescription(farmer, @selector(reap), types, YES, YES);
    protocol_addMethodDescription(farmer, @selector(rest), types, NO, NO);
    protocol_addProperty(farmer, "acres", (objc_property_attribute_t[]){{"T", "i"}}, 1, YES, YES);
    protocol_addProtocol(farmer, @protocol(Eater));
    name[0] = types[0] = '?';
    objc_registerProtocol(farmer);

    CHECK(objc_getProtocol("Farmer") == farmer && protocol_conformsToProtocol(farmer, @protocol(Eater)));
    CHECK_METHODS(farmer, YES, YES, "reap sow");
    CHECK_TEXT(protocol_getMethodDescription(farmer, @selector(rest), NO, NO).types, "v@:");
    CHECK_PROPERTIES(farmer, YES, YES, "acres");
    CHECK(objc_retain((id)farmer) == (id)farmer);

    unsigned count, found = 0;
    Protocol **all = objc_copyProtocolList(&count);
    for (unsigned i = 0; i < count; i++) found += all[i] == farmer || all[i] == @protocol(Eater);
    CHECK(found == 2 && !all[count]);
    free((void *)all);

    // A registered protocol is fixed. Apple's runtime warns of the attempt.
    FILE *capture = capture_stderr();
    protocol_addMethodDescription(farmer, @selector(late), "v@:", YES, YES);
    captured_stderr(capture);
    CHECK_METHODS(farmer, YES, YES, "reap sow");
}

int main(void) {
    check_conformance(@protocol(Hunter), @protocol(Eater));
    check_members(@protocol(Hunter));
    check_made();
}
