#include "class/category.h"
#include "class/methods.h"
#include "class/properties.h"
#include "class/protocols.h"

void hf_category_attach(const struct objc_category *category, Class cls) {
    cls->info->has_categories = cls->isa->info->has_categories = true;
    hf_class_add_methods(cls, category->methods[false]);
    hf_class_add_methods(cls->isa, category->methods[true]);
    hf_class_push_properties(cls, category->properties[false]);
    hf_class_push_properties(cls->isa, category->properties[true]);
    hf_class_push_protocols(cls, category->protocols);
}
