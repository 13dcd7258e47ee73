// Prints the folder of Base's resources, and something that needs each of its libraries and its time zones.
#import <Foundation/Foundation.h>

int main(void) {
    @autoreleasepool {
        NSBundle *base = [NSBundle bundleForLibrary:@"gnustep-base"];
        puts([base pathForResource:@"English" ofType:nil inDirectory:@"Languages"].UTF8String ?: "no resources");
        printf("%ld\n", (long)[NSTimeZone timeZoneWithName:@"Asia/Tokyo"].secondsFromGMT);
        NSRegularExpression *digits = [NSRegularExpression regularExpressionWithPattern:@"\\d+" options:0 error:NULL];
        puts([digits stringByReplacingMatchesInString:@"9 lives" options:0 range:NSMakeRange(0, 7) withTemplate:@"nine"]
                 .UTF8String);
        NSXMLDocument *document = [[NSXMLDocument alloc] initWithXMLString:@"<cat>Tom</cat>" options:0 error:NULL];
        puts(document.rootElement.stringValue.UTF8String);
    }
}
