// The schema: a model, its entities and their properties.
#import <Foundation/Foundation.h>

@class NSEntityDescription, NSManagedObject, NSManagedObjectContext, NSManagedObjectModel;

NS_ASSUME_NONNULL_BEGIN

@interface NSPropertyDescription : NSObject
@property(copy) NSString *name;
@property(readonly, weak) NSEntityDescription *entity;
/// YES by default.
@property(getter=isOptional) BOOL optional;
/// The value of such a property is not saved to the store.
@property(getter=isTransient) BOOL transient;
@property(nullable, strong) NSDictionary *userInfo;
@end

typedef NS_ENUM(NSUInteger, NSAttributeType) {
    NSUndefinedAttributeType = 0,
    NSInteger16AttributeType = 100,
    NSInteger32AttributeType = 200,
    NSInteger64AttributeType = 300,
    NSDecimalAttributeType = 400,
    NSDoubleAttributeType = 500,
    NSFloatAttributeType = 600,
    NSStringAttributeType = 700,
    NSBooleanAttributeType = 800,
    NSDateAttributeType = 900,
    NSBinaryDataAttributeType = 1000,
    NSUUIDAttributeType = 1100,
    NSURIAttributeType = 1200,
    NSTransformableAttributeType = 1800,
};

@interface NSAttributeDescription : NSPropertyDescription
@property NSAttributeType attributeType;
/// Follows from the type, unless it has been set.
@property(nullable, copy) NSString *attributeValueClassName;
@property(nullable, strong) id defaultValue;
@end

typedef NS_ENUM(NSUInteger, NSDeleteRule) {
    NSNoActionDeleteRule,
    NSNullifyDeleteRule,
    NSCascadeDeleteRule,
    NSDenyDeleteRule,
};

@interface NSRelationshipDescription : NSPropertyDescription
@property(nullable, weak) NSEntityDescription *destinationEntity;
@property(nullable, weak) NSRelationshipDescription *inverseRelationship;
@property NSUInteger minCount;
/// 1 makes the relationship to-one. 0, the default, is no limit.
@property NSUInteger maxCount;
@property(readonly, getter=isToMany) BOOL toMany;
@property(getter=isOrdered) BOOL ordered;
@property NSDeleteRule deleteRule;
@end

@interface NSEntityDescription : NSObject <NSFastEnumeration>
+ (nullable NSEntityDescription *)entityForName:(NSString *)name
                         inManagedObjectContext:(NSManagedObjectContext *)context;
+ (__kindof NSManagedObject *)insertNewObjectForEntityForName:(NSString *)name
                                       inManagedObjectContext:(NSManagedObjectContext *)context;
@property(nullable, copy) NSString *name;
@property(null_resettable, copy) NSString *managedObjectClassName;
@property(readonly, weak) NSManagedObjectModel *managedObjectModel;
@property(getter=isAbstract) BOOL abstract;
@property(nullable, strong) NSDictionary *userInfo;

@property(nullable, readonly, weak) NSEntityDescription *superentity;
@property(nonatomic, strong) NSArray<NSEntityDescription *> *subentities;
- (BOOL)isKindOfEntity:(NSEntityDescription *)entity;

/// These include the superentity's.
@property(nonatomic, strong) NSArray<__kindof NSPropertyDescription *> *properties;
@property(readonly, copy) NSDictionary<NSString *, __kindof NSPropertyDescription *> *propertiesByName;
@property(readonly, copy) NSDictionary<NSString *, NSAttributeDescription *> *attributesByName;
@property(readonly, copy) NSDictionary<NSString *, NSRelationshipDescription *> *relationshipsByName;
@end

@interface NSManagedObjectModel : NSObject <NSFastEnumeration>
/// Reads the source of a model as Xcode saves it: an .xcdatamodeld or .xcdatamodel folder.
- (nullable instancetype)initWithContentsOfURL:(NSURL *)url;
/// Reads every such model among the bundles' resources. Nil stands for the main bundle.
+ (nullable NSManagedObjectModel *)mergedModelFromBundles:(nullable NSArray<NSBundle *> *)bundles;
@property(nonatomic, strong) NSArray<NSEntityDescription *> *entities;
@property(readonly, copy) NSDictionary<NSString *, NSEntityDescription *> *entitiesByName;
@end

NS_ASSUME_NONNULL_END
