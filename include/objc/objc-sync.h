// The calls behind @synchronized.
#pragma once
#include "objc-types.h"

OBJC_API_BEGIN

enum { OBJC_SYNC_SUCCESS = 0, OBJC_SYNC_NOT_OWNING_THREAD_ERROR = -1 };

/// Takes the recursive lock that belongs to `object`. For nil it does nothing.
int objc_sync_enter(id _Nullable object);
/// Undoes one objc_sync_enter. Returns OBJC_SYNC_NOT_OWNING_THREAD_ERROR if this thread does not hold the lock.
int objc_sync_exit(id _Nullable object);

OBJC_API_END
