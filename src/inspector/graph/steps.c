#include "inspector/graph/steps.h"

PathStep step_for(const Graph *graph, const Node *node, Edge edge) {
    PathStep step = {node, .by_association = edge.word == BY_ASSOCIATION, .is_certain = true, .repeat = 1};
    if (step.by_association || !node_is_object(node)) return step;
    // Which of a library's ivars leads into its storage would mean nothing to the reader.
    bool leads_to_memory = graph->nodes[edge.target].kind == NODE_MEMORY;
    if (node->layout->is_collection || (leads_to_memory && node->layout->origin == ORIGIN_LIBRARY)) return step;
    step.offset = (size_t)edge.word * WORD;
    const Field *field = node_is_block(node) ? NULL : field_at(node->layout, step.offset);
    step.ivar = field ? field->name : NULL;
    return step;
}

char *step_label(const PathStep *step) {
    const char *name = node_name(step->node);
    if (step->by_association) return format("%s.(association)", name);
    return step->ivar ? format("%s.%s", name, step->ivar) : format("%s", name);
}

static json_t *step_json(const PathStep *step) {
    return json_pack("{so so so sb sb sI}", "label", json_text(step_label(step)), "class",
                     json_text(node_name(step->node)), "ivar", json_text(step->ivar), "association",
                     step->by_association, "certain", step->is_certain, "repeat", (json_int_t)step->repeat);
}

json_t *steps_json(const PathStep *steps, size_t count, size_t most, const Node *last, const StepDetails *details) {
    json_t *list = json_array();
    const char *path = "";
    size_t length = 0, omitted = 0;
    for (size_t i = 0; i < count; i++) {
        const PathStep *step = &steps[i];
        length += step->repeat;
        if (i >= most) {
            omitted += step->repeat;
            continue;
        }
        json_t *json = step_json(step);
        details->add(json, step, i ? step - 1 : NULL, details->context);
        json_array_append_new(list, json);
        const char *times = step->repeat > 1 ? format(" (%zu times)", step->repeat) : "";
        path = format("%s%s%s -> ", path, text_of(json, "label"), times);
    }
    if (omitted) path = format("%s(%zu more) -> ", path, omitted);
    return json_pack("{so sI sI so}", "path", json_text(format("%s%s", path, node_name(last))), "length",
                     (json_int_t)length, "omitted", (json_int_t)omitted, "steps", list);
}
