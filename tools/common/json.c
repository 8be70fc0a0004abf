#include "json.h"

#include "throng/venue.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static json_t *keep_unless(int failed, json_t *container) {
    if (!failed)
        return container;
    json_decref(container);
    return NULL;
}

json_t *with_item(json_t *array, json_t *item) {
    return keep_unless(json_array_append_new(array, item), array);
}

json_t *with_member(json_t *object, const char *key, json_t *value) {
    return keep_unless(json_object_set_new(object, key, value), object);
}

json_t *with_members(json_t *object, json_t *members) {
    return keep_unless(json_object_update_new(object, members), object);
}

json_t *with_count(json_t *object, const char *key, uint64_t count) {
    return with_member(object, key, json_integer((json_int_t)count));
}

json_t *with_real(json_t *object, const char *key, double value) {
    return with_member(object, key, json_real(value));
}

json_t *known_json(double value) {
    return value < 0 ? json_null() : json_real(value);
}

json_t *digest_json(uint64_t digest) {
    return json_sprintf("%016" PRIx64, digest);
}

json_t *cut_text_json(const char *text, size_t most_bytes) {
    size_t length = strnlen(text, most_bytes);
    while ((text[length] & 0xC0) == 0x80) /* Within a character. */
        length--;
    return json_stringn(text, length);
}

json_t *base64_json(const void *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const uint8_t *in = bytes;
    char *text = malloc(size / 3 * 4 + 4), *out = text;
    if (!text)
        return NULL;
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (at + i < size ? in[at + i] : 0);
        for (size_t i = 0; i < 4; i++)
            *out++ = (char)(at + i <= size ? digits[group >> (18 - 6 * i) & 63] : '=');
    }
    json_t *result = json_stringn_nocheck(text, (size_t)(out - text));
    free(text);
    return result;
}

json_t *capacity_json(uint32_t capacity) {
    return capacity == 0 ? json_null() : json_integer(capacity == THRONG_NO_ROOM ? 0 : capacity);
}

json_t *area_stats_json(throng_area_stats stats) {
    json_t *result = with_count(json_object(), "served", stats.served);
    result = with_count(result, "abandoned", stats.abandoned);
    result = with_count(result, "turned_away", stats.turned_away);
    result = with_real(result, "mean_wait", stats.mean_wait);
    result = with_real(result, "longest_wait", stats.longest_wait);
    result = with_real(result, "mean_delay", stats.mean_delay);
    result = with_member(result, "cut_off", json_boolean(stats.unserved > 0));
    result = with_count(result, "unserved", stats.unserved);
    result = with_real(result, "mean_queue", stats.mean_queue);
    result = with_count(result, "longest_queue", stats.longest_queue);
    result = with_real(result, "mean_in_use", stats.mean_in_use);
    result = with_count(result, "most_in_use", stats.most_in_use);
    result = with_member(result, "use", stats.capacity > 0 ? json_real(stats.use) : json_null());
    result = with_member(result, "capacity", capacity_json(stats.capacity));
    result = with_member(result, "open", json_boolean(stats.open));
    result = with_count(result, "travelling", stats.travelling);
    result = with_count(result, "queue", stats.queue);
    return with_count(result, "in_use", stats.in_use);
}
