#include "builder.h"
#import <Foundation/NSException.h>

static void grow(HfBuilder *builder, size_t needed, bool wide) {
    size_t capacity = needed > builder->capacity ? needed + builder->length : builder->capacity;
    bool must_move = builder->units == builder->first_units || wide != builder->wide;
    void *units = realloc(must_move ? NULL : builder->units, capacity << wide);
    if (!units) [NSException raise:NSMallocException format:@"No memory for %zu characters", capacity];
    if (must_move) {
        hf_text_store(hf_built(builder), units, wide);
        hf_builder_end(builder);
    }
    builder->units = units;
    builder->capacity = capacity;
    builder->wide = wide;
}

void hf_append_in_general(HfBuilder *builder, HfText text) {
    bool wide = builder->wide || !hf_text_is_latin1(text);
    size_t needed = builder->length + text.length;
    if (needed > builder->capacity || wide != builder->wide) grow(builder, needed, wide);
    hf_text_store(text, (char *)builder->units + (builder->length << wide), wide);
    builder->length = needed;
}

void hf_append_string(HfBuilder *builder, NSString *string) {
    HfText text;
    uint64_t room;
    if (hf_view(string, &text, &room)) {
        hf_append(builder, text);
        return;
    }
    enum { piece_length = 128 };
    unichar piece[piece_length];
    NSUInteger length = [string length];
    for (NSUInteger start = 0; start < length; start += piece_length) {
        NSRange range = NSMakeRange(start, MIN(length - start, (NSUInteger)piece_length));
        [string getCharacters:piece range:range];
        hf_append(builder, (HfText){piece, range.length, true});
    }
}
