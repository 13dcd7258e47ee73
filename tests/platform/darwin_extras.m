// Darwin's locales and system values, stream ciphers, property lists, and the signatures of blocks.
// test: requires foundation
// test: flags --gnustep
#import "check.h"
#import <CommonCrypto/CommonCrypto.h>
#import <Foundation/Foundation.h>

#include <AssertMacros.h>
#include <Block_private.h>
#include <sys/sysctl.h>
#include <vis.h>
#include <xlocale.h>

static void library(void) {
    struct tm time = {0};
    CHECK(strptime_l("1970-01-01T00:00:05-0100", "%FT%T%z", &time, NULL));
    CHECK_EQUAL(mktime(&time), 3605);
    char text[32];
    snprintf_l(text, sizeof text, NULL, "%.1f", strtod_l("1.5", NULL, NULL));
    CHECK_TEXT(text, "1.5");
    strvis(text, "a\tb", VIS_WHITE | VIS_CSTYLE);
    CHECK_TEXT(text, "a\\tb");
    int page = 0;
    size_t size = 0;
    CHECK(sysctlbyname("hw.pagesize", NULL, &size, NULL, 0) == 0 && size == sizeof page);
    CHECK(sysctl((int[]){CTL_HW, HW_PAGESIZE}, 2, &page, &size, NULL, 0) == 0 && page == getpagesize());
    CHECK(sysctlbyname("hw.nothing", NULL, &size, NULL, 0) == -1 && errno == ENOENT);
}

// Encrypts zeros in two uneven pieces, and decrypts the result in place.
static void check_cipher(CCMode mode, CCAlgorithm algorithm, const char *expected) {
    const char *key = "0123456789abcdef", *vector = "fedcba987654321\xff";
    uint8_t data[24] = {0};
    for (CCOperation operation = kCCEncrypt; operation <= kCCDecrypt; operation++) {
        CCCryptorRef cryptor;
        size_t written;
        CHECK(!CCCryptorCreateWithMode(operation, mode, algorithm, ccNoPadding, vector, key, 16, NULL, 0, 0, 0,
                                       &cryptor));
        CHECK(!CCCryptorUpdate(cryptor, data, 8, data, 8, &written) &&
              !CCCryptorUpdate(cryptor, data + 8, 16, data + 8, 16, &written));
        CCCryptorRelease(cryptor);
        NSString *text = [[NSData dataWithBytes:data length:sizeof data] base64EncodedStringWithOptions:0];
        CHECK_TEXT(text.UTF8String, operation == kCCEncrypt ? expected : "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA");
    }
}

// The values are OpenSSL's.
static void ciphers(void) {
    check_cipher(kCCModeCTR, kCCAlgorithmAES, "kqTS3oCfMOwBeDPSLJu5FrXMIf8lp25b");
    check_cipher(kCCModeCFB, kCCAlgorithmAES, "kqTS3oCfMOwBeDPSLJu5FjkiB7maN1XN");
    check_cipher(kCCModeCFB8, kCCAlgorithmAES, "kncB9Z8lwprmcDAXT/Q91Jx60ynZnLnQ");
    check_cipher(kCCModeOFB, kCCAlgorithmAES, "kqTS3oCfMOwBeDPSLJu5FjkiB7maN1XN");
    check_cipher(kCCModeRC4, kCCAlgorithmRC4, "hGhAWf1OoJgJ9lqewJNTReLtKNCMMftq");
    check_cipher(kCCModeCBC, kCCAlgorithmBlowfish, "yWKz1BhlyKfFGJwXgJrKASVgzejPVQf0");
    check_cipher(kCCModeCBC, kCCAlgorithmCAST, "MY0zvBkOKghVxue6P9Lik+pDaw9dAlwG");
    check_cipher(kCCModeCBC, kCCAlgorithmRC2, "RIiaw7o75SScKYeY3djgFLl3m/fg3EmB");
}

static void core_foundation(void) {
    NSArray *list = @[ @{@"a" : @[ @1 ]} ];
    NSArray *copy = CFBridgingRelease(
        CFPropertyListCreateDeepCopy(NULL, (__bridge CFTypeRef)list, kCFPropertyListMutableContainers));
    [copy[0][@"a"] addObject:@2];
    CFDataRef data =
        CFPropertyListCreateData(NULL, (__bridge CFTypeRef)copy, kCFPropertyListBinaryFormat_v1_0, 0, NULL);
    CHECK([CFBridgingRelease(CFPropertyListCreateWithData(NULL, data, 0, NULL, NULL)) isEqual:@[
        @{@"a" : @[ @1, @2 ]}
    ]]);
    CFRelease(data);
    CFMutableCharacterSetRef set = CFCharacterSetCreateMutable(NULL);
    CFCharacterSetAddCharactersInRange(set, CFRangeMake('a', 2));
    CFCharacterSetInvert(set);
    CHECK(CFCharacterSetIsCharacterMember(set, 'c') && !CFCharacterSetIsCharacterMember(set, 'b'));
    CFRelease(set);
    CHECK([CFBridgingRelease(CFURLCopyPath((__bridge CFURLRef)[NSURL URLWithString:@"x://h/a%20b/"]))
        isEqual:@"/a%20b/"]);
    CHECK([(__bridge NSString *)kCFErrorUnderlyingErrorKey isEqual:NSUnderlyingErrorKey]);
}

static void paragraphs(void) {
    CFStringTokenizerRef tokenizer = CFStringTokenizerCreate(NULL, CFSTR("one\r\ntwo words\nend"), CFRangeMake(0, 18),
                                                             kCFStringTokenizerUnitParagraph, NULL);
    CHECK(CFStringTokenizerGoToTokenAtIndex(tokenizer, 7));
    CFRange token = CFStringTokenizerGetCurrentTokenRange(tokenizer);
    CHECK(token.location == 5 && token.length == 10);
    __Require_noErr_Quiet(CFStringTokenizerAdvanceToNextToken(tokenizer), advanced);
    FAIL("the last paragraph is missing");
advanced:
    CFRelease(tokenizer);
}

int main(void) {
    @autoreleasepool {
        library();
        ciphers();
        paragraphs();
        core_foundation();
        id block = ^(NSError *error) {
        };
        CHECK(strstr(_Block_signature((__bridge void *)block), "@\"NSError\""));
    }
}
