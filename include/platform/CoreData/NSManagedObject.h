// An object whose properties an entity describes.
#import <CoreData/NSManagedObjectModel.h>

NS_ASSUME_NONNULL_BEGIN

/// Names one object in every context.
@interface NSManagedObjectID : NSObject <NSCopying>
@property(readonly, strong) NSEntityDescription *entity;
/// Until the object is saved to the store.
@property(readonly, getter=isTemporaryID) BOOL temporaryID;
@end

/// Accessors are generated for the entity's properties: key, setKey:, primitiveKey and setPrimitiveKey:, and for a
/// to-many relationship also addKeyObject:, removeKeyObject:, addKey: and removeKey:.
@interface NSManagedObject : NSObject
- (__kindof NSManagedObject *)initWithEntity:(NSEntityDescription *)entity
              insertIntoManagedObjectContext:(nullable NSManagedObjectContext *)context;
/// Uses the entity that names the receiver's class.
- (instancetype)initWithContext:(NSManagedObjectContext *)context;

@property(nonatomic, readonly, strong) NSEntityDescription *entity;
@property(nonatomic, readonly, strong) NSManagedObjectID *objectID;
@property(nullable, nonatomic, readonly, weak) NSManagedObjectContext *managedObjectContext;
@property(nonatomic, readonly, getter=isInserted) BOOL inserted;
@property(nonatomic, readonly, getter=isUpdated) BOOL updated;
@property(nonatomic, readonly, getter=isDeleted) BOOL deleted;
@property(nonatomic, readonly) BOOL hasChanges;
/// Whether the values have yet to be read.
@property(nonatomic, readonly, getter=isFault) BOOL fault;
/// The values that have been set since the last save or fetch, with NSNull for nil.
- (NSDictionary<NSString *, id> *)changedValues;

/// These two notify no observer, and leave inverse relationships alone.
- (nullable id)primitiveValueForKey:(NSString *)key;
- (void)setPrimitiveValue:(nullable id)value forKey:(NSString *)key;
- (void)willAccessValueForKey:(nullable NSString *)key;
- (void)didAccessValueForKey:(nullable NSString *)key;

/// For subclasses to override.
- (void)awakeFromInsert;
- (void)awakeFromFetch;
- (void)prepareForDeletion;
- (void)willSave;
- (void)didSave;
@end

/// A save calls these. They check mandatory values, counts and the deny rule, and call any validateKey:error:.
@interface NSManagedObject (Validation)
- (BOOL)validateForInsert:(NSError **)error;
- (BOOL)validateForUpdate:(NSError **)error;
- (BOOL)validateForDelete:(NSError **)error;
@end

NS_ASSUME_NONNULL_END
