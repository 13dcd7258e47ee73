#import "string_support.h"

#import "format.h"

void hf_require_argument(id receiver, SEL selector, const void *argument) {
    if (argument) return;
    [NSException raise:NSInvalidArgumentException
                format:@"-[%s %s]: nil argument", class_getName([receiver class]), sel_getName(selector)];
}

void hf_require_range(id receiver, SEL selector, NSRange range, NSUInteger length) {
    if (range.location <= length && range.length <= length - range.location) return;
    [NSException raise:NSRangeException
                format:@"-[%s %s]: range {%lu, %lu} out of bounds; string length %lu", class_getName([receiver class]),
                       sel_getName(selector), range.location, range.length, length];
}

void hf_append_string(HfText *text, NSString *string) {
    NSUInteger length = string.length;
    [string getCharacters:hf_text_extend(text, length) range:NSMakeRange(0, length)];
}

// Instances of other root classes may have no -description.
static void describe(HfText *text, void *object) {
    Class cls = object_getClass(object);
    if (class_respondsToSelector(cls, @selector(description)) ||
        class_respondsToSelector(cls, @selector(forwardingTargetForSelector:))) {
        hf_append_string(text, [(id)object description] ?: @"(null)");
        return;
    }
    hf_append_string(text, [NSString stringWithFormat:@"<%s: %p>", class_getName(cls), object]);
}

void hf_append_format(HfText *text, NSString *format, va_list arguments) {
    HF_LOCAL_TEXT(units);
    hf_append_string(&units, format);
    HfFormatOptions options = {describe, .is_trusted = [format isKindOfClass:[NSConstantString class]]};
    const char *fault = hf_format(text, &units, arguments, options);
    if (fault) [NSException raise:NSInvalidArgumentException format:@"cannot use the format \"%@\": %s", format, fault];
}

char *hf_copy_utf8(NSString *string) {
    HF_LOCAL_TEXT(text);
    hf_append_string(&text, string);
    return hf_text_copy_utf8(&text);
}
