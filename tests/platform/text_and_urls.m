// Guessing an encoding, and loading a URL in the background.
// test: requires foundation
// test: flags --gnustep
#import "check.h"
#import <Foundation/Foundation.h>

#define DATA(literal) [NSData dataWithBytes:(literal) length:sizeof(literal) - 1]

static void check_guess(NSData *data, NSDictionary *options, NSStringEncoding encoding, NSString *text, BOOL isLossy) {
    NSString *converted;
    BOOL wasLossy = NO;
    CHECK_EQUAL([NSString stringEncodingForData:data
                                encodingOptions:options
                                convertedString:&converted
                            usedLossyConversion:&wasLossy],
                encoding);
    CHECK_TEXT(converted.UTF8String, text.UTF8String);
    CHECK_EQUAL(wasLossy, isLossy);
}

static void guesses(void) {
    check_guess(DATA("plain"), nil, NSASCIIStringEncoding, @"plain", NO);
    check_guess(DATA("\xC3\xA9t\xC3\xA9"), nil, NSUTF8StringEncoding, @"\u00e9t\u00e9", NO);
    check_guess(DATA("\xFF\xFEh\0i\0"), nil, NSUnicodeStringEncoding, @"hi", NO);
    NSString *japanese =
        @"\u3053\u308c\u306f\u65e5\u672c\u8a9e\u306e\u6587\u7ae0\u3067\u3059\u3002\u8aad\u3081\u307e\u3059\u304b\u3002";
    check_guess([japanese dataUsingEncoding:NSShiftJISStringEncoding], nil, NSShiftJISStringEncoding, japanese, NO);

    NSMutableDictionary *options = [NSMutableDictionary dictionary];
    options[NSStringEncodingDetectionSuggestedEncodingsKey] = @[ @(NSUTF8StringEncoding) ];
    options[NSStringEncodingDetectionUseOnlySuggestedEncodingsKey] = @YES;
    options[NSStringEncodingDetectionLossySubstitutionKey] = @"<?>";
    check_guess(DATA("a\xFFz"), options, NSUTF8StringEncoding, @"a<?>z", YES);
    options[NSStringEncodingDetectionAllowLossyKey] = @NO;
    check_guess(DATA("a\xFFz"), options, 0, nil, NO);
}

static void load(NSURL *url, NSData *expected, NSInteger code) {
    NSOperationQueue *queue = [NSOperationQueue new];
    dispatch_semaphore_t done = dispatch_semaphore_create(0);
    [NSURLConnection sendAsynchronousRequest:[NSURLRequest requestWithURL:url]
                                       queue:queue
                           completionHandler:^(NSURLResponse *response, NSData *data, NSError *error) {
                               CHECK([NSOperationQueue currentQueue] == queue);
                               CHECK(data == expected || [data isEqual:expected]);
                               CHECK_EQUAL(error.code, code);
                               dispatch_semaphore_signal(done);
                           }];
    dispatch_semaphore_wait(done, DISPATCH_TIME_FOREVER);
}

int main(void) {
    @autoreleasepool {
        guesses();
        CHECK([DATA("contents") writeToFile:@"page" atomically:NO]);
        load([NSURL fileURLWithPath:@"page"], DATA("contents"), 0);
        load([NSURL URLWithString:@"unknown:page"], nil, NSURLErrorUnsupportedURL);
    }
}
