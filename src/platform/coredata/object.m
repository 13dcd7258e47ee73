// Managed objects: their values, and the upkeep of inverse relationships.
#import "internal.h"

#import <objc/runtime.h>
#import <stdatomic.h>

@implementation NSManagedObjectID

- (instancetype)initWithEntity:(NSEntityDescription *)entity {
    static _Atomic uint64_t last_serial;
    if (!(self = [super init])) return nil;
    _entity = entity;
    _temporaryID = YES;
    _hf_serial = ++last_serial;
    return self;
}

- (id)copyWithZone:(__unused NSZone *)zone {
    return self;
}

@end

static NSRelationshipDescription *as_relationship(NSPropertyDescription *property) {
    return [property isKindOfClass:NSRelationshipDescription.class] ? (id)property : nil;
}

static NSArray *members_of(id collection) {
    NSMutableArray *members = [NSMutableArray array];
    for (id member in collection) [members addObject:member];
    return members;
}

static id mutable_collection(NSRelationshipDescription *relationship, NSArray *members) {
    return relationship.ordered ? (id)[NSMutableOrderedSet orderedSetWithArray:members]
                                : (id)[NSMutableSet setWithArray:members];
}

// The ivars have a prefix so that they hide no key of a subclass.
@implementation NSManagedObject {
    NSMutableDictionary<NSString *, id> *_hf_values; // nil in a fault
    NSMutableSet<NSString *> *_hf_changedKeys;
}

- (instancetype)init {
    [NSException
         raise:NSInvalidArgumentException
        format:@"%@ is a managed object, and needs -initWithEntity:insertIntoManagedObjectContext:", self.class];
    return nil;
}

- (instancetype)initFaultWithID:(NSManagedObjectID *)objectID {
    if (!(self = [super init])) return nil;
    _objectID = objectID;
    _entity = objectID.entity;
    _hf_changedKeys = [NSMutableSet set];
    object_setClass(self, hf_class_with_accessors(self.class, _entity));
    return self;
}

static Class class_of_entity(NSEntityDescription *entity) {
    return NSClassFromString(entity.managedObjectClassName) ?: NSManagedObject.class;
}

+ (instancetype)hf_faultWithID:(NSManagedObjectID *)objectID context:(NSManagedObjectContext *)context {
    NSManagedObject *fault = [[class_of_entity(objectID.entity) alloc] initFaultWithID:objectID];
    fault.managedObjectContext = context;
    return fault;
}

- (NSManagedObject *)initWithEntity:(NSEntityDescription *)entity
     insertIntoManagedObjectContext:(NSManagedObjectContext *)context {
    if (!entity) [NSException raise:NSInvalidArgumentException format:@"An object of %@ needs an entity", self.class];
    Class named = class_of_entity(entity);
    if (self.class == NSManagedObject.class && named != self.class)
        return [[named alloc] initWithEntity:entity insertIntoManagedObjectContext:context];
    if (!(self = [self initFaultWithID:[[NSManagedObjectID alloc] initWithEntity:entity]])) return nil;
    _hf_values = [NSMutableDictionary dictionary];
    for (NSAttributeDescription *attribute in entity)
        if (!as_relationship(attribute)) _hf_values[attribute.name] = attribute.defaultValue;
    [context insertObject:self];
    return self;
}

- (instancetype)initWithContext:(NSManagedObjectContext *)context {
    NSEntityDescription *own = nil;
    for (NSEntityDescription *entity in context.persistentStoreCoordinator.managedObjectModel)
        if (class_of_entity(entity) == self.class) own = entity;
    return [self initWithEntity:own insertIntoManagedObjectContext:context];
}

// NSObject's versions of these two ask -class, which hides the accessors.
- (BOOL)respondsToSelector:(SEL)selector {
    return class_respondsToSelector(object_getClass(self), selector);
}

- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [object_getClass(self) instanceMethodSignatureForSelector:selector];
}

#pragma mark State

- (BOOL)isInserted {
    return _hf_state == HfObjectInserted;
}

- (BOOL)isUpdated {
    return _hf_state == HfObjectUpdated;
}

- (BOOL)isDeleted {
    return _hf_state == HfObjectDeleted;
}

- (BOOL)hasChanges {
    return _hf_state != HfObjectSaved;
}

- (BOOL)isFault {
    return !_hf_values;
}

- (NSDictionary *)changedValues {
    NSMutableDictionary *values = [NSMutableDictionary dictionary];
    for (NSString *key in _hf_changedKeys)
        if (![_entity.propertiesByName[key] isTransient]) values[key] = _hf_values[key] ?: NSNull.null;
    return values;
}

- (void)hf_forgetChanges {
    [_hf_changedKeys removeAllObjects];
}

- (void)hf_becomeFault {
    [self hf_forgetChanges];
    _hf_values = nil;
}

#pragma mark Records

- (HfRecord *)hf_recordOfChangesOnly:(BOOL)changesOnly {
    NSMutableDictionary *record = [NSMutableDictionary dictionary];
    for (NSString *key in changesOnly ? _hf_changedKeys : (id)_entity.propertiesByName) {
        NSRelationshipDescription *relationship = as_relationship(_entity.propertiesByName[key]);
        id value = [self primitiveValueForKey:key];
        if (relationship.toMany)
            value = [members_of(value) valueForKey:@"objectID"];
        else if (relationship)
            value = [value objectID];
        record[key] = value ?: NSNull.null;
    }
    return record;
}

- (id)hf_valueInRecord:(HfRecord *)record key:(NSString *)key {
    id value = record[key];
    if (value == NSNull.null) return nil;
    NSRelationshipDescription *relationship = as_relationship(_entity.propertiesByName[key]);
    if (!relationship) return value;
    if (!relationship.toMany) return [self.managedObjectContext objectWithID:value];
    NSMutableArray *members = [NSMutableArray array];
    for (NSManagedObjectID *each in value) [members addObject:[self.managedObjectContext objectWithID:each]];
    return mutable_collection(relationship, members);
}

- (void)hf_applyRecord:(HfRecord *)record {
    if (self.inserted && self.fault) _hf_values = [NSMutableDictionary dictionary];
    for (NSString *key in record) {
        [self willChangeValueForKey:key];
        [self setPrimitiveValue:[self hf_valueInRecord:record key:key] forKey:key];
        [self didChangeValueForKey:key];
    }
}

#pragma mark Values

// An object that is in no context, or whose record is gone, has no values.
- (void)willAccessValueForKey:(__unused NSString *)key {
    if (_hf_values) return;
    HfRecord *record = [self.managedObjectContext.hf_source hf_recordWithID:_objectID];
    _hf_values = [NSMutableDictionary dictionary];
    for (NSString *each in record) _hf_values[each] = [self hf_valueInRecord:record key:each];
    if (record) [self awakeFromFetch];
}

- (void)didAccessValueForKey:(__unused NSString *)key {
}

- (id)primitiveValueForKey:(NSString *)key {
    if (!_hf_values) [self willAccessValueForKey:nil];
    NSRelationshipDescription *relationship = as_relationship(_entity.propertiesByName[key]);
    if (relationship.toMany && !_hf_values[key]) _hf_values[key] = mutable_collection(relationship, @[]);
    return _hf_values[key];
}

- (void)hf_noteChangeOfKey:(NSString *)key {
    [_hf_changedKeys addObject:key];
    [self.managedObjectContext hf_objectDidChange:self];
}

- (void)setPrimitiveValue:(id)value forKey:(NSString *)key {
    if (!_hf_values) [self willAccessValueForKey:nil];
    NSRelationshipDescription *relationship = as_relationship(_entity.propertiesByName[key]);
    _hf_values[key] = relationship.toMany ? mutable_collection(relationship, members_of(value)) : value;
    [self hf_noteChangeOfKey:key];
}

+ (BOOL)automaticallyNotifiesObserversForKey:(NSString *)key {
    return !hf_is_modelled_key(self, key) && [super automaticallyNotifiesObserversForKey:key];
}

// These two pass by the generated accessors, because a scalar one can neither give nor take nil.
- (id)valueForKey:(NSString *)key {
    if (_entity.propertiesByName[key] && !hf_has_own_method(self.class, NSSelectorFromString(key)))
        return [self primitiveValueForKey:key];
    return [super valueForKey:key];
}

- (void)setValue:(id)value forKey:(NSString *)key {
    NSPropertyDescription *property = _entity.propertiesByName[key];
    if (property && !hf_has_own_method(self.class, hf_setter_of_key(key)))
        [self hf_setValue:value ofProperty:property];
    else
        [super setValue:value forKey:key];
}

- (void)hf_refuse:(id)value forProperty:(NSPropertyDescription *)property wanting:(NSString *)wanted {
    [NSException raise:NSInvalidArgumentException
                format:@"Unacceptable type of value for %@.%@: it takes %@, and was given %@", _entity.name,
                       property.name, wanted, [value class]];
}

- (void)hf_setValue:(id)value ofProperty:(NSPropertyDescription *)property {
    NSRelationshipDescription *relationship = as_relationship(property);
    if (relationship) {
        [self hf_setDestination:value of:relationship];
        return;
    }
    NSAttributeDescription *attribute = (id)property;
    BOOL is_decimal = attribute.attributeType == NSDecimalAttributeType;
    Class wanted = is_decimal ? NSNumber.class : NSClassFromString(attribute.attributeValueClassName);
    if (value && wanted && ![value isKindOfClass:wanted])
        [self hf_refuse:value forProperty:property wanting:attribute.attributeValueClassName];
    [self willChangeValueForKey:property.name];
    [self setPrimitiveValue:value forKey:property.name];
    [self didChangeValueForKey:property.name];
}

#pragma mark Relationships

- (NSArray *)hf_objectsIn:(NSRelationshipDescription *)relationship {
    id value = [self primitiveValueForKey:relationship.name];
    if (relationship.toMany) return members_of(value);
    return value ? @[ value ] : @[];
}

- (BOOL)hf_has:(NSManagedObject *)other in:(NSRelationshipDescription *)relationship {
    id value = [self primitiveValueForKey:relationship.name];
    return relationship.toMany ? [value containsObject:other] : value == other;
}

// Changes this end alone.
- (void)hf_setLinked:(BOOL)isLinked to:(NSManagedObject *)other in:(NSRelationshipDescription *)relationship {
    NSString *key = relationship.name;
    BOOL is_set = relationship.toMany && !relationship.ordered;
    NSKeyValueSetMutationKind mutation = isLinked ? NSKeyValueUnionSetMutation : NSKeyValueMinusSetMutation;
    NSSet *changed = [NSSet setWithObject:other];
    if (is_set)
        [self willChangeValueForKey:key withSetMutation:mutation usingObjects:changed];
    else
        [self willChangeValueForKey:key];

    id value = [self primitiveValueForKey:key];
    if (!relationship.toMany)
        _hf_values[key] = isLinked ? other : nil;
    else if (isLinked)
        [value addObject:other];
    else
        [value removeObject:other];
    [self hf_noteChangeOfKey:key];

    if (is_set)
        [self didChangeValueForKey:key withSetMutation:mutation usingObjects:changed];
    else
        [self didChangeValueForKey:key];
}

// Each end calls the other, and the call back finds nothing left to do.
- (void)hf_add:(id<NSFastEnumeration>)objects to:(NSRelationshipDescription *)relationship {
    NSRelationshipDescription *inverse = relationship.inverseRelationship;
    NSEntityDescription *destination = relationship.destinationEntity;
    for (NSManagedObject *other in members_of(objects)) {
        if (![other isKindOfClass:NSManagedObject.class] || (destination && ![other.entity isKindOfEntity:destination]))
            [self hf_refuse:other forProperty:relationship wanting:destination.name];
        if ([self hf_has:other in:relationship]) continue;
        NSArray *replaced = relationship.toMany ? nil : [self hf_objectsIn:relationship];
        [self hf_setLinked:YES to:other in:relationship];
        if (!inverse) continue;
        [replaced.firstObject hf_remove:@[ self ] from:inverse];
        [other hf_add:@[ self ] to:inverse];
    }
}

- (void)hf_remove:(id<NSFastEnumeration>)objects from:(NSRelationshipDescription *)relationship {
    NSRelationshipDescription *inverse = relationship.inverseRelationship;
    for (NSManagedObject *other in members_of(objects)) {
        if (![self hf_has:other in:relationship]) continue;
        [self hf_setLinked:NO to:other in:relationship];
        if (inverse) [other hf_remove:@[ self ] from:inverse];
    }
}

- (void)hf_setDestination:(id)value of:(NSRelationshipDescription *)relationship {
    if (value && !relationship.toMany) {
        [self hf_add:@[ value ] to:relationship];
        return;
    }
    Class wanted = NSSet.class;
    if (relationship.ordered) wanted = NSOrderedSet.class;
    if (value && ![value isKindOfClass:wanted])
        [self hf_refuse:value forProperty:relationship wanting:NSStringFromClass(wanted)];
    NSArray *members = members_of(value);
    NSMutableSet *leaving = [NSMutableSet setWithArray:[self hf_objectsIn:relationship]];
    [leaving minusSet:[NSSet setWithArray:members]];
    [self hf_remove:leaving from:relationship];
    [self hf_add:members to:relationship];
    if (!relationship.ordered || [members isEqual:[self hf_objectsIn:relationship]]) return;
    [self willChangeValueForKey:relationship.name];
    [self setPrimitiveValue:members forKey:relationship.name];
    [self didChangeValueForKey:relationship.name];
}

#pragma mark For subclasses

- (void)awakeFromInsert {
}

- (void)awakeFromFetch {
}

- (void)prepareForDeletion {
}

- (void)willSave {
}

- (void)didSave {
}

@end
