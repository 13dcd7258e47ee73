// There is no AppKit. Many files import it out of habit, and use only the rest of what it brings.
// This folder is searched only for a file that has failed for want of it, so that __has_include stays false in others.
#import <Foundation/Foundation.h>
#import <QuartzCore/QuartzCore.h>
