// Boxes: the objects that _objc_class_for_boxing_foreign_exception puts in place of other languages' exceptions.
#pragma once
#include "exception/exception.h"

// Nil if the exception is not to be boxed.
Class hf_box_class(const struct _Unwind_Exception *foreign);

// Hands the foreign exception to a new box, and returns an exception that carries the box.
struct _Unwind_Exception *hf_box(Class cls, struct _Unwind_Exception *foreign);

// If the object is a box, has it throw the exception that it holds.
void hf_rethrow_if_box(id object);
