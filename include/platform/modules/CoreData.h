// What `@import CoreData;` brings.
@import Foundation;
#import <CoreData/CoreData.h>
