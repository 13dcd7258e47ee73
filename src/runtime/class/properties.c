#include "class/properties.h"
#include "base/memory.h"
#include "model/attributes.h"

void hf_class_push_properties(Class cls, HfPropertyList *list) {
    if (!list) return;
    list->next = hf_load_relaxed(&cls->info->properties);
    hf_store_release(&cls->info->properties, list);
}

objc_property_t hf_properties_find(HfPropertyList *list, const char *name) {
    for (; list; list = list->next)
        for (int32_t index = 0; index < list->count; index++)
            if (hf_same_text(list->properties[index].name, name)) return &list->properties[index];
    return NULL;
}

objc_property_t *hf_properties_copy(HfPropertyList *list, unsigned *out_count) {
    HfVector properties = {0};
    for (; list; list = list->next)
        hf_vector_append_each(&properties, list->properties, (size_t)list->count, sizeof *list->properties);
    return (objc_property_t *)hf_vector_finish(&properties, out_count);
}

HfPropertyList *hf_property_list_of(const char *name, const char *attributes) {
    HfPropertyList *list = hf_allocate(sizeof *list + sizeof *list->properties);
    list->count = 1;
    list->properties[0].name = hf_lasting_text(name);
    atomic_init(&list->properties[0].attributes, attributes);
    return list;
}

const char *hf_lasting_attributes(const objc_property_attribute_t *attributes, unsigned count) {
    char *joined = hf_attributes_join(attributes, count);
    const char *text = hf_lasting_text(joined);
    hf_free(joined);
    return text;
}

objc_property_t class_getProperty(Class cls, const char *name) {
    objc_property_t property = NULL;
    for (; cls && name && !property; cls = hf_superclass(cls))
        property = hf_properties_find(hf_load_acquire(&cls->info->properties), name);
    return property;
}

objc_property_t *class_copyPropertyList(Class cls, unsigned *outCount) {
    return hf_properties_copy(cls ? hf_load_acquire(&cls->info->properties) : NULL, outCount);
}

BOOL class_addProperty(Class cls, const char *name, const objc_property_attribute_t *attributes,
                       unsigned attributeCount) {
    if (!cls || !name) return NO;
    HF_HOLD(HF_CLASS_LOCK);
    if (class_getProperty(cls, name)) return NO;
    hf_class_push_properties(cls, hf_property_list_of(name, hf_lasting_attributes(attributes, attributeCount)));
    return YES;
}

void class_replaceProperty(Class cls, const char *name, const objc_property_attribute_t *attributes,
                           unsigned attributeCount) {
    if (!cls || !name) return;
    const char *text = hf_lasting_attributes(attributes, attributeCount);
    HF_HOLD(HF_CLASS_LOCK);
    objc_property_t property = hf_properties_find(hf_load_relaxed(&cls->info->properties), name);
    if (property)
        hf_store_release(&property->attributes, text);
    else
        hf_class_push_properties(cls, hf_property_list_of(name, text));
}

const char *property_getName(objc_property_t property) { return property ? property->name : NULL; }
