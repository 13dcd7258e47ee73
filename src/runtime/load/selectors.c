// The constructor that the plug-in gives an image calls this, before any other constructor of that image.
#include "load/start.h"
#include "model/selector.h"

// `inside` is any address in the image, since one that has no slots passes null for both bounds.
HF_EXPORT void __holdfast_load_selectors(SEL *first, SEL *end, const void *inside);

void __holdfast_load_selectors(SEL *first, SEL *end, const void *inside) {
    hf_selectors_fill_slots(hf_start_loading(inside), first, end);
}
