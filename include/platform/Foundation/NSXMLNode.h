// Hides XQuery, which Base does not implement.
// A declaration cannot be taken back, so it gets another name while Base's header is read.
#ifndef HOLDFAST_NSXMLNODE_H
#define HOLDFAST_NSXMLNODE_H

#pragma push_macro("objectsForXQuery")
#undef objectsForXQuery
#define objectsForXQuery holdfast_unimplemented_objectsForXQuery
#include_next <Foundation/NSXMLNode.h>
#pragma pop_macro("objectsForXQuery")

#endif
