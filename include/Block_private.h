// The layout of a block, under the header name that other blocks runtimes use.
#pragma once
#include "objc/blocks_private.h"
