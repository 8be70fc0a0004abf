/* The sections of a scenario in which agents choose their goals. */
#ifndef FORMATS_BELIEFS_H
#define FORMATS_BELIEFS_H

#include "formats/form.h"
#include "throng/decide.h"

/* These add to the reader's builder, and have no use for a target. */
value_reader read_cycle, read_attributes, read_rules; /* beliefs.c */
value_reader read_fields, read_senses;                /* senses.c */
value_reader read_deciders;                           /* deciders.c */

value_reader read_formula; /* const char * */

#endif
