/* Warnings of what a scenario may say, but its author is unlikely to mean. */
#ifndef WORLD_DOUBTS_H
#define WORLD_DOUBTS_H

#include "world/scenario.h"

/* The last pass of compiling. */
throng_status raise_doubts(const assembly *assembly);

#endif
