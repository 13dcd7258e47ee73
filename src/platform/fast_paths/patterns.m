#include "patterns.h"
#include "text.h"
#include <pthread.h>

enum { slot_count = 61, longest_kept = 2048 };

// A clone shares the compiled pattern with its original, and may outlive it.
static URegularExpression *slots[slot_count];

// It is only ever tried, so no thread waits for it, even in the child of a fork.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static URegularExpression *clone_if_same(URegularExpression *kept, const UChar *pattern, int32_t length,
                                         uint32_t flags) {
    UErrorCode status = U_ZERO_ERROR;
    int32_t kept_length;
    if (!kept || (uint32_t)uregex_flags(kept, &status) != flags) return NULL;
    const UChar *kept_pattern = uregex_pattern(kept, &kept_length, &status);
    if (kept_length != length || memcmp(kept_pattern, pattern, (size_t)length * sizeof(UChar)) != 0) return NULL;
    return uregex_clone(kept, &status);
}

URegularExpression *hf_open_pattern(const UChar *pattern, int32_t length, uint32_t flags, UParseError *place,
                                    UErrorCode *status) {
    if (length <= 0 || length > longest_kept || pthread_mutex_trylock(&lock) != 0)
        return uregex_open(pattern, length, flags, place, status);
    URegularExpression **slot = &slots[(hf_text_hash((HfText){pattern, (size_t)length, true}) + flags) % slot_count];
    URegularExpression *regex = clone_if_same(*slot, pattern, length, flags);
    if (!regex && (regex = uregex_open(pattern, length, flags, place, status))) {
        UErrorCode ignored = U_ZERO_ERROR;
        uregex_close(*slot);
        *slot = uregex_clone(regex, &ignored);
    }
    pthread_mutex_unlock(&lock);
    return regex;
}
