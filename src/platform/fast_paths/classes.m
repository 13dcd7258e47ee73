#include "classes.h"

HfClasses hf_classes;

static uintptr_t lowest = UINTPTR_MAX, highest;

static Class find(const char *name) {
    Class cls = objc_getRequiredClass(name);
    if ((uintptr_t)cls < lowest) lowest = (uintptr_t)cls;
    if ((uintptr_t)cls > highest) highest = (uintptr_t)cls;
    return cls;
}

void hf_find_classes(void) {
    hf_classes = (HfClasses){
        .constant_string = find("NSConstantString"),
        .mutable_string = find("GSMutableString"),
        .narrow_inline_string = find("GSCInlineString"),
        .narrow_buffer_string = find("GSCBufferString"),
        .narrow_substring = find("GSCSubString"),
        .wide_inline_string = find("GSUInlineString"),
        .wide_buffer_string = find("GSUnicodeBufferString"),
        .wide_substring = find("GSUnicodeSubString"),
        .boolean = find("__NSCFBoolean"),
        .int_number = find("NSIntNumber"),
        .long_number = find("NSLongLongNumber"),
        .double_number = find("NSDoubleNumber"),
        .array = find("GSArray"),
        .inline_array = find("GSInlineArray"),
        .mutable_array = find("GSMutableArray"),
        .dictionary = find("GSDictionary"),
        .mutable_dictionary = find("GSMutableDictionary"),
        .character_set = find("NSBitmapCharSet"),
        .standard_character_set = find("_GSStaticCharSet"),
        .mutable_character_set = find("NSMutableBitmapCharSet"),
        .inverted_character_set = find("GSInvertedCharSet"),
    };
    hf_classes.lowest = lowest;
    hf_classes.span = highest - lowest;
}
