#include "pddl/speller.h"

static void append(speller *s, const char *bytes, size_t count) {
    s->out_of_memory = s->out_of_memory || !VECTOR_RESERVE(s->memory, s, s->count + count + 1);
    if (s->out_of_memory)
        return;
    memcpy(s->items + s->count, bytes, count);
    s->count += count;
}

void spell(speller *s, const char *text) {
    append(s, text, strlen(text));
}

void spell_number(speller *s, const char *before, size_t number) {
    char digits[20];
    size_t first = sizeof digits;
    do
        digits[--first] = (char)('0' + number % 10);
    while ((number /= 10) > 0);
    spell(s, before);
    append(s, digits + first, sizeof digits - first);
}

void spell_call(speller *s, const char *name, const uint32_t *objects, size_t count) {
    spell(s, name);
    for (size_t i = 0; i < count; i++) {
        spell(s, " ");
        spell(s, name_of(&s->model->object_names, objects[i]));
    }
}

size_t end_string(speller *s) {
    append(s, "", 1);
    return s->count;
}

const char *keep_spelling(const speller *s, size_t start, arena *arena) {
    return s->out_of_memory ? NULL
                            : arena_text(arena, s->items ? s->items + start : "", s->count - start);
}
