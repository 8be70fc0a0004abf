/* Reading and setting a scene's targets and stock by name. */
#ifndef SUPPORT_BELONGINGS_H
#define SUPPORT_BELONGINGS_H

#include "support/scene.h"

uint32_t number_of(const scene *s, throng_kind kind, const char *name);

/* The name of the area that the agent has as this target, or "" if it has none. */
const char *area_held(const scene *s, char letter, const char *target);
throng_status aim(scene *s, char letter, const char *target, throng_target_kind kind, uint64_t id);
void aim_at_area(scene *s, char letter, const char *target, const char *area);

uint64_t stock_of(const scene *s, const char *area, const char *good);
uint64_t reserved_at(const scene *s, const char *area, const char *good);

typedef throng_status report_call(throng_world *, const throng_agent *, const uint32_t *, size_t,
                                  uint8_t *, throng_error *);
/* Reports on the action that the agent is doing. */
throng_status report(scene *s, char letter, report_call *call);

/* Goes on from a snapshot. */
void save_and_load(scene *s);

/* The message with which these definitions are refused, or "". */
text refusal_of(const char *yaml);

#define assert_mentions(message, part) assert_non_null(strstr(message, part))

#endif
