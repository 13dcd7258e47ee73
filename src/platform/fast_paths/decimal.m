#include "decimal.h"
#include <math.h>

enum { most_decimals = 19, fraction_bits = 52, exponent_bias = 1023 };

static const uint64_t powers_of_ten[most_decimals + 1] = {
    (uint64_t)1e0,  (uint64_t)1e1,  (uint64_t)1e2,  (uint64_t)1e3,  (uint64_t)1e4,  (uint64_t)1e5,  (uint64_t)1e6,
    (uint64_t)1e7,  (uint64_t)1e8,  (uint64_t)1e9,  (uint64_t)1e10, (uint64_t)1e11, (uint64_t)1e12, (uint64_t)1e13,
    (uint64_t)1e14, (uint64_t)1e15, (uint64_t)1e16, (uint64_t)1e17, (uint64_t)1e18, (uint64_t)1e19,
};

// Writes exactly `count` digits.
static void write_digits(char *text, uint64_t value, size_t count) {
    for (; count > 0; value /= 10) text[--count] = (char)('0' + value % 10);
}

size_t hf_write_unsigned(char *text, unsigned long long value) {
    size_t count = 1;
    while (count <= most_decimals && value >= powers_of_ten[count]) count++;
    write_digits(text, value, count);
    return count;
}

size_t hf_write_signed(char *text, long long value) {
    if (value >= 0) return hf_write_unsigned(text, (unsigned long long)value);
    text[0] = '-';
    return 1 + hf_write_unsigned(text + 1, -(unsigned long long)value);
}

// Multiplies by a power of ten and rounds to the nearest integer, a tie to the even one. The product of a double's
// 53 bits and 64 more fits in 128, so nothing is lost before that rounding.
static bool scale(double magnitude, int decimals, uint64_t *scaled) {
    if (decimals > most_decimals || !(magnitude < 0x1p52)) return false;
    uint64_t bits;
    memcpy(&bits, &magnitude, sizeof bits);
    int shift = exponent_bias + fraction_bits - (int)(bits >> fraction_bits);
    *scaled = 0;
    if (shift >= 128) return true;
    uint64_t leading_one = (uint64_t)1 << fraction_bits;
    unsigned __int128 product = (unsigned __int128)((bits & (leading_one - 1)) | leading_one) * powers_of_ten[decimals];
    unsigned __int128 whole = product >> shift;
    unsigned __int128 rest = product - (whole << shift), half = (unsigned __int128)1 << (shift - 1);
    if (rest > half || (rest == half && whole & 1)) whole++;
    *scaled = (uint64_t)whole;
    return whole <= UINT64_MAX;
}

size_t hf_write_fixed(char *text, double value, int decimals) {
    uint64_t scaled;
    if (!scale(fabs(value), decimals, &scaled)) return 0;
    size_t length = 0;
    if (signbit(value)) text[length++] = '-';
    length += hf_write_unsigned(text + length, scaled / powers_of_ten[decimals]);
    if (decimals == 0) return length;
    text[length++] = '.';
    write_digits(text + length, scaled, (size_t)decimals);
    return length + (size_t)decimals;
}

size_t hf_write_general(char *text, double value, int precision) {
    if (value == 0) return hf_write_fixed(text, value, 0);
    double magnitude = fabs(value);
    if (precision < 1 || precision > most_decimals) return 0;
    // Beyond these bounds, the text has an exponent or may round up to need one.
    if (!(magnitude >= 1e-4 && magnitude < (double)powers_of_ten[precision] - 1)) return 0;
    // Each of these three doubles is just above the power that it stands for, so the comparisons are exact.
    int whole_digits = -(magnitude < 1e-1) - (magnitude < 1e-2) - (magnitude < 1e-3);
    while (whole_digits >= 0 && magnitude >= (double)powers_of_ten[whole_digits]) whole_digits++;
    int decimals = precision - whole_digits;
    size_t length = hf_write_fixed(text, value, decimals);
    if (length == 0 || decimals == 0) return length;
    while (text[length - 1] == '0') length--;
    return text[length - 1] == '.' ? length - 1 : length;
}

// An integer below 2^53 and a small power of ten are both exact, so their quotient is rounded only once.
bool hf_read_decimal(HfText text, double *value) {
    if (text.length == 0 || text.length > most_decimals) return false;
    bool is_negative = hf_text_at(text, 0) == '-', has_point = false, has_digit = false;
    uint64_t digits = 0;
    size_t decimals = 0;
    for (size_t i = is_negative; i < text.length; i++) {
        unichar unit = hf_text_at(text, i);
        if (unit == '.' && !has_point) {
            has_point = true;
            continue;
        }
        if (unit < '0' || unit > '9') return false;
        digits = digits * 10 + (unit - '0');
        decimals += has_point;
        has_digit = true;
    }
    if (!has_digit || digits >> (fraction_bits + 1)) return false;
    double magnitude = (double)digits / (double)powers_of_ten[decimals];
    *value = is_negative ? -magnitude : magnitude;
    return true;
}
