// Core Data in memory, layers, and transforms of the plane.
// test: requires foundation
// test: flags --gnustep -framework CoreData -framework QuartzCore
#import "check.h"
#import <CoreData/CoreData.h>
#import <QuartzCore/QuartzCore.h>

@interface Keeper : NSManagedObject
@property(nonatomic, copy) NSString *name, *mood;
@property(nonatomic) int16_t age;
@property(nonatomic) NSSet<NSManagedObject *> *animals;
@property(nonatomic) NSOrderedSet<NSManagedObject *> *rounds;
@end

@interface Keeper (Generated)
- (void)addAnimalsObject:(NSManagedObject *)animal;
@end

@implementation Keeper
@dynamic name, mood, age, animals, rounds;
- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(id)object
                        change:(NSDictionary *)change
                       context:(void *)context {
    note("%s", path.UTF8String);
}
@end

static NSManagedObjectContext *context_on(NSPersistentStoreCoordinator *coordinator) {
    NSManagedObjectContext *context =
        [[NSManagedObjectContext alloc] initWithConcurrencyType:NSMainQueueConcurrencyType];
    context.persistentStoreCoordinator = coordinator;
    return context;
}

static NSPersistentStoreCoordinator *zoo(void) {
    NSString *path = [@(__FILE__).stringByDeletingLastPathComponent stringByAppendingString:@"/parts/Zoo.xcdatamodeld"];
    NSManagedObjectModel *model = [[NSManagedObjectModel alloc] initWithContentsOfURL:[NSURL fileURLWithPath:path]];
    NSPersistentStoreCoordinator *coordinator = [[NSPersistentStoreCoordinator alloc] initWithManagedObjectModel:model];
    NSError *error;
    CHECK(![coordinator addPersistentStoreWithType:@"SQLite" configuration:nil URL:nil options:nil error:&error]);
    CHECK_EQUAL(error.code, NSPersistentStoreInvalidTypeError);
    CHECK([coordinator addPersistentStoreWithType:NSInMemoryStoreType
                                    configuration:nil
                                              URL:nil
                                          options:nil
                                            error:NULL]);
    return coordinator;
}

static id insert(NSString *entity, NSManagedObjectContext *context, NSDictionary *values) {
    NSManagedObject *object = [NSEntityDescription insertNewObjectForEntityForName:entity
                                                            inManagedObjectContext:context];
    [object setValuesForKeysWithDictionary:values];
    return object;
}

static NSArray *all(NSString *entity, NSManagedObjectContext *context) {
    return [context executeFetchRequest:[NSFetchRequest fetchRequestWithEntityName:entity] error:NULL];
}

static void relationships(void) {
    __weak Keeper *watched;
    @autoreleasepool {
        NSManagedObjectContext *context = context_on(zoo());
        Keeper *ann = [[Keeper alloc] initWithContext:context], *bob = insert(@"Keeper", context, @{@"name" : @"Bob"});
        watched = ann;
        CHECK(ann.class == Keeper.class && ann.age == 18 && ann.inserted && ann.animals.count == 0);
        NSManagedObject *owl = insert(@"Bird", context, @{@"keeper" : ann});
        CHECK([ann.animals isEqual:[NSSet setWithObject:owl]]);
        [ann addObserver:ann forKeyPath:@"animals" options:0 context:NULL];
        [ann addObserver:ann forKeyPath:@"age" options:0 context:NULL];
        [bob addAnimalsObject:owl];
        ann.age = 40;
        CHECK_NOTES("animals age");
        [ann removeObserver:ann forKeyPath:@"animals"];
        [ann removeObserver:ann forKeyPath:@"age"];
        CHECK(ann.animals.count == 0 && [owl valueForKey:@"keeper"] == bob);
        [[ann mutableSetValueForKey:@"animals"] addObject:owl];
        CHECK(bob.animals.count == 0 && [owl valueForKey:@"keeper"] == ann);

        NSError *error;
        CHECK(![context save:&error] && error.code == NSValidationMissingMandatoryPropertyError);
        CHECK([error.userInfo[NSValidationKeyErrorKey] isEqual:@"name"]);
        ann.name = @"Ann";
        bob.rounds = [NSOrderedSet orderedSetWithObject:owl];
        CHECK([context save:NULL] && !context.hasChanges && !ann.objectID.temporaryID);
        [context deleteObject:bob];
        CHECK(![context save:&error] && error.code == NSValidationRelationshipDeniedDeleteError);
        [context deleteObject:ann];
        CHECK(owl.deleted && all(@"Animal", context).count == 0);
        [context rollback];
        CHECK(!owl.deleted && [owl valueForKey:@"keeper"] == ann && ann.age == 40);
    }
    CHECK(!watched);
}

static void contexts(void) {
    NSPersistentStoreCoordinator *coordinator = zoo();
    NSManagedObjectContext *parent = context_on(coordinator), *other = context_on(coordinator);
    NSManagedObjectContext *child =
        [[NSManagedObjectContext alloc] initWithConcurrencyType:NSPrivateQueueConcurrencyType];
    child.parentContext = parent;
    Keeper *ann = insert(@"Keeper", child, @{@"name" : @"Ann", @"mood" : @"calm"});
    for (int i = 1; i <= 5; i++) insert(i % 2 ? @"Animal" : @"Bird", child, @{@"weight" : @(i), @"keeper" : ann});
    CHECK(all(@"Animal", parent).count == 0 && [child save:NULL]);
    CHECK(all(@"Bird", parent).count == 2 && all(@"Bird", other).count == 0 && [parent save:NULL]);

    NSFetchRequest *request = [NSFetchRequest fetchRequestWithEntityName:@"Animal"];
    request.predicate = [NSPredicate predicateWithFormat:@"keeper.name == 'Ann' AND weight < 5"];
    request.sortDescriptors = @[ [NSSortDescriptor sortDescriptorWithKey:@"weight" ascending:NO] ];
    request.fetchOffset = 1;
    request.fetchLimit = 2;
    CHECK([[[other executeFetchRequest:request error:NULL] valueForKey:@"weight"] isEqual:@[ @3, @2 ]]);
    Keeper *copy = [other existingObjectWithID:ann.objectID error:NULL];
    CHECK(copy != ann && copy.animals.count == 5 && !copy.mood);

    id observer =
        [NSNotificationCenter.defaultCenter addObserverForName:NSManagedObjectContextDidSaveNotification
                                                        object:parent
                                                         queue:nil
                                                    usingBlock:^(NSNotification *saved) {
                                                        [other mergeChangesFromContextDidSaveNotification:saved];
                                                    }];
    copy.age = 30;
    [all(@"Keeper", parent)[0] setName:@"Anne"];
    CHECK([parent save:NULL] && [copy.name isEqual:@"Anne"] && [copy.changedValues isEqual:@{@"age" : @30}]);
    [NSNotificationCenter.defaultCenter removeObserver:observer];
}

static void geometry(void) {
    CGAffineTransform transform = CGAffineTransformScale(CGAffineTransformMakeTranslation(1, 2), 2, 4);
    CHECK(CGRectEqualToRect(CGRectApplyAffineTransform(CGRectMake(1, 1, 1, 1), transform), CGRectMake(3, 6, 2, 4)));
    CHECK(CGAffineTransformIsIdentity(CGAffineTransformConcat(transform, CGAffineTransformInvert(transform))));
    CHECK(CGPointApplyAffineTransform(CGPointMake(1, 0), CGAffineTransformMakeRotation(M_PI_2)).y == 1);
    CGRect slice, rest;
    CGRectDivide(CGRectMake(0, 0, 10, 5), &slice, &rest, 3, CGRectMaxXEdge);
    CHECK(CGRectEqualToRect(slice, CGRectMake(7, 0, 3, 5)) && CGRectEqualToRect(rest, CGRectMake(0, 0, 7, 5)));
}

static void layers(void) {
    CALayer *root = [CALayer layer], *back = [CALayer layer], *front = [CALayer layer];
    root.frame = CGRectMake(0, 0, 100, 100);
    back.frame = front.frame = CGRectMake(10, 20, 30, 40);
    CHECK(CGPointEqualToPoint(back.position, CGPointMake(25, 40)) && !root.sublayers);
    [root addSublayer:front];
    [root insertSublayer:back below:front];
    CHECK([root.sublayers isEqual:@[ back, front ]] && [root hitTest:CGPointMake(15, 25)] == front);
    front.affineTransform = CGAffineTransformMakeScale(2, 2);
    CHECK(CGRectEqualToRect(front.frame, CGRectMake(-5, 0, 60, 80)));
    CHECK(CGPointEqualToPoint([back convertPoint:CGPointZero fromLayer:front], CGPointMake(-15, -20)));
    [back addSublayer:front];
    CHECK(root.sublayers.count == 1 && front.superlayer == back);
    [root setValue:@7 forKey:@"anything"];
    CHECK([[root valueForKey:@"anything"] isEqual:@7] && ![root valueForKey:@"nothing"]);
}

int main(void) {
    @autoreleasepool {
        relationships();
        contexts();
        geometry();
        layers();
    }
}
