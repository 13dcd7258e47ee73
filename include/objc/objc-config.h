// Another name for <objc/objc-visibility.h>.
#pragma once
#include "objc-visibility.h"
