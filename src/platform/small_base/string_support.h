// What the library's classes share about strings.
#pragma once
#import "text.h"
#import <Foundation/Foundation.h>

// Gives the literals that the compiler packs into a pointer their class.
void hf_register_tagged_literals(void);

// Both raise an exception that names the method `selector` of `receiver`.
void hf_require_argument(id receiver, SEL selector, const void *argument);
void hf_require_range(id receiver, SEL selector, NSRange range, NSUInteger length);

void hf_append_string(HfText *text, NSString *string);
void hf_append_format(HfText *text, NSString *format, va_list arguments);
// The result comes from malloc.
char *hf_copy_utf8(NSString *string);
