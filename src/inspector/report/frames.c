#include "inspector/report/frames.h"

#include "common/map.h"

json_t *frame_json(const Frame *frame) {
    static Map known;
    if (!frame) return json_null();
    void **slot = map_slot(&known, (uintptr_t)frame);
    if (!*slot)
        *slot = json_pack("{so so so so sI}", "function", json_text(frame->function), "file", json_text(frame->file),
                          "line", frame->file ? json_integer(frame->line) : json_null(), "image",
                          json_text(frame->image), "offset", (json_int_t)frame->offset);
    return json_incref(*slot);
}

static void add_frame(const Frame *frame, void *array) { json_array_append_new(array, frame_json(frame)); }

json_t *stack_json(Stack stack) {
    json_t *frames = json_array();
    stack_each_frame(stack, add_frame, frames);
    return frames;
}

void say_frame(const json_t *frame) {
    const char *function = text_of(frame, "function"), *file = text_of(frame, "file"), *image = text_of(frame, "image");
    if (!json_is_object(frame)) {
        say("an unknown place");
        return;
    }
    say("%s (" PLACE, function ? function : "??");
    if (file)
        say("%s:%lld", file, number_of(frame, "line"));
    else
        say("%s+%#llx", image ? image : "", number_of(frame, "offset"));
    say(PLAIN ")");
}

void say_stack(const char *heading, const json_t *stack) {
    if (!json_array_size(stack)) return;
    say("  %s\n", heading);
    for (size_t i = 0; i < json_array_size(stack); i++) {
        say("    ");
        say_frame(json_array_get(stack, i));
        say("\n");
    }
}
