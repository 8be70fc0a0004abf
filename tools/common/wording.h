/* Numbers as people like to read them. Each comes back by value, to be used within one printf. */
#ifndef COMMON_WORDING_H
#define COMMON_WORDING_H

#include <stdint.h>

typedef struct phrase {
    char text[96];
} phrase;

phrase grouped(uint64_t number);                   /* 1,234,567 */
phrase counted(uint64_t number, const char *noun); /* 1 tick; 6,000 ticks */
phrase wall_time(uint64_t nanoseconds);            /* 12.3 ms */
phrase time_column(uint64_t nanoseconds);          /* The same, padded to 8 characters. */

#endif
