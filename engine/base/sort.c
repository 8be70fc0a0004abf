#include "base/sort.h"

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS, FEW = 48 };

static void sort_few(keyed *items, size_t count) {
    for (size_t sorted = 1; sorted < count; sorted++) {
        keyed next = items[sorted];
        size_t at = sorted;
        for (; at > 0 && items[at - 1].key > next.key; at--)
            items[at] = items[at - 1];
        items[at] = next;
    }
}

static void sort_by_digit(const keyed *from, keyed *to, size_t count, unsigned shift) {
    size_t starts[DIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        starts[(from[i].key >> shift) % DIGITS + 1]++;
    for (size_t digit = 1; digit < DIGITS; digit++)
        starts[digit] += starts[digit - 1];
    for (size_t i = 0; i < count; i++)
        to[starts[(from[i].key >> shift) % DIGITS]++] = from[i];
}

const keyed *sort_keyed(keyed *items, size_t count) {
    if (count <= FEW) {
        sort_few(items, count);
        return items;
    }
    uint64_t varying = 0;
    bool sorted = true;
    for (size_t i = 1; i < count; i++) {
        varying |= items[i].key ^ items[0].key;
        sorted &= items[i - 1].key <= items[i].key;
    }
    keyed *from = items, *to = items + count;
    for (unsigned shift = 0; !sorted && shift < 64; shift += DIGIT_BITS) {
        if ((varying >> shift) % DIGITS == 0)
            continue;
        sort_by_digit(from, to, count, shift);
        keyed *emptied = from;
        from = to;
        to = emptied;
    }
    return from;
}
