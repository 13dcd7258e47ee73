// Divides text into words, sentences or the pieces between possible line breaks, by Unicode's rules.
#ifndef __COREFOUNDATION_CFSTRINGTOKENIZER__
#define __COREFOUNDATION_CFSTRINGTOKENIZER__
#include <CoreFoundation/CFString.h>

CF_API_BEGIN

typedef struct CF_BRIDGED_MUTABLE_TYPE(id) __CFStringTokenizer *CFStringTokenizerRef;

/// The first skips what lies between words, and the last does not.
enum {
    kCFStringTokenizerUnitWord = 0,
    kCFStringTokenizerUnitSentence = 1,
    kCFStringTokenizerUnitParagraph = 2,
    kCFStringTokenizerUnitLineBreak = 3,
    kCFStringTokenizerUnitWordBoundary = 4,
};

typedef CF_OPTIONS(CFOptionFlags, CFStringTokenizerTokenType) {
    kCFStringTokenizerTokenNone,
    kCFStringTokenizerTokenNormal
};

CFTypeID CFStringTokenizerGetTypeID(void);
CFStringTokenizerRef CFStringTokenizerCreate(CFAllocatorRef allocator, CFStringRef string, CFRange range,
                                             CFOptionFlags unit, CFLocaleRef locale);
void CFStringTokenizerSetString(CFStringTokenizerRef tokenizer, CFStringRef string, CFRange range);
CFStringTokenizerTokenType CFStringTokenizerAdvanceToNextToken(CFStringTokenizerRef tokenizer);
CFStringTokenizerTokenType CFStringTokenizerGoToTokenAtIndex(CFStringTokenizerRef tokenizer, CFIndex index);
CFRange CFStringTokenizerGetCurrentTokenRange(CFStringTokenizerRef tokenizer);

CF_API_END

#endif
