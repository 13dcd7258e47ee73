// os_log. Its formats are printf's, with %@, %.*P for bytes, and annotations in braces, as in %{public}s and %{bool}d.
#import <Foundation/Foundation.h>
#import <os/log.h>
#import <pthread.h>

@interface OS_os_log : NSObject <OS_os_log>
// What each message starts with.
@property(nonatomic, copy) NSString *prefix;
@end

@implementation OS_os_log
- (void)dealloc {
    [_prefix release];
    [super dealloc];
}
@end

static OS_os_log *default_log;
static enum { LEVEL_NONE, LEVEL_DEFAULT, LEVEL_INFO, LEVEL_DEBUG } level;
static bool shows_private_data;

static void read_settings(void) {
    default_log = [OS_os_log new];
    default_log.prefix = @"";
    const char *mode = getenv("OS_ACTIVITY_MODE") ?: "";
    level = LEVEL_DEFAULT;
    if (strcmp(mode, "disable") == 0) level = LEVEL_NONE;
    if (strcmp(mode, "info") == 0) level = LEVEL_INFO;
    if (strcmp(mode, "debug") == 0) level = LEVEL_DEBUG;
    // Xcode sets this for the programs that it runs.
    shows_private_data = getenv("OS_ACTIVITY_DT_MODE") != NULL;
}

static void read_settings_once(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_settings);
}

os_log_t _os_log_default(void) {
    read_settings_once();
    return default_log;
}

os_log_t os_log_create(const char *subsystem, const char *category) {
    OS_os_log *log = [OS_os_log new];
    @autoreleasepool {
        log.prefix = [NSString stringWithFormat:@"[%@:%@] ", @(subsystem), @(category)];
    }
    return log;
}

bool os_log_type_enabled(os_log_t log, os_log_type_t type) {
    if (log == OS_LOG_DISABLED) return false;
    read_settings_once();
    if (type == OS_LOG_TYPE_DEBUG) return level >= LEVEL_DEBUG;
    if (type == OS_LOG_TYPE_INFO) return level >= LEVEL_INFO;
    return level >= LEVEL_DEFAULT;
}

// One conversion of a format, such as %{public}-8.*s.
typedef struct {
    NSArray *annotations;
    char flags[8];
    int width;
    int precision; // negative if there is none
    int halvings;  // the number of `h` modifiers
    bool is_wide;  // an integer has 64 bits
    bool is_long_double;
    char letter;
} Conversion;

// Each reader takes the place in the format, and returns the place after what it has read.
static const char *read_annotations(const char *cursor, Conversion *conversion) {
    const char *end = *cursor == '{' ? strchr(cursor, '}') : NULL;
    if (!end) return cursor;
    NSString *text = [NSString stringWithFormat:@"%.*s", (int)(end - cursor), cursor];
    NSCharacterSet *separators = [NSCharacterSet characterSetWithCharactersInString:@"{, "];
    conversion->annotations = [text componentsSeparatedByCharactersInSet:separators];
    return end + 1;
}

static const char *read_number(const char *cursor, va_list *arguments, int *number) {
    if (*cursor == '*') {
        *number = va_arg(*arguments, int);
        return cursor + 1;
    }
    for (*number = 0; isdigit(*cursor); cursor++) *number = *number * 10 + (*cursor - '0');
    return cursor;
}

static const char *read_conversion(const char *cursor, va_list *arguments, Conversion *conversion) {
    cursor = read_annotations(cursor, conversion);
    size_t flag_count = strspn(cursor, "-+ #0'");
    memcpy(conversion->flags, cursor, MIN(flag_count, sizeof conversion->flags - 1));
    cursor = read_number(cursor + flag_count, arguments, &conversion->width);
    conversion->precision = -1;
    if (*cursor == '.') cursor = read_number(cursor + 1, arguments, &conversion->precision);
    for (; *cursor && strchr("hlqjztL", *cursor); cursor++) {
        if (*cursor == 'h')
            conversion->halvings++;
        else if (*cursor == 'L')
            conversion->is_long_double = true;
        else
            conversion->is_wide = true;
    }
    conversion->letter = *cursor;
    return *cursor ? cursor + 1 : cursor;
}

static bool is_annotated(const Conversion *conversion, NSString *word) {
    return [conversion->annotations containsObject:word];
}

// As on a Mac, numbers are public unless they are marked, and strings, objects and bytes are private.
static bool is_private(const Conversion *conversion) {
    if (is_annotated(conversion, @"private") || is_annotated(conversion, @"sensitive")) return true;
    return strchr("s@P", conversion->letter) && !is_annotated(conversion, @"public");
}

#pragma clang diagnostic ignored "-Wformat-nonliteral"

// Prints the one argument with the conversion's flags, width and precision.
#define PRINT(stream, conversion, modifiers, letter, argument)                                                         \
    do {                                                                                                               \
        char pattern[24];                                                                                              \
        snprintf(pattern, sizeof pattern, "%%%s*.*%s%c", (conversion)->flags, modifiers, letter);                      \
        fprintf(stream, pattern, (conversion)->width, (conversion)->precision, argument);                              \
    } while (0)

static void print_integer(FILE *stream, const Conversion *conversion, va_list *arguments) {
    if (conversion->is_wide) {
        PRINT(stream, conversion, "l", conversion->letter, va_arg(*arguments, long));
        return;
    }
    static const char *const modifiers[] = {"", "h", "hh"};
    int value = va_arg(*arguments, int);
    if (is_annotated(conversion, @"bool"))
        fputs(value ? "true" : "false", stream);
    else if (is_annotated(conversion, @"BOOL"))
        fputs(value ? "YES" : "NO", stream);
    else if (is_annotated(conversion, @"errno") || is_annotated(conversion, @"darwin.errno"))
        fprintf(stream, "[%d: %s]", value, strerror(value));
    else
        PRINT(stream, conversion, modifiers[MIN(conversion->halvings, 2)], conversion->letter, value);
}

static void print_argument(FILE *stream, const Conversion *conversion, va_list *arguments, int error) {
    char letter = conversion->letter;
    if (letter == '%') {
        fputc('%', stream);
    } else if (letter == 'm') {
        fputs(strerror(error), stream);
    } else if (letter == '@') {
        PRINT(stream, conversion, "", 's', [va_arg(*arguments, id) description].UTF8String ?: "(null)");
    } else if (letter == 's' || letter == 'p') {
        PRINT(stream, conversion, "", letter, va_arg(*arguments, void *));
    } else if (letter == 'P') {
        const uint8_t *bytes = va_arg(*arguments, const uint8_t *);
        for (int i = 0; i < conversion->precision; i++) fprintf(stream, "%02X", bytes[i]);
    } else if (strchr("diouxXc", letter)) {
        print_integer(stream, conversion, arguments);
    } else if (!strchr("aAeEfFgG", letter)) {
        // The rest, such as %S and %n, take a pointer or an integer that is passed like one.
        (void)va_arg(*arguments, void *);
        fprintf(stream, "<cannot show %%%c>", letter);
    } else if (conversion->is_long_double) {
        PRINT(stream, conversion, "L", letter, va_arg(*arguments, long double));
    } else {
        PRINT(stream, conversion, "", letter, va_arg(*arguments, double));
    }
}

static void print_message(FILE *stream, const char *cursor, va_list *arguments, int error) {
    while (*cursor) {
        if (*cursor != '%') {
            fputc(*cursor++, stream);
            continue;
        }
        Conversion conversion = {0};
        cursor = read_conversion(cursor + 1, arguments, &conversion);
        if (!conversion.letter) return;
        // A private argument has to be consumed too, so it is printed and then overwritten.
        long start = ftell(stream);
        print_argument(stream, &conversion, arguments, error);
        if (shows_private_data || !is_private(&conversion)) continue;
        fseek(stream, start, SEEK_SET);
        fputs("<private>", stream);
    }
}

void _os_log_write(os_log_t log, os_log_type_t type, const char *format, ...) {
    int error = errno;
    char *bytes;
    size_t size;
    FILE *stream = open_memstream(&bytes, &size);
    if (!stream) return;
    @autoreleasepool {
        if (type == OS_LOG_TYPE_ERROR) fputs("error: ", stream);
        if (type == OS_LOG_TYPE_FAULT) fputs("fault: ", stream);
        va_list arguments;
        va_start(arguments, format);
        print_message(stream, format, &arguments, error);
        va_end(arguments);
        fclose(stream);

        NSString *message = [[NSString alloc] initWithBytes:bytes length:size encoding:NSUTF8StringEncoding];
        if (!message) message = [[NSString alloc] initWithBytes:bytes length:size encoding:NSISOLatin1StringEncoding];
        NSLog(@"%@%@", ((OS_os_log *)log).prefix, message);
        [message release];
    }
    free(bytes);
    errno = error;
}
