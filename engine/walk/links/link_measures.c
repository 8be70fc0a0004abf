#include "walk/links/link_measures.h"

#include <math.h>

#define LONGEST_RIDE 3600.0

typedef struct limit {
    const double *number;
    double least, most;
    const char *what, *unit;
} limit;

const double *find_bad_measure(link_measures m, throng_error *error) {
    const limit limits[] = {
        {m.every, 0, LONGEST_RIDE, "'every'", " s"},  {m.takes, 0, LONGEST_RIDE, "'takes'", " s"},
        {m.width, 0.5, 100, "the width", " m"},       {m.length, 0.1, 1000, "the length", " m"},
        {m.rise, 0.01, 1000, "the rise", " m"},       {m.speed, 0.1, 20, "the speed", " m/s"},
        {m.up_factor, 0.1, 2, "'up_factor'", ""},     {m.down_factor, 0.1, 2, "'down_factor'", ""},
        {m.doors, 0.1, 600, "the doors' time", " s"}, {m.cost, 0.1, 1000, "the cost", ""}};
    for (const limit *own = limits; own < limits + sizeof limits / sizeof *limits; own++) {
        double value = own->number == m.rise ? fabs(*m.rise) : *own->number;
        if (value == 0 || (value >= own->least && value <= own->most))
            continue;
        if (own->least == 0)
            (void)REFUSE(error, "'every' and 'takes' must be above 0 and up to %g s", own->most);
        else
            (void)REFUSE(error, "%s must be from %g to %g%s, not %g", own->what, own->least,
                         own->most, own->unit, value);
        return own->number;
    }
    if (*m.length == 0 || fabs(*m.rise) <= *m.length)
        return NULL;
    (void)REFUSE(error, "a rise of %g m is more than the length, which is along the slope",
                 fabs(*m.rise));
    return m.rise;
}
