/* What to write in place of a time that cannot be read. */
#ifndef FORMATS_TIME_ADVICE_H
#define FORMATS_TIME_ADVICE_H

/* The fix for a common slip in a duration, a moment or a rate, or null. */
const char *time_advice(const char *written);

#endif
