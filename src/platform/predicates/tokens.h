#import <Foundation/Foundation.h>

// Splits a predicate's format. A word or a sign becomes a string. A literal or an argument becomes an expression.
// `argument` is called for each conversion, such as "%ld", in order.
NSArray *hf_format_tokens(NSString *format, id(NS_NOESCAPE ^ argument)(NSString *conversion));

// Takes the argument for a conversion from the list, as an object.
id hf_take_argument(NSString *conversion, va_list *arguments);
