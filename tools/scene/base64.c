#include "base64.h"

#include <stdint.h>
#include <stdlib.h>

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
