#include "agent_records.h"

#include <stdlib.h>

enum { PAGE_RECORDS = 64 };

typedef struct record_page {
    uint32_t in_use;
    agent_record records[PAGE_RECORDS];
} record_page;

static record_page *page_at(agent_records *all, size_t index) {
    if (index >= all->page_count) {
        size_t count = 2 * index + 1;
        record_page **pages = realloc(all->pages, count * sizeof(record_page *));
        if (!pages)
            return NULL;
        all->pages = pages;
        while (all->page_count < count)
            pages[all->page_count++] = NULL;
    }
    if (!all->pages[index])
        all->pages[index] = calloc(1, sizeof(record_page));
    return all->pages[index];
}

agent_record *record_of(agent_records *all, uint32_t number, throng_agent agent) {
    record_page *page = page_at(all, number / PAGE_RECORDS);
    if (!page)
        return NULL;
    agent_record *found = &page->records[number % PAGE_RECORDS];
    if (!found->agent) {
        *found =
            (agent_record){agent, .spawned_at = NEVER, .finished_at = NEVER, .queued_at = NEVER};
        page->in_use++;
    }
    return found;
}

void drop_record(agent_records *all, uint32_t number) {
    record_page **page = &all->pages[number / PAGE_RECORDS];
    (*page)->records[number % PAGE_RECORDS].agent = 0;
    if (--(*page)->in_use == 0) {
        free(*page);
        *page = NULL;
    }
}

agent_record *next_record(const agent_records *all, size_t *number) {
    while (*number / PAGE_RECORDS < all->page_count) {
        record_page *page = all->pages[*number / PAGE_RECORDS];
        size_t index = (*number)++ % PAGE_RECORDS;
        if (page && page->records[index].agent)
            return &page->records[index];
    }
    return NULL;
}

void free_records(agent_records *all) {
    for (size_t i = 0; i < all->page_count; i++)
        free(all->pages[i]);
    free(all->pages);
}
