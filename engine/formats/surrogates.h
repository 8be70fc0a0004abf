/* JSON writes a character past U+FFFF as two escapes, and libyaml refuses each of them. */
#ifndef FORMATS_SURROGATES_H
#define FORMATS_SURROGATES_H

#include <stdbool.h>

/* Rewrites each such pair between double quotes as YAML's one escape, in place. Spaces after the
 * closing quote keep what follows in its column. Returns whether there was any. */
bool join_surrogates(char *contents);

#endif
