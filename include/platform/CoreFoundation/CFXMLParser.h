// XML's entities. The parser itself is Foundation's.
#pragma once
#include <CoreFoundation/CFDictionary.h>
#include <CoreFoundation/CFString.h>

CF_API_BEGIN

/// Replaces XML's five special characters. As on a Mac, `entities` is not used.
CFStringRef CFXMLCreateStringByEscapingEntities(CFAllocatorRef allocator, CFStringRef string, CFDictionaryRef entities);

/// Replaces numeric references, XML's five entities, and those that `entities` maps from name to text. Others stay.
CFStringRef CFXMLCreateStringByUnescapingEntities(CFAllocatorRef allocator, CFStringRef string,
                                                  CFDictionaryRef entities);

CF_API_END
