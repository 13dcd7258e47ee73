// The coordinator, and its store in memory.
#import "internal.h"

NSString *const NSInMemoryStoreType = @"InMemory";

@implementation NSPersistentStore {
  @package
    NSMutableDictionary<NSManagedObjectID *, HfRecord *> *_records;
}

- (NSString *)type {
    return NSInMemoryStoreType;
}

@end

// @synchronized(self) guards the store and its records.
@implementation NSPersistentStoreCoordinator {
    NSPersistentStore *_store;
}

- (instancetype)initWithManagedObjectModel:(NSManagedObjectModel *)model {
    if (!model) [NSException raise:NSInvalidArgumentException format:@"A persistent store coordinator needs a model"];
    if (!(self = [super init])) return nil;
    _managedObjectModel = model;
    return self;
}

- (NSArray *)persistentStores {
    @synchronized(self) {
        return _store ? @[ _store ] : @[];
    }
}

- (NSPersistentStore *)addPersistentStoreWithType:(NSString *)type
                                    configuration:(__unused NSString *)configuration
                                              URL:(__unused NSURL *)url
                                          options:(__unused NSDictionary *)options
                                            error:(NSError **)error {
    @synchronized(self) {
        if (_store || ![type isEqualToString:NSInMemoryStoreType]) {
            NSString *problem = @"A coordinator takes one store, of the type NSInMemoryStoreType.";
            if (error) *error = hf_core_data_error(NSPersistentStoreInvalidTypeError, problem, @{});
            return nil;
        }
        _store = [NSPersistentStore new];
        _store->_records = [NSMutableDictionary dictionary];
        return _store;
    }
}

- (BOOL)removePersistentStore:(NSPersistentStore *)store error:(__unused NSError **)error {
    @synchronized(self) {
        if (store == _store) _store = nil;
        return YES;
    }
}

- (HfRecord *)hf_recordWithID:(NSManagedObjectID *)objectID {
    @synchronized(self) {
        return _store ? _store->_records[objectID] : nil;
    }
}

- (NSArray *)hf_IDsOfEntity:(NSEntityDescription *)entity {
    NSMutableArray *found = [NSMutableArray array];
    @synchronized(self) {
        if (!_store) return found;
        for (NSManagedObjectID *each in _store->_records)
            if ([each.entity isKindOfEntity:entity]) [found addObject:each];
    }
    return found;
}

static HfRecord *merged(HfRecord *record, HfRecord *changes, NSEntityDescription *entity) {
    NSMutableDictionary *result = [record mutableCopy];
    for (NSString *key in changes)
        if (![entity.propertiesByName[key] isTransient]) result[key] = changes[key];
    return result;
}

- (void)hf_insert:(NSDictionary *)inserted update:(NSDictionary *)updated delete:(NSArray *)deleted {
    @synchronized(self) {
        if (!_store)
            [NSException raise:NSInternalInconsistencyException
                        format:@"Cannot save: %@ has no persistent store", self];
        NSMutableDictionary *records = _store->_records;
        for (NSManagedObjectID *each in inserted) {
            records[each] = merged(@{}, inserted[each], each.entity);
            each.temporaryID = NO;
        }
        // An object that another context has deleted stays deleted.
        for (NSManagedObjectID *each in updated) records[each] = merged(records[each], updated[each], each.entity);
        [records removeObjectsForKeys:deleted];
    }
}

@end
