#import "string_support.h"

#include <sys/time.h>

void NSLog(NSString *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    NSLogv(format, arguments);
    va_end(arguments);
}

void NSLogv(NSString *format, va_list arguments) {
    int callers_errno = errno;
    HF_LOCAL_TEXT(text);
    @autoreleasepool { // for the descriptions
        hf_append_format(&text, format, arguments);
    }
    if (text.length && text.units[text.length - 1] == '\n') text.length--;
    char *message = hf_text_copy_utf8(&text);

    struct timeval now;
    struct tm fields;
    char date[sizeof "-2147483648-12-31 23:59:59"];
    gettimeofday(&now, NULL);
    strftime(date, sizeof date, "%F %T", localtime_r(&now.tv_sec, &fields));
    // One call, so that lines from several threads do not mix.
    fprintf(stderr, "%s.%03ld %s[%d:%d] %s\n", date, now.tv_usec / 1000, program_invocation_short_name, getpid(),
            gettid(), message);
    free(message);
    errno = callers_errno;
}

NSString *NSStringFromClass(Class cls) { return cls ? [NSString stringWithUTF8String:class_getName(cls)] : nil; }

NSString *NSStringFromProtocol(Protocol *protocol) {
    return protocol ? [NSString stringWithUTF8String:protocol_getName(protocol)] : nil;
}

NSString *NSStringFromSelector(SEL selector) {
    return selector ? [NSString stringWithUTF8String:sel_getName(selector)] : nil;
}

Class NSClassFromString(NSString *name) { return name ? objc_getClass(name.UTF8String) : Nil; }
Protocol *NSProtocolFromString(NSString *name) { return name ? objc_getProtocol(name.UTF8String) : nil; }
SEL NSSelectorFromString(NSString *name) { return name ? sel_registerName(name.UTF8String) : NULL; }
