#include "units.h"

#include "notes.h"

#include <strings.h>

#define SURVEY_FOOT (1200.0 / 3937)

/* In the order of $INSUNITS, from 1. */
static const unit units[] = {
    {"in", "inches", 0.0254},
    {"ft", "feet", 0.3048},
    {"mi", "miles", 1609.344},
    {"mm", "millimetres", 1e-3},
    {"cm", "centimetres", 1e-2},
    {"m", "metres", 1},
    {"km", "kilometres", 1e3},
    {"microinch", "microinches", 2.54e-8},
    {"mil", "mils", 2.54e-5},
    {"yd", "yards", 0.9144},
    {"angstrom", "angstroms", 1e-10},
    {"nm", "nanometres", 1e-9},
    {"um", "microns", 1e-6},
    {"dm", "decimetres", 0.1},
    {"dam", "decametres", 10},
    {"hm", "hectometres", 100},
    {"Gm", "gigametres", 1e9},
    {"au", "astronomical units", 149597870700.0},
    {"ly", "light years", 9460730472580800.0},
    {"pc", "parsecs", 3.0856775814913673e16},
    {"us-ft", "US survey feet", SURVEY_FOOT},
    {"us-in", "US survey inches", SURVEY_FOOT / 12},
    {"us-yd", "US survey yards", SURVEY_FOOT * 3},
    {"us-mi", "US survey miles", SURVEY_FOOT * 5280},
};

const unit *unit_of_code(int code) {
    return code >= 1 && code <= (int)COUNT_OF(units) ? &units[code - 1] : NULL;
}

const unit *unit_of_name(const char *name) {
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (strcasecmp(name, units[i].symbol) == 0 || strcasecmp(name, units[i].name) == 0)
            return &units[i];
    stop(EXIT_BAD_INPUT, "--units cannot be \"%s\"; write mm, cm, dm, m, km, in, ft, us-ft or yd",
         name);
}
