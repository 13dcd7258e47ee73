#include "fuzzer.h"
#include "model/attributes.h"

static void examine(const char *text) {
    objc_property_t property = &(struct objc_property){.attributes = text};
    unsigned count;
    objc_property_attribute_t *list = property_copyAttributeList(property, &count);
    REQUIRE(count ? list && !list[count].name : !list);
    if (count && *list[0].name) {
        char *value = property_copyAttributeValue(property, list[0].name);
        REQUIRE(value && strcmp(value, list[0].value) == 0);
        free(value);
    }
    // Without quotes and empty attributes, there is only one way to write a list.
    char *joined = hf_attributes_join(list, count);
    if (count && !strchr(text, '"') && !strstr(text, ",,") && *text != ',' && text[strlen(text) - 1] != ',')
        REQUIRE(strcmp(joined, text) == 0);
    free(joined);
    free(list);
}
