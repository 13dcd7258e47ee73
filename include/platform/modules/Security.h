// What `@import Security;` brings.
@import Foundation;
#include <Security/Security.h>
