// Converts numbers of everyday size to decimal text and back, exactly as printf and strtod do in the C locale.
#pragma once
#include "text.h"

// Room for anything that these functions write. They add no NUL, and return the length, or 0 to decline.
enum { HF_NUMBER_SIZE = 48 };

HF_PRIVATE size_t hf_write_unsigned(char *text, unsigned long long value);
HF_PRIVATE size_t hf_write_signed(char *text, long long value);

// As "%.*f" and "%.*g" do.
HF_PRIVATE size_t hf_write_fixed(char *text, double value, int decimals);
HF_PRIVATE size_t hf_write_general(char *text, double value, int precision);

// Reads a text that is all digits, but for a leading minus and a point.
HF_PRIVATE bool hf_read_decimal(HfText text, double *value);
