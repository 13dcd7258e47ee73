// The schema: models, entities and properties.
#import "internal.h"

@interface NSPropertyDescription ()
@property(weak) NSEntityDescription *entity;
@end

@interface NSEntityDescription ()
@property(weak) NSManagedObjectModel *managedObjectModel;
@end

static NSDictionary *by_name(NSArray *descriptions, Class kind) {
    NSMutableDictionary *result = [NSMutableDictionary dictionary];
    for (NSPropertyDescription *each in descriptions)
        if (each.name && [each isKindOfClass:kind]) result[each.name] = each;
    return result;
}

@implementation NSPropertyDescription

- (instancetype)init {
    if (!(self = [super init])) return nil;
    _optional = YES;
    _userInfo = @{};
    return self;
}

@end

@implementation NSAttributeDescription {
    NSString *_className;
}

- (NSString *)attributeValueClassName {
    if (_className) return _className;
    switch (self.attributeType) {
    case NSUndefinedAttributeType:
    case NSTransformableAttributeType: return nil;
    case NSDecimalAttributeType: return @"NSDecimalNumber";
    case NSStringAttributeType: return @"NSString";
    case NSDateAttributeType: return @"NSDate";
    case NSBinaryDataAttributeType: return @"NSData";
    case NSUUIDAttributeType: return @"NSUUID";
    case NSURIAttributeType: return @"NSURL";
    default: return @"NSNumber";
    }
}

- (void)setAttributeValueClassName:(NSString *)name {
    _className = [name copy];
}

@end

@implementation NSRelationshipDescription

- (instancetype)init {
    if (!(self = [super init])) return nil;
    _deleteRule = NSNullifyDeleteRule;
    return self;
}

- (BOOL)isToMany {
    return self.maxCount != 1;
}

@end

@implementation NSEntityDescription {
    NSString *_className;
    NSArray *_ownProperties;
}

+ (NSEntityDescription *)entityForName:(NSString *)name inManagedObjectContext:(NSManagedObjectContext *)context {
    NSManagedObjectModel *model = context.persistentStoreCoordinator.managedObjectModel;
    if (!model)
        [NSException
             raise:NSInvalidArgumentException
            format:@"Cannot find the entity '%@': the context %@ has no coordinator with a model", name, context];
    return model.entitiesByName[name];
}

+ (NSManagedObject *)insertNewObjectForEntityForName:(NSString *)name
                              inManagedObjectContext:(NSManagedObjectContext *)context {
    NSEntityDescription *entity = [self entityForName:name inManagedObjectContext:context];
    if (!entity) [NSException raise:NSInternalInconsistencyException format:@"The model has no entity '%@'", name];
    Class base = NSClassFromString(entity.managedObjectClassName) ?: NSManagedObject.class;
    return [[base alloc] initWithEntity:entity insertIntoManagedObjectContext:context];
}

- (instancetype)init {
    if (!(self = [super init])) return nil;
    _subentities = _ownProperties = _properties = @[];
    _userInfo = _propertiesByName = @{};
    return self;
}

- (NSString *)managedObjectClassName {
    return _className ?: @"NSManagedObject";
}

- (void)setManagedObjectClassName:(NSString *)name {
    _className = [name copy];
}

- (BOOL)isKindOfEntity:(NSEntityDescription *)entity {
    return self == entity || [self.superentity isKindOfEntity:entity];
}

- (void)inheritProperties {
    NSMutableArray *properties = [NSMutableArray arrayWithArray:_ownProperties];
    NSDictionary *own = by_name(properties, NSPropertyDescription.class);
    for (NSPropertyDescription *inherited in self.superentity.properties)
        if (!own[inherited.name]) [properties addObject:inherited];
    _properties = properties;
    _propertiesByName = by_name(properties, NSPropertyDescription.class);
    for (NSEntityDescription *subentity in _subentities) [subentity inheritProperties];
}

- (void)setSubentities:(NSArray *)subentities {
    for (NSEntityDescription *former in _subentities) {
        former->_superentity = nil;
        [former inheritProperties];
    }
    _subentities = [subentities copy];
    for (NSEntityDescription *subentity in subentities) subentity->_superentity = self;
    [self inheritProperties];
}

- (void)setProperties:(NSArray *)properties {
    _ownProperties = [properties copy];
    for (NSPropertyDescription *property in properties) property.entity = self;
    [self inheritProperties];
}

- (NSDictionary *)attributesByName {
    return by_name(_properties, NSAttributeDescription.class);
}

- (NSDictionary *)relationshipsByName {
    return by_name(_properties, NSRelationshipDescription.class);
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id __unsafe_unretained[])buffer
                                    count:(NSUInteger)room {
    return [_properties countByEnumeratingWithState:state objects:buffer count:room];
}

@end

@implementation NSManagedObjectModel

- (instancetype)init {
    if (!(self = [super init])) return nil;
    self.entities = @[];
    return self;
}

- (instancetype)initWithContentsOfURL:(NSURL *)url {
    NSArray *entities = url.isFileURL ? hf_read_entities(url.path) : nil;
    if (!entities || !(self = [self init])) return nil;
    self.entities = entities;
    return self;
}

static NSArray<NSString *> *models_in(NSBundle *bundle) {
    NSMutableArray *paths = [[bundle pathsForResourcesOfType:@"xcdatamodeld" inDirectory:nil] mutableCopy];
    for (NSString *path in [bundle pathsForResourcesOfType:@"xcdatamodel" inDirectory:nil]) {
        // The bundle of a test also lists the versions that are inside another model.
        NSString *folder = path.stringByResolvingSymlinksInPath.stringByDeletingLastPathComponent;
        if (![folder.pathExtension isEqualToString:@"xcdatamodeld"]) [paths addObject:path];
    }
    return paths;
}

+ (NSManagedObjectModel *)mergedModelFromBundles:(NSArray *)bundles {
    NSMutableArray *entities = [NSMutableArray array];
    for (NSBundle *bundle in bundles ?: @[ NSBundle.mainBundle ]) {
        for (NSString *path in models_in(bundle)) {
            NSArray *found = hf_read_entities(path);
            if (!found) return nil;
            [entities addObjectsFromArray:found];
        }
    }
    NSManagedObjectModel *model = [self new];
    model.entities = entities;
    if (model.entitiesByName.count < entities.count)
        [NSException raise:NSInvalidArgumentException
                    format:@"Cannot merge models whose entities share a name: %@", [entities valueForKey:@"name"]];
    return model;
}

- (void)setEntities:(NSArray *)entities {
    _entities = [entities copy];
    _entitiesByName = by_name(entities, NSEntityDescription.class);
    for (NSEntityDescription *entity in entities) entity.managedObjectModel = self;
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id __unsafe_unretained[])buffer
                                    count:(NSUInteger)room {
    return [_entities countByEnumeratingWithState:state objects:buffer count:room];
}

@end
