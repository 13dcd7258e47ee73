// Core Data's errors, which are in NSCocoaErrorDomain.
#import <Foundation/Foundation.h>

FOUNDATION_EXPORT NSString *const NSDetailedErrorsKey;
FOUNDATION_EXPORT NSString *const NSValidationKeyErrorKey;
FOUNDATION_EXPORT NSString *const NSValidationObjectErrorKey;

enum : NSInteger {
    NSManagedObjectValidationError = 1550,
    NSValidationMultipleErrorsError = 1560,
    NSValidationMissingMandatoryPropertyError = 1570,
    NSValidationRelationshipLacksMinimumCountError = 1580,
    NSValidationRelationshipExceedsMaximumCountError = 1590,
    NSValidationRelationshipDeniedDeleteError = 1600,
    NSManagedObjectReferentialIntegrityError = 133000,
    NSPersistentStoreInvalidTypeError = 134000,
};
