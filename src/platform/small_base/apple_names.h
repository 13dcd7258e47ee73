// This library is compiled for the GNUstep ABI. Code compiled for Apple's refers to the same classes by other symbols.
// The compiler's symbol for a metaclass is local, so each of these must follow the @implementation that it names.
#pragma once

#define HF_EXPORT_ALIAS(alias, symbol) __asm__(".globl \"" alias "\"\n.set \"" alias "\", \"" symbol "\"")

#define HF_EXPORT_APPLE_NAMES(name)                                                                                    \
    HF_EXPORT_ALIAS("OBJC_CLASS_$_" #name, "._OBJC_CLASS_" #name);                                                     \
    HF_EXPORT_ALIAS("OBJC_METACLASS_$_" #name, "._OBJC_METACLASS_" #name)
