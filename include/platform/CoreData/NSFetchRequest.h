// Which objects to fetch, and in what order.
#import <CoreData/NSManagedObjectModel.h>

NS_ASSUME_NONNULL_BEGIN

@interface NSFetchRequest<__covariant ResultType> : NSObject <NSCopying>
+ (instancetype)fetchRequestWithEntityName:(NSString *)name;
- (instancetype)initWithEntityName:(NSString *)name;
@property(nullable, nonatomic, strong) NSEntityDescription *entity;
@property(nullable, nonatomic, readonly, strong) NSString *entityName;
/// YES by default.
@property(nonatomic) BOOL includesSubentities;
@property(nullable, nonatomic, strong) NSPredicate *predicate;
@property(nullable, nonatomic, strong) NSArray<NSSortDescriptor *> *sortDescriptors;
@property(nonatomic) NSUInteger fetchOffset;
/// 0 is no limit.
@property(nonatomic) NSUInteger fetchLimit;
/// YES by default.
@property(nonatomic) BOOL returnsObjectsAsFaults;
@end

NS_ASSUME_NONNULL_END
