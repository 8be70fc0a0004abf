#include "systems/histogram.h"

enum { FIRST_PAGE_LINES = 32, LARGEST_PAGE_LINES = 2048 };

bool refill_lines(line_supply *supply, memory *memory) {
    size_t size = MIN(MAX(supply->size * 2, FIRST_PAGE_LINES), LARGEST_PAGE_LINES);
    tree_line *page = memory_allocate(memory, size, sizeof *page);
    if (!page)
        return false;
    page->branches[0] = supply->page;
    *supply = (line_supply){page, size, .used = 1};
    return true;
}

void release_lines(line_supply *supply, memory *memory) {
    for (tree_line *page = supply->page, *before; page; page = before) {
        before = page->branches[0];
        memory_release(memory, page);
    }
    *supply = (line_supply){0};
}

void clear_flat_histogram(flat_histogram *flat) {
    memset(flat->counts + flat->first, 0, (flat->end - flat->first) * sizeof *flat->counts);
    flat->first = flat->end = 0;
}

static void add_line(flat_histogram *flat, const tree_line *line, uint32_t depth, uint32_t first) {
    for (uint32_t i = 0; i < LENGTH(line->counts); i++) {
        if (depth == 0)
            flat->counts[first + i] += line->counts[i];
        else if (line->branches[i])
            add_line(flat, line->branches[i], depth - 1, first + (i << 3 * depth));
    }
    if (depth > 0)
        return;
    flat->first = flat->end > 0 ? MIN(flat->first, first) : first;
    flat->end = MAX(flat->end, first + (uint32_t)LENGTH(line->counts));
}

void add_to_flat_histogram(flat_histogram *flat, const histogram *added) {
    if (added->root)
        add_line(flat, added->root, added->depth, 0);
}

static double middle_of_bucket(uint32_t bucket) {
    unsigned dropped = MAX(bucket / BUCKETS_A_DOUBLING, 1) - 1;
    double width = (double)((uint64_t)1 << dropped);
    return (bucket - dropped * BUCKETS_A_DOUBLING) * width + (width - 1) / 2;
}

double time_at_rank(const flat_histogram *flat, uint64_t rank) {
    uint32_t bucket = flat->first;
    for (uint64_t seen = flat->counts[bucket]; seen < rank && bucket + 1 < flat->end;)
        seen += flat->counts[++bucket];
    return middle_of_bucket(bucket);
}
