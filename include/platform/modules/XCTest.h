// What `@import XCTest;` brings.
#import <Foundation/Foundation.h>
#import <XCTest/XCTest.h>
