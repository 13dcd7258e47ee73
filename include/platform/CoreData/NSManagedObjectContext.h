// A scratch pad of managed objects, which saves its changes to a coordinator or to a parent context.
#import <CoreData/NSFetchRequest.h>
#import <CoreData/NSManagedObject.h>
#import <CoreData/NSPersistentStoreCoordinator.h>

NS_ASSUME_NONNULL_BEGIN

FOUNDATION_EXPORT NSString *const NSManagedObjectContextWillSaveNotification;
/// Its userInfo has a set of objects for each of the three keys.
FOUNDATION_EXPORT NSString *const NSManagedObjectContextDidSaveNotification;
FOUNDATION_EXPORT NSString *const NSInsertedObjectsKey;
FOUNDATION_EXPORT NSString *const NSUpdatedObjectsKey;
FOUNDATION_EXPORT NSString *const NSDeletedObjectsKey;

typedef NS_ENUM(NSUInteger, NSManagedObjectContextConcurrencyType) {
    NSConfinementConcurrencyType,
    NSPrivateQueueConcurrencyType,
    NSMainQueueConcurrencyType,
};

@interface NSManagedObjectContext : NSObject
- (instancetype)initWithConcurrencyType:(NSManagedObjectContextConcurrencyType)type;
@property(readonly) NSManagedObjectContextConcurrencyType concurrencyType;
- (void)performBlock:(void (^)(void))block;
- (void)performBlockAndWait:(void(NS_NOESCAPE ^)(void))block;

@property(nullable, nonatomic, strong) NSPersistentStoreCoordinator *persistentStoreCoordinator;
@property(nullable, strong) NSManagedObjectContext *parentContext;
@property(nullable, copy) NSString *name;
@property(nonatomic, readonly, strong) NSMutableDictionary *userInfo;

- (nullable NSArray *)executeFetchRequest:(NSFetchRequest *)request error:(NSError **)error;
- (NSUInteger)countForFetchRequest:(NSFetchRequest *)request error:(NSError **)error;
- (nullable __kindof NSManagedObject *)objectRegisteredForID:(NSManagedObjectID *)objectID;
- (__kindof NSManagedObject *)objectWithID:(NSManagedObjectID *)objectID;
- (nullable __kindof NSManagedObject *)existingObjectWithID:(NSManagedObjectID *)objectID error:(NSError **)error;

- (void)insertObject:(NSManagedObject *)object;
/// Applies the relationships' delete rules at once.
- (void)deleteObject:(NSManagedObject *)object;
@property(nonatomic, readonly, strong) NSSet<__kindof NSManagedObject *> *registeredObjects;
@property(nonatomic, readonly, strong) NSSet<__kindof NSManagedObject *> *insertedObjects;
@property(nonatomic, readonly, strong) NSSet<__kindof NSManagedObject *> *updatedObjects;
@property(nonatomic, readonly, strong) NSSet<__kindof NSManagedObject *> *deletedObjects;
@property(nonatomic, readonly) BOOL hasChanges;

- (BOOL)save:(NSError **)error;
- (void)rollback;
- (void)reset;
- (void)refreshObject:(NSManagedObject *)object mergeChanges:(BOOL)keepsChanges;
- (void)mergeChangesFromContextDidSaveNotification:(NSNotification *)notification;
@end

NS_ASSUME_NONNULL_END
