// Replacing a class by loading it again.
#pragma once
#include "objc-visibility.h"

enum objc_developer_mode_np { objc_developer_mode_user, objc_developer_mode_developer };

OBJC_API_BEGIN

/// In developer mode, a class that is loaded under a name already in use replaces the old one. If their ivars are the
/// same, the old class gets the new methods, as from a category. Otherwise the name stands for the new class, and
/// existing instances keep the old.
void objc_setDeveloperMode_np(enum objc_developer_mode_np mode);

OBJC_API_END
