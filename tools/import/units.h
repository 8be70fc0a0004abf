/* Units of length. */
#ifndef IMPORT_UNITS_H
#define IMPORT_UNITS_H

typedef struct unit {
    const char *symbol, *name;
    double metres;
} unit;

/* By the value of a drawing's $INSUNITS. Null for 0, which is no unit, and for unknown values. */
const unit *unit_of_code(int code);
/* By its symbol or its name, as --units gives it. Stops if there is none. */
const unit *unit_of_name(const char *name);

#endif
