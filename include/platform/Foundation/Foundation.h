// GNUstep Base's Foundation, with what Apple's also brings. Base itself includes Core Foundation and dispatch.
#ifndef HOLDFAST_FOUNDATION_H
#define HOLDFAST_FOUNDATION_H
#include_next <Foundation/Foundation.h>

#include <CoreGraphics/CGGeometry.h>
#include <Foundation/NSHFSFileTypes.h>

#include <Foundation/additions/names.h>

#include <Foundation/additions/archives.h>
#include <Foundation/additions/calendars.h>
#include <Foundation/additions/collections.h>
#include <Foundation/additions/connections.h>
#include <Foundation/additions/encoding_detection.h>
#include <Foundation/additions/file_changes.h>
#include <Foundation/additions/files.h>
#include <Foundation/additions/handlers.h>
#include <Foundation/additions/locales.h>
#include <Foundation/additions/objects.h>
#include <Foundation/additions/ordered_relationships.h>
#include <Foundation/additions/predicates.h>
#include <Foundation/additions/requests.h>
#include <Foundation/additions/strings.h>

#endif
