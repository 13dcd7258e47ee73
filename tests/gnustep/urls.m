// URLs are split, resolved and changed without losing anything that was written in them.
// test: requires foundation
// test: flags --gnustep
#import "outcomes.h"
#import "raises.h"

static NSURL *url(NSString *text) { return [NSURL URLWithString:text]; }

static void parsing(void) {
    NSURL *short_form = url(@"myApp://tides?port=a/b#c/d");
    CHECK_OBJECT((@[ short_form.scheme, short_form.host, short_form.path, short_form.query, short_form.fragment ]),
                 @[ @"myApp", @"tides", @"", @"port=a/b", @"c/d" ]);
    CHECK_OBJECT(url(@"app:/a/b").path, @"/a/b");
    for (NSString *text in @[ @"http://h?", @"http://h/#", @"FILE:/tmp", @"app://*", @"mailto:ann@h?subject=x" ])
        CHECK_OBJECT(url(text).absoluteString, text);
    CHECK(!url(@"http://h/é") && !url(@"http://h/a b") && !url(@"http://h:x/"));
}

static void resolving(void) {
    NSURL *base = url(@"http://h/a/b/c?q#f");
    NSDictionary *results = @{
        @"d" : @"http://h/a/b/d",
        @"./d/" : @"http://h/a/b/d/",
        @"../d?x" : @"http://h/a/d?x",
        @".." : @"http://h/a/",
        @"/d" : @"http://h/d",
        @"//other" : @"http://other",
        @"?x" : @"http://h/a/b/c?x",
        @"#g" : @"http://h/a/b/c?q#g",
        @"d/../e" : @"http://h/a/b/e",
        @"ftp://other/d" : @"ftp://other/d",
    };
    for (NSString *reference in results) {
        NSURL *relative = [NSURL URLWithString:reference relativeToURL:base], *absolute = url(results[reference]);
        CHECK_OBJECT(relative.absoluteString, results[reference]);
        CHECK_OBJECT(relative.path, absolute.path);
        CHECK_OBJECT(relative.query, absolute.query);
        CHECK_OBJECT(relative.fragment, absolute.fragment);
    }
    CHECK_OBJECT([NSURL URLWithString:@"d" relativeToURL:url(@"http://h")].absoluteString, @"http://h/d");
}

static void changing_paths(void) {
    NSURL *page = url(@"http://ann@h/a%2Fb/c.txt?q");
    CHECK_OBJECT([page URLByAppendingPathComponent:@"d e?/"], url(@"http://ann@h/a%2Fb/c.txt/d%20e%3F/?q"));
    CHECK_OBJECT([page URLByAppendingPathExtension:@"gz"], url(@"http://ann@h/a%2Fb/c.txt.gz?q"));
    CHECK_OBJECT(page.URLByDeletingPathExtension, url(@"http://ann@h/a%2Fb/c?q"));
    CHECK_OBJECT(page.URLByDeletingLastPathComponent, url(@"http://ann@h/a%2Fb/?q"));
    CHECK_OBJECT([url(@"app://h") URLByAppendingPathComponent:@"/a"], url(@"app://h/a"));
    CHECK_OBJECT([[NSURL fileURLWithPath:@"/"] URLByAppendingPathComponent:@"usr"], [NSURL fileURLWithPath:@"/usr"]);
    CHECK(!@"%".stringByRemovingPercentEncoding && !@"a%zz".stringByRemovingPercentEncoding);
    CHECK(@"a%00b".stringByRemovingPercentEncoding.length == 3);
}

static void components(void) {
    for (NSString *text in
         @[ @"s://u:p%40@[::1]:8/a%2Fb/?k=%26+&&v#f%20", @"mailto:a@h", @"file:///a/", @"a/b?", @"" ]) {
        NSURLComponents *parts = [NSURLComponents componentsWithString:text];
        CHECK_OBJECT(parts.string, text);
        CHECK_OBJECT(parts.URL, url(text));
        CHECK_OBJECT([parts copy], parts);
    }
    CHECK(![NSURLComponents componentsWithString:@"s://h/a b"] && ![NSURLComponents componentsWithString:@"s://h/%"]);

    NSURLComponents *parts = [NSURLComponents componentsWithString:@"s://u:p%40@h:8/a%2Fb/?k=%26&v"];
    CHECK_OBJECT((@[ parts.password, parts.port, parts.path, parts.percentEncodedPath ]),
                 @[ @"p@", @8, @"/a/b/", @"/a%2Fb/" ]);
    CHECK_OBJECT(
        parts.queryItems,
        @[ [NSURLQueryItem queryItemWithName:@"k" value:@"&"], [NSURLQueryItem queryItemWithName:@"v" value:nil] ]);
    CHECK_OBJECT([parts.string substringWithRange:parts.rangeOfHost], @"h");
    CHECK(parts.rangeOfFragment.location == NSNotFound);
    CHECK_RAISES(NSInvalidArgumentException, "path", parts.percentEncodedPath = @"a b");
    CHECK_RAISES(NSInvalidArgumentException, "port", parts.port = @-1);
    parts.path = @"no-slash";
    CHECK(!parts.URL);

    parts = [NSURLComponents new];
    parts.path = @"é";
    parts.queryItems = @[ [NSURLQueryItem queryItemWithName:@"a=" value:@"b c"] ];
    CHECK_OBJECT([parts URLRelativeToURL:url(@"s://h/d/")].absoluteString, @"s://h/d/%C3%A9?a%3D=b%20c");
    NSData *archive = [NSKeyedArchiver archivedDataWithRootObject:parts.queryItems];
    CHECK_OBJECT([NSKeyedUnarchiver unarchiveObjectWithData:archive], parts.queryItems);
}

static void enumerating(void) {
    NSFileManager *files = NSFileManager.defaultManager;
    CHECK([files createDirectoryAtPath:@"shore/sand" withIntermediateDirectories:YES attributes:nil error:NULL]);
    NSDirectoryEnumerator *walk = [files enumeratorAtURL:[NSURL fileURLWithPath:@"shore"]
                              includingPropertiesForKeys:nil
                                                 options:0
                                            errorHandler:nil];
    CHECK_OBJECT(walk.allObjects, @[ [NSURL fileURLWithPath:@"shore/sand"] ]);
}

int main(void) {
    @autoreleasepool {
        parsing();
        resolving();
        changing_paths();
        components();
        enumerating();
    }
}
