// A context owns one object for each ID that it has met, and tracks which of them have changed.
#import "internal.h"

NSString *const NSManagedObjectContextWillSaveNotification = @"NSManagingContextWillSaveChangesNotification";
NSString *const NSManagedObjectContextDidSaveNotification = @"NSManagingContextDidSaveChangesNotification";
NSString *const NSInsertedObjectsKey = @"inserted";
NSString *const NSUpdatedObjectsKey = @"updated";
NSString *const NSDeletedObjectsKey = @"deleted";

@implementation NSManagedObjectContext {
    dispatch_queue_t _queue; // nil for a confined context
    NSMutableDictionary<NSManagedObjectID *, NSManagedObject *> *_objects;
    NSMutableSet<NSManagedObject *> *_changed;
    // Objects that the source has never had: the inserted ones, even if they have been deleted since.
    NSMutableSet<NSManagedObject *> *_unsaved;
}

- (instancetype)init {
    return [self initWithConcurrencyType:NSConfinementConcurrencyType];
}

- (instancetype)initWithConcurrencyType:(NSManagedObjectContextConcurrencyType)type {
    if (!(self = [super init])) return nil;
    _concurrencyType = type;
    if (type == NSMainQueueConcurrencyType) _queue = dispatch_get_main_queue();
    if (type == NSPrivateQueueConcurrencyType) {
        _queue = dispatch_queue_create("NSManagedObjectContext", DISPATCH_QUEUE_SERIAL);
        dispatch_queue_set_specific(_queue, (__bridge void *)self, (__bridge void *)self, NULL);
    }
    _objects = [NSMutableDictionary dictionary];
    _changed = [NSMutableSet set];
    _unsaved = [NSMutableSet set];
    _userInfo = [NSMutableDictionary dictionary];
    return self;
}

// Related objects retain each other until they become faults.
- (void)dealloc {
    for (NSManagedObject *object in _objects.allValues) [object hf_becomeFault];
}

- (NSPersistentStoreCoordinator *)persistentStoreCoordinator {
    return _persistentStoreCoordinator ?: self.parentContext.persistentStoreCoordinator;
}

- (id<HfRecordSource>)hf_source {
    return (id<HfRecordSource>)self.parentContext ?: _persistentStoreCoordinator;
}

#pragma mark Queues

- (void)performBlock:(void (^)(void))block {
    if (!_queue) [NSException raise:NSInvalidArgumentException format:@"%@ was made without a queue", self];
    dispatch_async(_queue, ^{
        // The context lives until the block has run.
        [self performBlockAndWait:block];
    });
}

- (void)performBlockAndWait:(void(NS_NOESCAPE ^)(void))block {
    BOOL is_on_queue = _concurrencyType == NSMainQueueConcurrencyType
                           ? NSThread.isMainThread
                           : dispatch_get_specific((__bridge void *)self) != NULL;
    if (!_queue || is_on_queue)
        block();
    else
        dispatch_sync(_queue, block);
}

#pragma mark Finding objects

- (NSManagedObject *)objectRegisteredForID:(NSManagedObjectID *)objectID {
    return _objects[objectID];
}

- (NSManagedObject *)objectWithID:(NSManagedObjectID *)objectID {
    if (!_objects[objectID]) _objects[objectID] = [NSManagedObject hf_faultWithID:objectID context:self];
    return _objects[objectID];
}

- (NSManagedObject *)existingObjectWithID:(NSManagedObjectID *)objectID error:(NSError **)error {
    NSManagedObject *object = _objects[objectID];
    if (object && !object.fault) return object;
    if (![self.hf_source hf_recordWithID:objectID]) {
        NSString *problem = [NSString stringWithFormat:@"There is no such %@ in the store.", objectID.entity.name];
        if (error) *error = hf_core_data_error(NSManagedObjectReferentialIntegrityError, problem, @{});
        return nil;
    }
    object = [self objectWithID:objectID];
    [object willAccessValueForKey:nil];
    return object;
}

// Includes the changes that are not saved, and is in order of creation.
- (NSArray<NSManagedObjectID *> *)currentIDsOfEntity:(NSEntityDescription *)entity {
    NSMutableSet *found = [NSMutableSet setWithArray:[self.hf_source hf_IDsOfEntity:entity] ?: @[]];
    for (NSManagedObject *object in _changed) {
        if (object.inserted && [object.entity isKindOfEntity:entity]) [found addObject:object.objectID];
        if (object.deleted) [found removeObject:object.objectID];
    }
    return [found.allObjects sortedArrayUsingComparator:^(NSManagedObjectID *first, NSManagedObjectID *second) {
        return [@(first.hf_serial) compare:@(second.hf_serial)];
    }];
}

- (NSArray *)executeFetchRequest:(NSFetchRequest *)request error:(__unused NSError **)error {
    NSEntityDescription *entity = request.entity;
    if (!entity && request.entityName)
        entity = [NSEntityDescription entityForName:request.entityName inManagedObjectContext:self];
    if (!entity)
        [NSException raise:NSInvalidArgumentException
                    format:@"A fetch request needs an entity of the model, and has '%@'", request.entityName];
    NSMutableArray *found = [NSMutableArray array];
    for (NSManagedObjectID *each in [self currentIDsOfEntity:entity]) {
        if (!request.includesSubentities && each.entity != entity) continue;
        NSManagedObject *object = [self objectWithID:each];
        if (!request.returnsObjectsAsFaults) [object willAccessValueForKey:nil];
        if (!request.predicate || [request.predicate evaluateWithObject:object]) [found addObject:object];
    }
    if (request.sortDescriptors.count) [found sortUsingDescriptors:request.sortDescriptors];
    NSUInteger offset = MIN(request.fetchOffset, found.count);
    NSUInteger count = MIN(request.fetchLimit ?: NSUIntegerMax, found.count - offset);
    return [found subarrayWithRange:NSMakeRange(offset, count)];
}

- (NSUInteger)countForFetchRequest:(NSFetchRequest *)request error:(NSError **)error {
    return [self executeFetchRequest:request error:error].count;
}

#pragma mark Changes

- (void)mark:(NSManagedObject *)object as:(HfObjectState)state {
    object.hf_state = state;
    [_changed addObject:object];
    if (state == HfObjectInserted) [_unsaved addObject:object];
}

- (void)hf_objectDidChange:(NSManagedObject *)object {
    if (!object.hasChanges) [self mark:object as:HfObjectUpdated];
}

- (void)insertObject:(NSManagedObject *)object {
    NSManagedObjectContext *owner = object.managedObjectContext;
    if (owner && owner != self)
        [NSException raise:NSInvalidArgumentException format:@"%@ is already in another context", object];
    if (owner) {
        if (object.deleted) [self mark:object as:[_unsaved containsObject:object] ? HfObjectInserted : HfObjectUpdated];
        return;
    }
    object.managedObjectContext = self;
    _objects[object.objectID] = object;
    [self mark:object as:HfObjectInserted];
    [object awakeFromInsert];
}

- (void)deleteObject:(NSManagedObject *)object {
    if (object.managedObjectContext && object.managedObjectContext != self)
        [NSException raise:NSInvalidArgumentException format:@"Cannot delete %@, which is in another context", object];
    // A cascade may be too long for recursion.
    NSMutableArray<NSManagedObject *> *doomed = [NSMutableArray arrayWithObject:object];
    for (NSUInteger i = 0; i < doomed.count; i++) {
        NSManagedObject *next = doomed[i];
        if (next.deleted || !next.managedObjectContext) continue;
        [next prepareForDeletion];
        [self mark:next as:HfObjectDeleted];
        for (NSRelationshipDescription *relationship in next.entity.relationshipsByName.allValues) {
            NSDeleteRule rule = relationship.deleteRule;
            NSArray *related = [next hf_objectsIn:relationship];
            if (rule == NSCascadeDeleteRule) [doomed addObjectsFromArray:related];
            if (rule == NSNullifyDeleteRule) [next hf_remove:related from:relationship];
        }
    }
}

- (NSSet *)objectsInState:(HfObjectState)state {
    return [_changed objectsPassingTest:^BOOL(NSManagedObject *object, __unused BOOL *stop) {
        return object.hf_state == state;
    }];
}

- (NSSet *)registeredObjects {
    return [NSSet setWithArray:_objects.allValues];
}

- (NSSet *)insertedObjects {
    return [self objectsInState:HfObjectInserted];
}

- (NSSet *)updatedObjects {
    return [self objectsInState:HfObjectUpdated];
}

- (NSSet *)deletedObjects {
    return [self objectsInState:HfObjectDeleted];
}

- (BOOL)hasChanges {
    return _changed.count > 0;
}

- (void)markAsSaved:(NSManagedObject *)object {
    object.hf_state = HfObjectSaved;
    [object hf_forgetChanges];
    [_changed removeObject:object];
    [_unsaved removeObject:object];
}

- (void)forget:(NSManagedObject *)object {
    [self markAsSaved:object];
    [object hf_becomeFault];
    object.managedObjectContext = nil;
    [_objects removeObjectForKey:object.objectID];
}

- (void)rollback {
    for (NSManagedObject *object in _unsaved.allObjects) [self forget:object];
    for (NSManagedObject *object in _changed.allObjects) [self refreshObject:object mergeChanges:NO];
}

- (void)reset {
    for (NSManagedObject *object in _objects.allValues) [self forget:object];
}

- (void)refreshObject:(NSManagedObject *)object mergeChanges:(BOOL)keepsChanges {
    if ([_unsaved containsObject:object]) return;
    HfRecord *changes = keepsChanges ? [object hf_recordOfChangesOnly:YES] : @{};
    if (!keepsChanges) [self markAsSaved:object];
    [object hf_becomeFault];
    [object hf_applyRecord:changes];
}

#pragma mark Saving

- (BOOL)validateChanges:(NSError **)error {
    NSMutableArray *errors = [NSMutableArray array];
    for (NSManagedObject *object in _changed.allObjects) {
        NSError *found = nil;
        if (object.inserted && [object validateForInsert:&found]) continue;
        if (object.updated && [object validateForUpdate:&found]) continue;
        if (object.deleted && [object validateForDelete:&found]) continue;
        [errors addObject:found ?: hf_core_data_error(NSManagedObjectValidationError, @"An object is invalid.", @{})];
    }
    return hf_report_errors(errors, error);
}

static NSDictionary *records_of(NSSet<NSManagedObject *> *objects, BOOL changes_only) {
    NSMutableDictionary *records = [NSMutableDictionary dictionary];
    for (NSManagedObject *object in objects) records[object.objectID] = [object hf_recordOfChangesOnly:changes_only];
    return records;
}

- (BOOL)save:(NSError **)error {
    if (!self.hasChanges) return YES;
    // A Mac neither raises nor gives an error for this.
    if (!self.hf_source) {
        NSLog(@"%@ saved nothing, because it has neither a coordinator nor a parent context", self);
        return NO;
    }
    NSNotificationCenter *center = NSNotificationCenter.defaultCenter;
    [center postNotificationName:NSManagedObjectContextWillSaveNotification object:self];
    [_changed.allObjects makeObjectsPerformSelector:@selector(willSave)];
    if (![self validateChanges:error]) return NO;

    NSSet *inserted = self.insertedObjects, *updated = self.updatedObjects, *deleted = self.deletedObjects;
    [self.hf_source hf_insert:records_of(inserted, NO)
                       update:records_of(updated, YES)
                       delete:[deleted.allObjects valueForKey:@"objectID"]];
    NSArray *saved = _changed.allObjects;
    for (NSManagedObject *object in saved) [self markAsSaved:object];
    [saved makeObjectsPerformSelector:@selector(didSave)];
    NSDictionary *info =
        @{NSInsertedObjectsKey : inserted, NSUpdatedObjectsKey : updated, NSDeletedObjectsKey : deleted};
    [center postNotificationName:NSManagedObjectContextDidSaveNotification object:self userInfo:info];
    for (NSManagedObject *object in deleted) [self forget:object];
    return YES;
}

- (void)mergeChangesFromContextDidSaveNotification:(NSNotification *)notification {
    NSDictionary<NSString *, NSSet<NSManagedObject *> *> *info = notification.userInfo;
    [self performBlockAndWait:^{
        for (NSManagedObject *other in info[NSInsertedObjectsKey]) [self objectWithID:other.objectID];
        for (NSManagedObject *other in info[NSUpdatedObjectsKey]) {
            NSManagedObject *own = [self objectRegisteredForID:other.objectID];
            if (own) [self refreshObject:own mergeChanges:YES];
        }
        for (NSManagedObject *other in info[NSDeletedObjectsKey]) {
            NSManagedObject *own = [self objectRegisteredForID:other.objectID];
            if (own) [self deleteObject:own];
        }
    }];
}

#pragma mark As a parent

- (HfRecord *)hf_recordWithID:(NSManagedObjectID *)objectID {
    __block HfRecord *record;
    [self performBlockAndWait:^{
        NSManagedObject *object = [self existingObjectWithID:objectID error:NULL];
        record = object.deleted ? nil : [object hf_recordOfChangesOnly:NO];
    }];
    return record;
}

- (NSArray *)hf_IDsOfEntity:(NSEntityDescription *)entity {
    __block NSArray *found;
    [self performBlockAndWait:^{
        found = [self currentIDsOfEntity:entity];
    }];
    return found;
}

- (void)hf_insert:(NSDictionary *)inserted update:(NSDictionary *)updated delete:(NSArray *)deleted {
    [self performBlockAndWait:^{
        for (NSManagedObjectID *each in inserted) [self mark:[self objectWithID:each] as:HfObjectInserted];
        for (NSManagedObjectID *each in inserted) [[self objectWithID:each] hf_applyRecord:inserted[each]];
        for (NSManagedObjectID *each in updated) [[self objectWithID:each] hf_applyRecord:updated[each]];
        for (NSManagedObjectID *each in deleted) [self mark:[self objectWithID:each] as:HfObjectDeleted];
    }];
}

@end
