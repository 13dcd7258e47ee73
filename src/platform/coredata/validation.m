// What a save checks, and the errors that it gives.
#import "internal.h"

NSString *const NSDetailedErrorsKey = @"NSDetailedErrors";
NSString *const NSValidationKeyErrorKey = @"NSValidationErrorKey";
NSString *const NSValidationObjectErrorKey = @"NSValidationErrorObject";

NSError *hf_core_data_error(NSInteger code, NSString *description, NSDictionary *details) {
    NSMutableDictionary *info = [NSMutableDictionary dictionaryWithDictionary:details];
    info[NSLocalizedDescriptionKey] = description;
    return [NSError errorWithDomain:NSCocoaErrorDomain code:code userInfo:info];
}

BOOL hf_report_errors(NSArray<NSError *> *errors, NSError **error) {
    if (errors.count == 0) return YES;
    if (!error) return NO;
    NSMutableArray *flat = [NSMutableArray array];
    for (NSError *each in errors) [flat addObjectsFromArray:each.userInfo[NSDetailedErrorsKey] ?: @[ each ]];
    *error = flat.count == 1
                 ? flat[0]
                 : hf_core_data_error(NSValidationMultipleErrorsError, @"Multiple validation errors occurred.",
                                      @{NSDetailedErrorsKey : flat});
    return NO;
}

static NSError *invalid(NSManagedObject *object, NSString *key, NSInteger code, NSString *problem) {
    NSString *description = [NSString stringWithFormat:@"%@.%@ %@.", object.entity.name, key, problem];
    return hf_core_data_error(code, description, @{NSValidationKeyErrorKey : key, NSValidationObjectErrorKey : object});
}

// Returns nil if the value is valid.
static NSError *check_property(NSManagedObject *object, NSPropertyDescription *property) {
    NSString *key = property.name;
    id value = [object primitiveValueForKey:key];
    NSRelationshipDescription *relationship =
        [property isKindOfClass:NSRelationshipDescription.class] ? (id)property : nil;
    NSUInteger count = relationship.toMany ? [value count] : value != nil;
    if (count == 0 && !property.optional)
        return invalid(object, key, NSValidationMissingMandatoryPropertyError, @"is a required value");
    if (count > 0 && count < relationship.minCount)
        return invalid(object, key, NSValidationRelationshipLacksMinimumCountError, @"has too few items");
    if (relationship.maxCount > 0 && count > relationship.maxCount)
        return invalid(object, key, NSValidationRelationshipExceedsMaximumCountError, @"has too many items");
    NSError *error = nil;
    if ([object validateValue:&value forKey:key error:&error]) return nil;
    return error ?: invalid(object, key, NSManagedObjectValidationError, @"is invalid");
}

static BOOL check_properties(NSManagedObject *object, NSError **error) {
    NSMutableArray *errors = [NSMutableArray array];
    for (NSPropertyDescription *property in object.entity) {
        NSError *found = check_property(object, property);
        if (found) [errors addObject:found];
    }
    return hf_report_errors(errors, error);
}

@implementation NSManagedObject (Validation)

- (BOOL)validateForInsert:(NSError **)error {
    return check_properties(self, error);
}

- (BOOL)validateForUpdate:(NSError **)error {
    return check_properties(self, error);
}

- (BOOL)validateForDelete:(NSError **)error {
    NSMutableArray *errors = [NSMutableArray array];
    for (NSRelationshipDescription *relationship in self.entity.relationshipsByName.allValues) {
        if (relationship.deleteRule != NSDenyDeleteRule) continue;
        if (![[[self hf_objectsIn:relationship] valueForKey:@"deleted"] containsObject:@NO]) continue;
        [errors addObject:invalid(self, relationship.name, NSValidationRelationshipDeniedDeleteError, @"is not empty")];
    }
    return hf_report_errors(errors, error);
}

@end
