#include "formats/values/tags.h"

bool check_no_hashed_name(reader *r, const node *value) {
    source_location lost = value->hashed_name;
    if (value->kind == NODE_LIST)
        for (const node *item = value->first; item && !lost.line; item = item->next)
            lost = item->hashed_name;
    return !lost.line ||
           REJECT(r, lost,
                  "YAML takes this '#' for a comment and drops what follows; leave the '#' out or "
                  "quote the whole value, or for a comment put a space after the '#'");
}

bool check_piece(reader *r, span piece) {
    if (piece.text.length == 0)
        return REJECT(r, piece.written.location,
                      "an item is empty; fill it in or remove its separator");
    source_location fold = span_find_fold(piece);
    return !fold.line || REJECT(r, fold,
                                "YAML joins this line to the one before, making '%.*s'; end that "
                                "line with a comma, or write them as one line",
                                QUOTE(piece.text));
}

static bool split_text(reader *r, const node *value, char separator, span_list *pieces) {
    if (value->kind == NODE_LIST)
        return REJECT(
            r, value->location,
            "expected text, not a list within a list; for 'not', write -Name with no space");
    if (value->kind == NODE_MAP)
        return REJECT(r, value->location,
                      "expected text or a list, not keys; look for a stray colon");
    if (value->kind == NODE_NOTHING)
        return REJECT(r, value->location, "an item is empty; fill it in or remove it");
    span rest = value->value;
    if (!reader_spend_span(r, rest))
        return false;
    for (span piece; span_cut(&rest, separator, &piece);) {
        if (pieces->count == THRONG_MAX_TAGS)
            return REJECT(r, piece.written.location, "this list passes the limit of %d items",
                          THRONG_MAX_TAGS);
        if (!READER_PUSH(r, pieces, piece))
            return false;
    }
    return true;
}

bool split_value(reader *r, const node *value, char separator, span_list *pieces) {
    if (value->kind == NODE_TEXT && value->value.text.length == 0)
        return true;
    if (value->kind != NODE_LIST)
        return split_text(r, value, separator, pieces);
    for (const node *item = value->first; item; item = item->next)
        if (!split_text(r, item, separator, pieces))
            return false;
    return true;
}

bool collect_tags(reader *r, const node *value, term_list *terms) {
    span_list pieces = {0};
    if (!split_value(r, value, ',', &pieces))
        return false;
    for (size_t i = 0; i < pieces.count; i++)
        if (!check_piece(r, pieces.items[i]) || !expand_tag(r, pieces.items[i], terms))
            return false;
    return true;
}

bool join_terms(reader *r, const term_list *terms, char separator, const char **list) {
    *list = NULL;
    if (terms->count == 0)
        return true;
    const term *tags = terms->items;
    size_t bytes = 0;
    for (size_t i = 0; i < terms->count; i++)
        bytes += strlen(tags[i].text) + 1;
    char *at = reader_allocate(r, bytes, 1);
    if (!at)
        return false;
    *list = at;
    for (size_t i = 0; i < terms->count; i++) {
        size_t length = strlen(tags[i].text);
        if (!reader_mark(r, at, tags[i].location))
            return false;
        memcpy(at, tags[i].text, length);
        at += length;
        *at++ = (char)(i + 1 < terms->count ? separator : '\0');
    }
    return true;
}
