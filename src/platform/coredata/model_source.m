// Reads a model in the XML that Xcode's editor saves. A Mac's build would compile it first.
#import "internal.h"

static NSString *text_of(NSXMLElement *element, NSString *name) { return [element attributeForName:name].stringValue; }

static NSDictionary *user_info_of(NSXMLElement *element) {
    NSMutableDictionary *info = [NSMutableDictionary dictionary];
    for (NSXMLElement *entry in [[element elementsForName:@"userInfo"].firstObject elementsForName:@"entry"])
        info[text_of(entry, @"key") ?: @""] = text_of(entry, @"value");
    return info;
}

static void read_property(NSPropertyDescription *property, NSXMLElement *element) {
    property.name = text_of(element, @"name");
    property.optional = text_of(element, @"optional").boolValue;
    property.transient = text_of(element, @"transient").boolValue;
    property.userInfo = user_info_of(element);
}

static id default_value(NSXMLElement *element, NSAttributeType type) {
    NSString *seconds = text_of(element, @"defaultDateTimeInterval");
    if (seconds) return [NSDate dateWithTimeIntervalSinceReferenceDate:seconds.doubleValue];
    NSString *text = text_of(element, @"defaultValueString");
    if (!text) return nil;
    switch (type) {
    case NSInteger16AttributeType:
    case NSInteger32AttributeType:
    case NSInteger64AttributeType: return @(text.longLongValue);
    case NSDoubleAttributeType: return @(text.doubleValue);
    case NSFloatAttributeType: return @(text.floatValue);
    case NSBooleanAttributeType: return [NSNumber numberWithBool:text.boolValue];
    case NSDecimalAttributeType: return [NSDecimalNumber decimalNumberWithString:text];
    case NSUUIDAttributeType: return [[NSUUID alloc] initWithUUIDString:text];
    case NSURIAttributeType: return [NSURL URLWithString:text];
    case NSStringAttributeType: return text;
    default: return nil;
    }
}

static NSAttributeDescription *read_attribute(NSXMLElement *element) {
    NSDictionary<NSString *, NSNumber *> *types = @{
        @"Integer 16" : @(NSInteger16AttributeType),
        @"Integer 32" : @(NSInteger32AttributeType),
        @"Integer 64" : @(NSInteger64AttributeType),
        @"Decimal" : @(NSDecimalAttributeType),
        @"Double" : @(NSDoubleAttributeType),
        @"Float" : @(NSFloatAttributeType),
        @"String" : @(NSStringAttributeType),
        @"Boolean" : @(NSBooleanAttributeType),
        @"Date" : @(NSDateAttributeType),
        @"Binary" : @(NSBinaryDataAttributeType),
        @"UUID" : @(NSUUIDAttributeType),
        @"URI" : @(NSURIAttributeType),
        @"Transformable" : @(NSTransformableAttributeType),
    };
    NSAttributeDescription *attribute = [NSAttributeDescription new];
    read_property(attribute, element);
    attribute.attributeType = types[text_of(element, @"attributeType") ?: @""].unsignedIntegerValue;
    attribute.defaultValue = default_value(element, attribute.attributeType);
    return attribute;
}

static NSRelationshipDescription *read_relationship(NSXMLElement *element) {
    NSRelationshipDescription *relationship = [NSRelationshipDescription new];
    read_property(relationship, element);
    relationship.ordered = text_of(element, @"ordered").boolValue;
    relationship.minCount = (NSUInteger)text_of(element, @"minCount").integerValue;
    BOOL is_to_many = text_of(element, @"toMany").boolValue;
    relationship.maxCount = is_to_many ? (NSUInteger)text_of(element, @"maxCount").integerValue : 1;
    NSArray *rules = @[ @"No Action", @"Nullify", @"Cascade", @"Deny" ];
    NSUInteger rule = [rules indexOfObject:text_of(element, @"deletionRule") ?: @""];
    relationship.deleteRule = rule == NSNotFound ? NSNoActionDeleteRule : rule;
    return relationship;
}

static NSEntityDescription *read_entity(NSXMLElement *element) {
    NSEntityDescription *entity = [NSEntityDescription new];
    entity.name = text_of(element, @"name");
    entity.managedObjectClassName = text_of(element, @"representedClassName");
    entity.abstract = text_of(element, @"isAbstract").boolValue;
    entity.userInfo = user_info_of(element);
    NSMutableArray *properties = [NSMutableArray array];
    for (NSXMLElement *each in [element elementsForName:@"attribute"]) [properties addObject:read_attribute(each)];
    for (NSXMLElement *each in [element elementsForName:@"relationship"])
        [properties addObject:read_relationship(each)];
    entity.properties = properties;
    return entity;
}

// Inheritance comes first, because an inverse may be an inherited relationship.
static void link_entities(NSArray<NSXMLElement *> *elements, NSDictionary<NSString *, NSEntityDescription *> *named) {
    for (NSXMLElement *element in elements) {
        NSEntityDescription *entity = named[text_of(element, @"name")];
        NSEntityDescription *parent = named[text_of(element, @"parentEntity") ?: @""];
        if (![parent isKindOfEntity:entity]) parent.subentities = [parent.subentities arrayByAddingObject:entity];
    }
    for (NSXMLElement *element in elements) {
        NSDictionary *relationships = named[text_of(element, @"name")].relationshipsByName;
        for (NSXMLElement *each in [element elementsForName:@"relationship"]) {
            NSRelationshipDescription *relationship = relationships[text_of(each, @"name") ?: @""];
            NSEntityDescription *destination = named[text_of(each, @"destinationEntity") ?: @""];
            relationship.destinationEntity = destination;
            relationship.inverseRelationship = destination.relationshipsByName[text_of(each, @"inverseName") ?: @""];
        }
    }
}

static NSString *current_version(NSString *folder) {
    NSString *marker = [folder stringByAppendingPathComponent:@".xccurrentversion"];
    NSString *name = [NSDictionary dictionaryWithContentsOfFile:marker][@"_XCCurrentVersionName"];
    NSArray *files = [NSFileManager.defaultManager contentsOfDirectoryAtPath:folder error:NULL];
    if (![files containsObject:name ?: @""]) name = [files pathsMatchingExtensions:@[ @"xcdatamodel" ]].firstObject;
    return [folder stringByAppendingPathComponent:name ?: @""];
}

NSArray<NSEntityDescription *> *hf_read_entities(NSString *path) {
    if ([path.pathExtension isEqualToString:@"xcdatamodeld"]) path = current_version(path);
    NSData *data = [NSData dataWithContentsOfFile:[path stringByAppendingPathComponent:@"contents"]];
    NSXMLDocument *document = data ? [[NSXMLDocument alloc] initWithData:data options:0 error:NULL] : nil;
    if (![document.rootElement.name isEqualToString:@"model"]) return nil;

    NSArray *elements = [document.rootElement elementsForName:@"entity"];
    NSMutableArray *entities = [NSMutableArray array];
    NSMutableDictionary *named = [NSMutableDictionary dictionary];
    for (NSXMLElement *element in elements) {
        NSEntityDescription *entity = read_entity(element);
        if (!entity.name) return nil;
        [entities addObject:entity];
        named[entity.name] = entity;
    }
    link_entities(elements, named);
    return entities;
}
