/* Seventeen correctly rounded digits identify a double, and for everyday sizes 128-bit integers
 * give them exactly. Fifteen are used where they will do, which one division can tell:
 * W. D. Clinger, "How to read floating point numbers accurately", PLDI (1990). */
#include "base/decimal.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

__extension__ typedef unsigned __int128 wide;

static const double SMALLEST = 1e-6, LARGEST = 1e14;

/* All exact as doubles. */
static const double POWERS_OF_TEN[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                       1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* digits / 10^decimals */
struct decimal {
    uint64_t digits;
    int decimals;
};

static struct decimal rounded(uint64_t mantissa, int shift, int decimals)
{
    const int half = decimals / 2;
    const wide scaled =
        (wide)mantissa * (uint64_t)POWERS_OF_TEN[half] * (uint64_t)POWERS_OF_TEN[decimals - half];
    return (struct decimal){(uint64_t)(((scaled >> (shift - 1)) + 1) >> 1), decimals};
}

/* Of a number that is not whole. */
static struct decimal trimmed(struct decimal decimal)
{
    for (; decimal.digits % 10000 == 0; decimal.decimals -= 4)
        decimal.digits /= 10000;
    for (; decimal.digits % 10 == 0; decimal.decimals--)
        decimal.digits /= 10;
    return decimal;
}

static struct decimal decimal_of(double size)
{
    if (size == (double)(int64_t)size)
        return (struct decimal){(uint64_t)size, 0};
    int exponent;
    const uint64_t mantissa = (uint64_t)(frexp(size, &exponent) * 0x1p53);
    int decimals = 16 - (int)floor(exponent * (M_LN2 / M_LN10));
    if (size * POWERS_OF_TEN[decimals] < 1e16)
        decimals++;
    const struct decimal full = rounded(mantissa, 53 - exponent, decimals);
    const struct decimal brief = {(full.digits + 50) / 100, decimals - 2};
    return trimmed((double)brief.digits / POWERS_OF_TEN[brief.decimals] == size ? brief : full);
}

char *decimal_write(char *out, double number)
{
    const double size = fabs(number);
    if (size != 0 && !(size > SMALLEST && size < LARGEST))
        return out + snprintf(out, DECIMAL_CAPACITY, "%.17g", number);

    struct decimal decimal = decimal_of(size);
    char buffer[DECIMAL_CAPACITY];
    char *const end = buffer + sizeof buffer, *first = end;
    for (int i = 0; i < decimal.decimals; i++, decimal.digits /= 10)
        *--first = (char)('0' + decimal.digits % 10);
    if (decimal.decimals > 0)
        *--first = '.';
    do
        *--first = (char)('0' + decimal.digits % 10);
    while (decimal.digits /= 10);
    if (number < 0)
        *--first = '-';
    memcpy(out, first, end - first);
    return out + (end - first);
}
