/* What agents start with, which entries and kinds write alike. Each stores a list. */
#ifndef FORMATS_TRAITS_H
#define FORMATS_TRAITS_H

#include "formats/form.h"

value_reader read_states, read_chances, read_group_sizes;

#endif
