// Where contexts save to. There is one kind of store, and a coordinator has at most one.
#import <CoreData/NSManagedObjectModel.h>

NS_ASSUME_NONNULL_BEGIN

FOUNDATION_EXPORT NSString *const NSInMemoryStoreType;

@interface NSPersistentStore : NSObject
@property(readonly, copy) NSString *type;
@end

@interface NSPersistentStoreCoordinator : NSObject
- (instancetype)initWithManagedObjectModel:(NSManagedObjectModel *)model;
@property(readonly, strong) NSManagedObjectModel *managedObjectModel;
@property(readonly, strong) NSArray<__kindof NSPersistentStore *> *persistentStores;
- (nullable __kindof NSPersistentStore *)addPersistentStoreWithType:(NSString *)type
                                                      configuration:(nullable NSString *)configuration
                                                                URL:(nullable NSURL *)url
                                                            options:(nullable NSDictionary *)options
                                                              error:(NSError **)error;
- (BOOL)removePersistentStore:(NSPersistentStore *)store error:(NSError **)error;
@end

NS_ASSUME_NONNULL_END
