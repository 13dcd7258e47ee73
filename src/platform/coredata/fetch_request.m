#import "internal.h"

@implementation NSFetchRequest {
    NSString *_name;
}

+ (instancetype)fetchRequestWithEntityName:(NSString *)name {
    return [[self alloc] initWithEntityName:name];
}

- (instancetype)init {
    if (!(self = [super init])) return nil;
    _includesSubentities = YES;
    _returnsObjectsAsFaults = YES;
    return self;
}

- (instancetype)initWithEntityName:(NSString *)name {
    if (!(self = [self init])) return nil;
    _name = [name copy];
    return self;
}

- (NSString *)entityName {
    return _entity ? _entity.name : _name;
}

- (id)copyWithZone:(__unused NSZone *)zone {
    NSFetchRequest *copy = [[self.class alloc] initWithEntityName:_name];
    copy.entity = _entity;
    copy.includesSubentities = _includesSubentities;
    copy.predicate = _predicate;
    copy.sortDescriptors = _sortDescriptors;
    copy.fetchOffset = _fetchOffset;
    copy.fetchLimit = _fetchLimit;
    copy.returnsObjectsAsFaults = _returnsObjectsAsFaults;
    return copy;
}

@end
