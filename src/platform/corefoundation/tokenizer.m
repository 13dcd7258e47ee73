// CFStringTokenizer, on ICU's break iterators.
#import "bridge.h"

#include <unicode/ubrk.h>

@interface HfStringTokenizer : NSObject {
  @public
    UBreakIterator *_breaks;
    UniChar *_characters; // those of the range, which starts at `_offset` in the string
    CFIndex _offset, _length;
    CFRange _token;
    bool _wantsOnlyWords;
}
@end

@implementation HfStringTokenizer
- (void)dealloc {
    ubrk_close(_breaks);
    free(_characters);
    [super dealloc];
}
@end

static UBreakIteratorType break_type(CFOptionFlags unit) {
    switch (unit) {
    case kCFStringTokenizerUnitWord:
    case kCFStringTokenizerUnitWordBoundary: return UBRK_WORD;
    case kCFStringTokenizerUnitSentence: return UBRK_SENTENCE;
    case kCFStringTokenizerUnitLineBreak: return UBRK_LINE;
    default: hf_misuse("CFStringTokenizerCreate: %lu is none of the kCFStringTokenizerUnit constants", unit);
    }
}

static UBreakIterator *open_breaks(CFOptionFlags unit, const char *locale, UErrorCode *status) {
    if (unit != kCFStringTokenizerUnitParagraph) return ubrk_open(break_type(unit), locale, NULL, 0, status);
    const UChar *rules = u"$End = [\\r\\n\\u2029]; [^$End]* (\\r\\n | $End)?;";
    return ubrk_openRules(rules, -1, NULL, 0, NULL, status);
}

CFTypeID CFStringTokenizerGetTypeID(void) { return (CFTypeID)[HfStringTokenizer class]; }

CFStringTokenizerRef CFStringTokenizerCreate(__unused CFAllocatorRef allocator, CFStringRef string, CFRange range,
                                             CFOptionFlags unit, CFLocaleRef locale) {
    @autoreleasepool {
        HfStringTokenizer *tokenizer = [[HfStringTokenizer new] autorelease];
        UErrorCode status = U_ZERO_ERROR;
        const char *name = [(NSLocale *)locale localeIdentifier].UTF8String ?: "";
        tokenizer->_breaks = open_breaks(unit, name, &status);
        if (U_FAILURE(status)) return NULL;
        tokenizer->_wantsOnlyWords = unit == kCFStringTokenizerUnitWord;
        CFStringTokenizerSetString((CFStringTokenizerRef)tokenizer, string, range);
        return (CFStringTokenizerRef)[tokenizer retain];
    }
}

void CFStringTokenizerSetString(CFStringTokenizerRef tokenizer, CFStringRef string, CFRange range) {
    HfStringTokenizer *object = (HfStringTokenizer *)tokenizer;
    UniChar *characters = hf_copy_characters(string, range);
    UErrorCode status = U_ZERO_ERROR;
    ubrk_setText(object->_breaks, characters, (int32_t)range.length, &status);
    free(object->_characters);
    object->_characters = characters;
    object->_offset = range.location;
    object->_length = range.length;
    object->_token = CFRangeMake(kCFNotFound, 0);
}

CFStringTokenizerTokenType CFStringTokenizerAdvanceToNextToken(CFStringTokenizerRef tokenizer) {
    HfStringTokenizer *object = (HfStringTokenizer *)tokenizer;
    int32_t start = ubrk_current(object->_breaks);
    for (int32_t end; (end = ubrk_next(object->_breaks)) != UBRK_DONE; start = end) {
        if (object->_wantsOnlyWords && ubrk_getRuleStatus(object->_breaks) < UBRK_WORD_NONE_LIMIT) continue;
        object->_token = CFRangeMake(object->_offset + start, end - start);
        return kCFStringTokenizerTokenNormal;
    }
    object->_token = CFRangeMake(kCFNotFound, 0);
    return kCFStringTokenizerTokenNone;
}

CFStringTokenizerTokenType CFStringTokenizerGoToTokenAtIndex(CFStringTokenizerRef tokenizer, CFIndex index) {
    HfStringTokenizer *object = (HfStringTokenizer *)tokenizer;
    CFIndex position = index - object->_offset;
    if (position >= 0 && position < object->_length) {
        if (!ubrk_isBoundary(object->_breaks, (int32_t)position)) ubrk_previous(object->_breaks);
        if (CFStringTokenizerAdvanceToNextToken(tokenizer) && object->_token.location <= index)
            return kCFStringTokenizerTokenNormal;
    }
    object->_token = CFRangeMake(kCFNotFound, 0);
    return kCFStringTokenizerTokenNone;
}

CFRange CFStringTokenizerGetCurrentTokenRange(CFStringTokenizerRef tokenizer) {
    return ((HfStringTokenizer *)tokenizer)->_token;
}
