/* Changing bytes mostly breaks a text's syntax, so most mutations here move whole words and lines,
 * which reach the checks behind it. */
#include "fuzz/fuzz.h"

#include <ctype.h>

#include "support/dice.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

enum { LONGEST_PIECE = 256 };

typedef struct piece {
    size_t start, length;
} piece;

static const char *const awkward_numbers[] = {
    "0",     "1",     "2",   "-1",   "0.001", "0.5",        "63",         "64",     "255",  "256",
    "65535", "65536", "1e9", "1e18", "1e308", "2147483648", "4294967295", "1e-320", "1e-9", "7999"};

static bool is_in_word(int c) {
    return isalnum(c) || c == '_' || c == '?';
}

static bool is_in_number(int c) {
    return isdigit(c);
}

static bool is_in_line(int c) {
    return c != '\n';
}

static bool is_in_item(int c) {
    return !strchr(",:\n{}[]()", c);
}

/* The run of such characters that is at or after a random place. */
static piece pick(dice *d, const uint8_t *data, size_t size, bool (*belongs)(int)) {
    size_t start = (size_t)roll(d, (int)size);
    while (start < size && !belongs(data[start]))
        start++;
    size_t end = start;
    while (start > 0 && belongs(data[start - 1]))
        start--;
    while (end < size && belongs(data[end]))
        end++;
    return (piece){start, end - start};
}

static size_t replace(uint8_t *data, size_t size, size_t room, piece old, const void *fresh,
                      size_t length) {
    uint8_t copy[LONGEST_PIECE];
    if (length > sizeof copy || size - old.length + length > room)
        return LLVMFuzzerMutate(data, size, room);
    memcpy(copy, fresh, length);
    memmove(data + old.start + length, data + old.start + old.length,
            size - old.start - old.length);
    memcpy(data + old.start, copy, length);
    return size - old.length + length;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    static bool (*const sorts[])(int) = {is_in_word, is_in_word, is_in_item, is_in_line};
    dice d = dice_from((int)seed);
    if (size == 0 || one_in(&d, 3))
        return LLVMFuzzerMutate(data, size, room);
    if (one_in(&d, 3)) {
        const char *number =
            awkward_numbers[roll(&d, sizeof awkward_numbers / sizeof *awkward_numbers)];
        return replace(data, size, room, pick(&d, data, size, is_in_number), number,
                       strlen(number));
    }
    bool (*sort)(int) = sorts[roll(&d, sizeof sorts / sizeof *sorts)];
    piece old = pick(&d, data, size, sort), fresh = pick(&d, data, size, sort);
    if (one_in(&d, 4)) {
        fresh.length = 0;
    } else if (one_in(&d, 3) && fresh.start + fresh.length < size) {
        old.length = 0; /* An insertion, which brings its separator. */
        fresh.length++;
    }
    return replace(data, size, room, old, data + fresh.start, fresh.length);
}
