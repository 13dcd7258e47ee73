#include "count/immortal.h"

id (*hf_retain_immortal)(id object, const void *caller);
