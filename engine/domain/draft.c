#include "domain/draft.h"

#include <stdlib.h>
#include <string.h>

static int by_address(const void *a, const void *b) {
    uintptr_t left = (uintptr_t)((const mark *)a)->address;
    uintptr_t right = (uintptr_t)((const mark *)b)->address;
    return (left > right) - (left < right);
}

void draft_move_marks(draft *draft, const void *def, const void *copy) {
    for (size_t i = 0; def != copy && i < draft->marks.count; i++) {
        uintptr_t offset = (uintptr_t)draft->marks.items[i].address - (uintptr_t)def;
        if (offset < *(const size_t *)def)
            draft->marks.items[i].address = (const char *)copy + offset;
    }
}

void draft_begin(draft *draft) {
    if (draft->marks.count > 0)
        qsort(draft->marks.items, draft->marks.count, sizeof(mark), by_address);
}

throng_status draft_end(draft *draft, throng_status status) {
    draft->marks.count = 0;
    draft->last_dropped.list = status == THRONG_OK ? NULL : draft->last_dropped.list;
    if (status == THRONG_OK)
        draft->kept_tag_count = draft->tags.count;
    draft->tags.count = draft->kept_tag_count;
    return status;
}

static const mark *find_mark(const draft *draft, const void *address) {
    mark wanted = {.address = address};
    if (draft->marks.count == 0)
        return NULL;
    return bsearch(&wanted, draft->marks.items, draft->marks.count, sizeof wanted, by_address);
}

source_location draft_location(const draft *draft, const void *address) {
    const mark *found = find_mark(draft, address);
    if (!found)
        found = find_mark(draft, NULL);
    return found ? found->location : (source_location){0};
}

throng_status draft_check_number(const draft *draft, const double *number, double least,
                                 double most, const char *what, throng_error *error) {
    if (*number >= least && *number <= most)
        return THRONG_OK;
    return REFUSE_AT(error, draft_location(draft, number), "%s must be from %g to %g, not %g", what,
                     least, most, *number);
}

static throng_status count_definition(draft *draft, throng_error *error) {
    if (draft->definition_count == THRONG_MAX_DEFINITIONS)
        return REFUSE_AT(error, draft_location(draft, NULL),
                         "a scenario may have at most %d definitions", THRONG_MAX_DEFINITIONS);
    draft->definition_count++;
    return THRONG_OK;
}

static throng_status keep_tag(draft *draft, tag tag, throng_error *error) {
    if (draft->tags.count - draft->dropped_tag_count == THRONG_MAX_TAGS)
        return REFUSE_AT(error, tag.location, "a scenario may have at most %d tags",
                         THRONG_MAX_TAGS);
    name_buffer buffer;
    tag.name = normal_name(draft->normaliser, tag.name, &buffer);
    tag.name.start = arena_text(&draft->arena, tag.name.start, tag.name.length);
    TRY_MEMORY(error, tag.name.start && VECTOR_PUSH(draft->arena.memory, &draft->tags, tag));
    return THRONG_OK;
}

throng_status draft_tags(draft *draft, const char *list, role role, range *tags,
                         throng_error *error) {
    *tags = (range){.first = (uint32_t)draft->tags.count};
    tag_reader reader = tag_reader_of(list, role);
    source_location location = draft_location(draft, list);
    tag tag;
    for (text written; tag_next(&reader, &tag, &written); tags->count++) {
        const mark *own = find_mark(draft, written.start);
        tag.location = location = own ? own->location : location;
        TRY(tag_parse(&tag, written, error));
        TRY(keep_tag(draft, tag, error));
    }
    return THRONG_OK;
}

throng_status draft_one_tag(draft *draft, const char *list, role role, uint32_t *tag,
                            throng_error *error) {
    range tags;
    TRY(draft_tags(draft, list, role, &tags, error));
    if (tags.count != 1 || tag_has_amount(&draft->tags.items[tags.first]))
        return REFUSE_AT(error, draft_location(draft, list), "one name is wanted here, not '%.*s'",
                         QUOTE(text_of(list)));
    *tag = tags.first;
    return THRONG_OK;
}

throng_status draft_note_read(draft *draft, text name, throng_error *error) {
    return keep_tag(draft, (tag){name, draft_location(draft, NULL), .role = AS_READ}, error);
}

throng_status draft_note_column(draft *draft, text name, throng_error *error) {
    return keep_tag(draft, (tag){name, draft_location(draft, NULL), .role = AS_COLUMN}, error);
}

throng_status draft_define(draft *draft, const char *name, role role, definition *own,
                           throng_error *error) {
    tag tag = {text_trim(text_of(name)), draft_location(draft, name), .role = (uint8_t)role};
    if (role == DEFINES_GLOBAL && tag.name.length > 0 && tag.name.start[0] == '#')
        tag.name = text_after(tag.name, 1);
    if (role != DROPPED) /* That role stands for a definition with no name. */
        TRY(check_name(tag.name, tag.location, error));
    TRY(count_definition(draft, error));
    own->tags.first = (uint32_t)draft->tags.count;
    return keep_tag(draft, tag, error);
}

static char *items_at(const void *items_address) {
    char *items;
    memcpy(&items, items_address, sizeof items);
    return items;
}

throng_status draft_file(draft *draft, void *items_address, size_t count, size_t item_size) {
    char *items = items_at(items_address), *last = items + (count - 1) * item_size;
    definition *own = (definition *)last;
    own->tags.count = (uint32_t)draft->tags.count - own->tags.first;
    if (draft->last_dropped.list != items_address ||
        !text_same(draft_name(draft, *own)->name, draft->last_dropped.name))
        return THRONG_OK;
    for (char *at = last; at > items + draft->last_dropped.index * item_size; at -= item_size)
        memory_swap(at, at - item_size, item_size);
    return THRONG_OK;
}

bool draft_drop(draft *draft, void *items_address, size_t *count, size_t item_size, text name) {
    for (size_t index = 0; index < *count; index++) {
        char *item = items_at(items_address) + index * item_size;
        definition own = *(definition *)item;
        if (!text_same(draft_name(draft, own)->name, name))
            continue;
        draft->last_dropped.list = items_address;
        draft->last_dropped.index = index;
        draft->last_dropped.name = draft_name(draft, own)->name;
        FOR_RANGE(i, own.tags)
            draft->tags.items[i] = (tag){.role = DROPPED};
        draft->dropped_tag_count += own.tags.count;
        draft->definition_count--;
        memmove(item, item + item_size, (--*count - index) * item_size);
        return true;
    }
    return false;
}

void draft_release(draft *draft) {
    memory *memory = draft->arena.memory;
    RELEASE_ALL(memory, draft->tags.items, draft->globals.items, draft->actions.items,
                draft->tasks.items, draft->targets.items, draft->warnings.items,
                draft->marks.items);
    arena_release(&draft->arena);
}
