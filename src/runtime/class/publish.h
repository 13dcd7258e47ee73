// Giving a class its name, which another class may have already. Everything here needs HF_LOCK_CLASSES.
#pragma once
#include "model/class.h"

// Makes a linked class the one that its name finds. Outside developer mode, a name that is taken stays with its class.
void hf_class_publish(Class cls);

// Says that `image`, or with null a call at run time, defines the name of `first` again.
void hf_class_warn_of_duplicate(Class first, const HfImage *image);
