#include "stopping.h"

#include <math.h>

/* The greatest keeps one wild run from bringing far more seeds than are needed. */
static const double LEAST_GROWTH = 1.5, GREATEST_GROWTH = 4;

double growth_needed(size_t count, double margin, double allowed) {
    double ratio = margin > allowed ? margin / allowed : 0;
    return fmax(ratio * ratio, LEAST_VALUES / (double)count);
}

size_t seeds_after(size_t seeds, double growth, size_t most_seeds) {
    double grown = ceil((double)seeds * fmin(fmax(growth, LEAST_GROWTH), GREATEST_GROWTH));
    return (size_t)fmin(grown, (double)most_seeds);
}
