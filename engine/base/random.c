#include "base/random.h"

#include <math.h>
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

/* One logarithm serves them all: no factor is under 2^-53, so the product cannot underflow. */
double random_exponential_sum(const uint64_t bits[SUMMED_DRAWS]) {
    double product = 1;
    for (int i = 0; i < SUMMED_DRAWS; i++)
        product *= random_unit(bits[i]);
    return -logarithm(product);
}

/* With the same care as `logarithm`, and good to 1e-12. */
static double exponential(double x) {
    x = x < -700 ? -700 : x > 700 ? 700 : x;
    int64_t exponent = (int64_t)(x / LN_2 + (x < 0 ? -0.5 : 0.5));
    double rest = x - (double)exponent * LN_2, series = 1, scale;
    for (int term = 10; term > 0; term--)
        series = 1 + series * rest * (1.0 / term);
    uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    memcpy(&scale, &bits, sizeof scale);
    return series * scale;
}

/* Marsaglia's polar method. A square root is exact, and so the same everywhere. */
static double random_normal(uint64_t bits) {
    for (;; bits = draw(bits, 2)) {
        double x = 2 * random_unit(bits) - 1, y = 2 * random_unit(draw(bits, 1)) - 1;
        double squared = x * x + y * y;
        if (squared < 1)
            return x * sqrt(-2 * logarithm(squared) / squared);
    }
}

double random_lognormal(uint64_t bits, double mean, double deviation) {
    double variance = logarithm(1 + deviation / mean * (deviation / mean));
    return mean * exponential(sqrt(variance) * random_normal(bits) - variance / 2);
}

double random_cut_normal(uint64_t bits, double mean, double deviation) {
    for (;; bits = draw(bits, 3)) {
        double value = mean + deviation * random_normal(bits);
        if (value >= 0)
            return value;
    }
}

/* The share of the curve above 0 is 1/2 + density * (z + z^3/3 + z^5/15 + ...). Beyond six
 * deviations the cut moves the mean by a billionth of itself. */
double cut_normal_mean(double mean, double deviation) {
    if (mean >= 6 * deviation)
        return mean;
    double z = mean / deviation, density = exponential(-z * z / 2) * 0.3989422804014327, series = 0;
    double term = z;
    for (int odd = 3; term > series * 1e-12; odd += 2) {
        series += term;
        term *= z * z / odd;
    }
    return mean + deviation * density / (0.5 + density * series);
}

double random_triangular(uint64_t bits, double least, double likeliest, double most) {
    double width = most - least, area = random_unit(bits) * width;
    return area < likeliest - least ? least + sqrt(area * (likeliest - least))
                                    : most - sqrt((width - area) * (most - likeliest));
}
