#include "base/random.h"

#include <string.h>

static const double LN_2 = 0.6931471805599453;

/* libm's last bit differs between machines; these plain operations do not. `x` is positive. */
static double logarithm(double x) {
    /* Split x into 2^exponent times a part between sqrt(1/2) and sqrt(2). */
    const uint64_t root_half = UINT64_C(0x3FE6A09E667F3BCD);
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    int64_t exponent = (int64_t)(bits - root_half) >> 52;
    bits -= (uint64_t)exponent << 52;
    memcpy(&x, &bits, sizeof x);

    /* log x = 2 artanh s, whose series is good to 1e-11 after six terms. */
    double s = (x - 1) / (x + 1), q = s * s;
    double series = 1 + q * (1.0 / 3 + q * (1.0 / 5 + q * (1.0 / 7 + q * (1.0 / 9 + q / 11))));
    return (double)exponent * LN_2 + 2 * s * series;
}

double random_exponential(uint64_t bits) {
    return -logarithm(random_unit(bits));
}
