#include "decimal.h"

#include <stdint.h>

enum {
    /* The last power of ten that a double holds exactly. */
    MAX_POWER = 22
};

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

/* Appends a run of digits while they fit. Returns how many did. */
static int take_digits(const char **text, uint64_t *value) {
    const char *at = *text;
    uint64_t sum = *value;
    for (; is_digit(*at) && sum < UINT64_MAX / 10; at++) sum = 10 * sum + (uint64_t)(*at - '0');
    const int taken = (int)(at - *text);
    *text = at;
    *value = sum;
    return taken;
}

static int take_sign(const char **text) {
    const char first = **text;
    if (first == '-' || first == '+') ++*text;
    return first == '-' ? -1 : 1;
}

bool oc__read_decimal(const char *word, double *number) {
    static const double powers[MAX_POWER + 1] = { 1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                  1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                  1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22 };
    const int sign = take_sign(&word);
    uint64_t digits = 0;
    int power = 0;
    if (!take_digits(&word, &digits)) return false;
    if (*word == '.') {
        word++;
        power = -take_digits(&word, &digits);
        while (is_digit(*word)) word++;
    }
    if (*word == 'e' || *word == 'E') {
        word++;
        const int exponent_sign = take_sign(&word);
        uint64_t exponent = 0;
        if (!take_digits(&word, &exponent) || exponent > MAX_POWER) return false;
        power += exponent_sign * (int)exponent;
    }
    if (*word || power < -MAX_POWER || power > MAX_POWER) return false;
    *number = sign * (power < 0 ? (double)digits / powers[-power] : (double)digits * powers[power]);
    return true;
}
