// CFPropertyList.
#import "bridge.h"

Boolean CFPropertyListIsValid(CFPropertyListRef list, CFPropertyListFormat format) {
    @autoreleasepool {
        return [NSPropertyListSerialization propertyList:(id)list isValidForFormat:(NSPropertyListFormat)format] != NO;
    }
}

static id deep_copy(id list, CFOptionFlags mutability) {
    id copy = list;
    bool is_mutable = mutability != kCFPropertyListImmutable;
    if ([list isKindOfClass:NSArray.class]) {
        copy = [NSMutableArray array];
        for (id member in list) [copy addObject:deep_copy(member, mutability)];
    } else if ([list isKindOfClass:NSDictionary.class]) {
        copy = [NSMutableDictionary dictionary];
        for (id key in list) copy[key] = deep_copy(list[key], mutability);
    } else {
        bool can_change = [list isKindOfClass:NSString.class] || [list isKindOfClass:NSData.class];
        is_mutable = can_change && mutability == kCFPropertyListMutableContainersAndLeaves;
    }
    return [(is_mutable ? [copy mutableCopy] : [copy copy]) autorelease];
}

CFPropertyListRef CFPropertyListCreateDeepCopy(CFAllocatorRef allocator, CFPropertyListRef list,
                                               CFOptionFlags mutability) {
    if (!CFPropertyListIsValid(list, kCFPropertyListBinaryFormat_v1_0)) return NULL;
    return HF_RETAINED(deep_copy((id)list, mutability));
}

CFPropertyListRef CFPropertyListCreateWithData(CFAllocatorRef allocator, CFDataRef data, CFOptionFlags mutability,
                                               CFPropertyListFormat *format, CFErrorRef *error) {
    @autoreleasepool {
        NSError *problem = nil;
        NSPropertyListFormat found = 0;
        id list = [NSPropertyListSerialization propertyListWithData:(NSData *)data
                                                            options:mutability
                                                             format:&found
                                                              error:&problem];
        if (format) *format = (CFPropertyListFormat)found;
        if (error && !list) *error = (CFErrorRef)[problem retain];
        return [list retain];
    }
}

CFDataRef CFPropertyListCreateData(CFAllocatorRef allocator, CFPropertyListRef list, CFPropertyListFormat format,
                                   CFOptionFlags options, CFErrorRef *error) {
    @autoreleasepool {
        NSError *problem = nil;
        NSData *data = [NSPropertyListSerialization dataWithPropertyList:(id)list
                                                                  format:(NSPropertyListFormat)format
                                                                 options:options
                                                                   error:&problem];
        if (error && !data) *error = (CFErrorRef)[problem retain];
        return (CFDataRef)[data retain];
    }
}
