/* Building and printing a JSON result. A part that cannot be built is null, and makes everything
 * built from it null, so that only printing has a failure to report. Every call here takes over
 * the values passed to it. */
#ifndef COMMON_JSON_H
#define COMMON_JSON_H

#include "failure.h"
#include "throng/results.h"

#include <jansson.h>

json_t *with_item(json_t *array, json_t *item);
json_t *with_member(json_t *object, const char *key, json_t *value);
json_t *with_members(json_t *object, json_t *members);
json_t *with_count(json_t *object, const char *key, uint64_t count);
json_t *with_real(json_t *object, const char *key, double value);

/* JSON's null stands for a negative time, speed or flow, which is one that is not known. */
json_t *known_json(double value);
json_t *digest_json(uint64_t digest);
/* JSON's null stands for no limit. */
json_t *capacity_json(uint32_t capacity);
json_t *area_stats_json(throng_area_stats stats);
json_t *base64_json(const void *bytes, size_t size);
/* As many whole characters of UTF-8 text as fit in `most_bytes`. */
json_t *cut_text_json(const char *text, size_t most_bytes);

/* Returns `status`, unless the result cannot be printed. */
exit_status print_json(json_t *result, exit_status status);

#endif
