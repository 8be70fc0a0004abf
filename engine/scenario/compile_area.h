/* From one area's definition to its compiled form, for a scenario and for a running world alike. */
#ifndef SCENARIO_COMPILE_AREA_H
#define SCENARIO_COMPILE_AREA_H

#include "scenario/scenario.h"

typedef struct area_compiler {
    const throng_scenario *scenario;
    const tag *tags; /* They have passed check_tag, or else are DROPPED and count for nothing. */
    arena *arena;    /* For all that the compiled area points to. */
    throng_error *error;
} area_compiler;

/* Checks what can be checked without a scenario, and parses the tag lists into the draft. */
throng_status draft_area_def(draft *draft, const throng_area_def *def, bool is_named,
                             draft_area *area, throng_error *error);
/* Leaves `first_line` and `location` to the caller. */
throng_status compile_area(const area_compiler *compiler, const draft_area *written,
                           area_def *area);

#endif
