// objc_msgSend and its kin, which <objc/objc-dispatch.h> declares, with the rest of the interface.
#pragma once
#include "runtime.h"
