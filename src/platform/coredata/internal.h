// What the classes of Core Data share.
//
// A record is an object's values outside any context: a dictionary with NSNull for nil, an ID for a related object,
// and an array of IDs for several.
#import <CoreData/CoreData.h>

typedef NSDictionary<NSString *, id> HfRecord;

// What a context reads from and saves to: a coordinator, or a parent context. Any thread may call these.
@protocol HfRecordSource
// Nil if there is no such object.
- (HfRecord *)hf_recordWithID:(NSManagedObjectID *)objectID;
// Includes the subentities' objects.
- (NSArray<NSManagedObjectID *> *)hf_IDsOfEntity:(NSEntityDescription *)entity;
// The records of updated objects hold only the values that changed.
- (void)hf_insert:(NSDictionary<NSManagedObjectID *, HfRecord *> *)inserted
           update:(NSDictionary<NSManagedObjectID *, HfRecord *> *)updated
           delete:(NSArray<NSManagedObjectID *> *)deleted;
@end

@interface NSPersistentStoreCoordinator () <HfRecordSource>
@end

@interface NSManagedObjectContext () <HfRecordSource>
@property(readonly) id<HfRecordSource> hf_source;
- (void)hf_objectDidChange:(NSManagedObject *)object;
@end

@interface NSManagedObjectID ()
- (instancetype)initWithEntity:(NSEntityDescription *)entity;
@property(getter=isTemporaryID) BOOL temporaryID;
// Grows with each ID that is made.
@property(readonly) uint64_t hf_serial;
@end

typedef NS_ENUM(NSInteger, HfObjectState) { HfObjectSaved, HfObjectInserted, HfObjectUpdated, HfObjectDeleted };

@interface NSManagedObject ()
+ (instancetype)hf_faultWithID:(NSManagedObjectID *)objectID context:(NSManagedObjectContext *)context;
@property(nonatomic, weak) NSManagedObjectContext *managedObjectContext;
@property(nonatomic) HfObjectState hf_state;
- (HfRecord *)hf_recordOfChangesOnly:(BOOL)changesOnly;
// Sets the values as changes.
- (void)hf_applyRecord:(HfRecord *)record;
- (void)hf_forgetChanges;
// Drops the values, and so the references to other objects.
- (void)hf_becomeFault;

// These do what a generated accessor does: they notify observers, and keep the inverse relationship in step.
- (void)hf_setValue:(id)value ofProperty:(NSPropertyDescription *)property;
- (void)hf_add:(id<NSFastEnumeration>)objects to:(NSRelationshipDescription *)relationship;
- (void)hf_remove:(id<NSFastEnumeration>)objects from:(NSRelationshipDescription *)relationship;
// The destinations of a relationship of either kind.
- (NSArray<NSManagedObject *> *)hf_objectsIn:(NSRelationshipDescription *)relationship;
@end

// Returns the subclass of `base` that has the accessors of the entity's properties.
Class hf_class_with_accessors(Class base, NSEntityDescription *entity);
// Whether a subclass of NSManagedObject has written the method itself.
BOOL hf_has_own_method(Class base, SEL selector);
SEL hf_setter_of_key(NSString *key);
// Whether the key is a property of an entity whose objects are of that class.
BOOL hf_is_modelled_key(Class base, NSString *key);

// Reads an .xcdatamodeld or .xcdatamodel folder. Returns nil if it is neither.
NSArray<NSEntityDescription *> *hf_read_entities(NSString *path);

NSError *hf_core_data_error(NSInteger code, NSString *description, NSDictionary *details);
// Returns whether there are no errors, and otherwise gives them as one.
BOOL hf_report_errors(NSArray<NSError *> *errors, NSError **error);
