/* Stairs, a ramp, an escalator or a lift between the two halls of a mixed scenario's floor. */
#ifndef SUPPORT_MIXED_STAIRS_H
#define SUPPORT_MIXED_STAIRS_H

#include <stdio.h>

/* For one seed, these write a key of the floor and items of the events, or else nothing. */
void write_mixed_stairs(FILE *file, int seed);
void write_mixed_stairs_events(FILE *file, int seed);

#endif
