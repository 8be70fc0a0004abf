#include "lives.h"

#include <stdlib.h>

enum { PAGE_LIVES = 64 };

typedef struct life_page {
    uint32_t living;
    life lives[PAGE_LIVES];
} life_page;

static life_page *page_at(lives *all, size_t index) {
    if (index >= all->page_count) {
        size_t count = 2 * index + 1;
        life_page **pages = realloc(all->pages, count * sizeof(life_page *));
        if (!pages)
            return NULL;
        all->pages = pages;
        while (all->page_count < count)
            pages[all->page_count++] = NULL;
    }
    if (!all->pages[index])
        all->pages[index] = calloc(1, sizeof(life_page));
    return all->pages[index];
}

life *life_of(lives *all, uint32_t number, throng_agent agent) {
    life_page *page = page_at(all, number / PAGE_LIVES);
    if (!page)
        return NULL;
    life *found = &page->lives[number % PAGE_LIVES];
    if (!found->agent) {
        *found = (life){agent, .spawned_at = NEVER, .finished_at = NEVER, .queued_at = NEVER};
        page->living++;
    }
    return found;
}

void end_life(lives *all, uint32_t number) {
    life_page **page = &all->pages[number / PAGE_LIVES];
    (*page)->lives[number % PAGE_LIVES].agent = 0;
    if (--(*page)->living == 0) {
        free(*page);
        *page = NULL;
    }
}

life *next_life(const lives *all, size_t *number) {
    while (*number / PAGE_LIVES < all->page_count) {
        life_page *page = all->pages[*number / PAGE_LIVES];
        size_t place = (*number)++ % PAGE_LIVES;
        if (page && page->lives[place].agent)
            return &page->lives[place];
    }
    return NULL;
}

void free_lives(lives *all) {
    for (size_t i = 0; i < all->page_count; i++)
        free(all->pages[i]);
    free(all->pages);
}
