// The part of Core Data that manages a graph of objects in memory. docs/platform.md says what is left out.
#import <CoreData/CoreDataErrors.h>
#import <CoreData/NSFetchRequest.h>
#import <CoreData/NSManagedObject.h>
#import <CoreData/NSManagedObjectContext.h>
#import <CoreData/NSManagedObjectModel.h>
#import <CoreData/NSPersistentStoreCoordinator.h>
