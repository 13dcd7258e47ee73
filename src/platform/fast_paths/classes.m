#include "classes.h"

HfClasses hf_classes;

void hf_find_classes(void) {
    hf_classes = (HfClasses){
        .constant_string = objc_getRequiredClass("NSConstantString"),
        .mutable_string = objc_getRequiredClass("GSMutableString"),
        .narrow_inline_string = objc_getRequiredClass("GSCInlineString"),
        .narrow_buffer_string = objc_getRequiredClass("GSCBufferString"),
        .narrow_substring = objc_getRequiredClass("GSCSubString"),
        .wide_inline_string = objc_getRequiredClass("GSUInlineString"),
        .wide_buffer_string = objc_getRequiredClass("GSUnicodeBufferString"),
        .wide_substring = objc_getRequiredClass("GSUnicodeSubString"),
        .shared_int = objc_getRequiredClass("GSSharedIntNumber"),
        .boolean = objc_getRequiredClass("__NSCFBoolean"),
        .int_number = objc_getRequiredClass("NSIntNumber"),
        .long_number = objc_getRequiredClass("NSLongLongNumber"),
        .double_number = objc_getRequiredClass("NSDoubleNumber"),
        .array = objc_getRequiredClass("GSArray"),
        .inline_array = objc_getRequiredClass("GSInlineArray"),
        .mutable_array = objc_getRequiredClass("GSMutableArray"),
        .dictionary = objc_getRequiredClass("GSDictionary"),
        .mutable_dictionary = objc_getRequiredClass("GSMutableDictionary"),
        .character_set = objc_getRequiredClass("NSBitmapCharSet"),
        .standard_character_set = objc_getRequiredClass("_GSStaticCharSet"),
        .mutable_character_set = objc_getRequiredClass("NSMutableBitmapCharSet"),
    };
}
