#include "formats/yaml/tree.h"

#include "formats/text/unicode.h"
#include "formats/yaml/source.h"

enum { ANCHOR_BUCKETS = 1024 };

typedef struct anchor {
    const char *name;
    source_location location;
    const node *target; /* Null until the node has been read to its end. */
    size_t values;      /* How many the target has, with its aliases written out. */
    bool used;
    struct anchor *next_in_bucket, *earlier;
} anchor;

typedef struct tree_parser {
    reader *r;
    yaml_parser_t yaml;
    yaml_event_t event;
    source file;
    size_t values, depth, anchor_count;
    anchor *buckets[ANCHOR_BUCKETS], *latest_anchor;
} tree_parser;

/* A list or map that is being filled. */
typedef struct branch {
    node *parent, *last;
} branch;

const node *find_key(const node *map, const char *name) {
    for (const node *key = map->first; key; key = next_key(key))
        if (is_word(key->value.text, name))
            return key;
    return NULL;
}

const node *find_value(const node *map, const char *name) {
    const node *key = find_key(map, name);
    return key ? value_of(key) : NULL;
}

static bool advance(tree_parser *p) {
    yaml_event_delete(&p->event);
    return yaml_parser_parse(&p->yaml, &p->event) || refuse_syntax(p->r, &p->yaml, &p->file);
}

static source_location here(const tree_parser *p) {
    return location_of(p->event.start_mark);
}

static bool count_values(tree_parser *p, size_t count) {
    p->values += count;
    return p->values <= MAX_VALUES ||
           REJECT(p->r, here(p),
                  "with its aliases written out, the file passes the limit of %d values",
                  MAX_VALUES);
}

static anchor **bucket_of(tree_parser *p, const char *name) {
    return &p->buckets[text_hash(text_of(name)) % ANCHOR_BUCKETS];
}

static anchor *add_anchor(tree_parser *p, const char *name) {
    if (++p->anchor_count > MAX_ANCHORS) {
        describe_error(&p->r->error, THRONG_BAD_INPUT, here(p),
                       "the file passes the limit of %d anchors", MAX_ANCHORS);
        return NULL;
    }
    anchor *added = reader_allocate(p->r, 1, sizeof *added);
    const char *copy = added ? reader_copy(p->r, text_of(name)) : NULL;
    if (!copy)
        return NULL;
    anchor **bucket = bucket_of(p, name);
    *added = (anchor){
        .name = copy, .location = here(p), .next_in_bucket = *bucket, .earlier = p->latest_anchor};
    *bucket = p->latest_anchor = added;
    return added;
}

static bool read_alias(tree_parser *p, node *result) {
    const char *name = (const char *)p->event.data.alias.anchor;
    anchor *found = *bucket_of(p, name);
    while (found && strcmp(found->name, name) != 0)
        found = found->next_in_bucket;
    if (!found)
        return REJECT(p->r, here(p), "*%.*s is a YAML alias, but no &%.*s comes before it",
                      QUOTE_STRING(name), QUOTE_STRING(name));
    if (!found->target)
        return REJECT(p->r, here(p), "*%.*s is used inside its own anchor", QUOTE_STRING(name));
    found->used = true;
    *result = *found->target;
    result->next = NULL;
    return count_values(p, found->values);
}

/* On text, an anchor that no alias uses is most likely a stray name: "&Rested". */
static bool check_anchors_used(tree_parser *p) {
    for (const anchor *a = p->latest_anchor; a; a = a->earlier)
        if (!a->used && a->target->kind <= NODE_TEXT)
            return REJECT(p->r, a->location,
                          "YAML takes &%.*s for an anchor and drops it; put '&' between two facts, "
                          "or remove it",
                          QUOTE_STRING(a->name));
    return true;
}

static bool means_nothing(text plain) {
    return plain.length == 0 || is_word(plain, "~") || is_word(plain, "null");
}

static bool read_scalar(tree_parser *p, node *result) {
    span value = {.text = {(const char *)p->event.data.scalar.value, p->event.data.scalar.length}};
    if (memchr(value.text.start, '\0', value.text.length))
        return REJECT(p->r, here(p), "text cannot hold a null character");
    source_locate(&p->file, &p->event, &value);
    value = span_trim(value);
    value.text.start = reader_copy(p->r, value.text);
    if (!value.text.start)
        return false;
    bool is_plain = p->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    result->kind = is_plain && means_nothing(value.text) ? NODE_NOTHING : NODE_TEXT;
    result->value = value;
    return true;
}

static void attach(branch *to, node *child) {
    if (to->last)
        to->last->next = child;
    else
        to->parent->first = child;
    to->last = child;
}

static bool attach_copy(tree_parser *p, branch *to, const node *original) {
    node *copy = reader_allocate(p->r, 1, sizeof *copy);
    if (!copy)
        return false;
    *copy = *original;
    copy->next = NULL;
    attach(to, copy);
    return true;
}

/* Notes a "#Name" after the current event, unless the node has one already. */
static void note_hashed_name(tree_parser *p, node *beside, bool across_lines) {
    if (!beside->hashed_name.line)
        beside->hashed_name = source_find_hashed_name(&p->file, p->event.end_mark, across_lines);
}

static bool read_node(tree_parser *p, const node *parent, node **result);

static bool read_list_item(tree_parser *p, branch *list) {
    bool is_alias = p->event.type == YAML_ALIAS_EVENT;
    node *item = NULL;
    if (!read_node(p, list->parent, &item))
        return false;
    if (!is_alias || item->kind != NODE_LIST) {
        attach(list, item);
        return true;
    }
    for (const node *shared = item->first; shared; shared = shared->next)
        if (!attach_copy(p, list, shared))
            return false;
    return true;
}

static bool read_list(tree_parser *p, node *result) {
    branch list = {result, NULL};
    result->kind = NODE_LIST;
    result->bracketed = p->event.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
    if (result->bracketed)
        note_hashed_name(p, result, true);
    while (advance(p)) {
        if (p->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        if (!read_list_item(p, &list))
            return false;
    }
    return false;
}

size_t count_keys(const node *map) {
    size_t count = 0;
    for (const node *key = map->first; key; key = next_key(key))
        count++;
    return count;
}

static bool merge_map(tree_parser *p, branch *map, const node *shared) {
    if (shared->kind != NODE_MAP)
        return REJECT(p->r, shared->location,
                      "'<<' merges keys, so it takes an alias of some keys");
    for (const node *key = shared->first; key; key = next_key(key)) {
        /* The search counts too, which keeps the time to merge huge maps in bounds. */
        if (!count_values(p, count_keys(map->parent) / 8))
            return false;
        if (!find_key(map->parent, string_of(key)) &&
            !(attach_copy(p, map, key) && attach_copy(p, map, value_of(key))))
            return false;
    }
    return true;
}

static bool merge(tree_parser *p, branch *map, const node *shared) {
    if (shared->kind != NODE_LIST)
        return merge_map(p, map, shared);
    for (const node *item = shared->first; item; item = item->next)
        if (!merge_map(p, map, item))
            return false;
    return true;
}

/* What "<<" names is left in `merged`, since the map's own keys win wherever they come. */
static bool read_pair(tree_parser *p, branch *map, const node **merged) {
    node *key = NULL;
    node *value = NULL;
    if (!read_node(p, map->parent, &key))
        return false;
    if (key->kind != NODE_TEXT || key->value.text.length > MAX_KEY_BYTES)
        return REJECT(p->r, key->location, "expected a key here, as in 'name: Board'");
    if (!compose(p->r, key->location, &key->value.text) || !advance(p) ||
        !read_node(p, map->parent, &value))
        return false;
    if (key->hashed_name.line)
        value->hashed_name = key->hashed_name;
    if (strcmp(string_of(key), "<<") != 0) {
        attach(map, key);
        attach(map, value);
        return true;
    }
    if (*merged)
        return REJECT(p->r, key->location, "'<<' is repeated; write <<: [*first, *second]");
    *merged = value;
    return true;
}

static bool read_map(tree_parser *p, node *result) {
    branch map = {result, NULL};
    const node *merged = NULL;
    result->kind = NODE_MAP;
    result->bracketed = p->event.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
    while (advance(p)) {
        if (p->event.type == YAML_MAPPING_END_EVENT)
            return !merged || merge(p, &map, merged);
        if (!read_pair(p, &map, &merged))
            return false;
    }
    return false;
}

static bool read_content(tree_parser *p, node *result) {
    if (p->event.type == YAML_SCALAR_EVENT)
        return read_scalar(p, result);
    if (++p->depth > MAX_NESTING)
        return REJECT(p->r, here(p), "lists and keys nest past the limit of %d levels",
                      MAX_NESTING);
    bool ok =
        p->event.type == YAML_SEQUENCE_START_EVENT ? read_list(p, result) : read_map(p, result);
    p->depth--;
    return ok;
}

static bool read_written_out(tree_parser *p, node *result) {
    /* The events of scalars, lists and maps all start with these two members. */
    const char *name = (const char *)p->event.data.scalar.anchor;
    if (p->event.data.scalar.tag)
        return refuse_type_tag(p->r, here(p));
    anchor *named = name ? add_anchor(p, name) : NULL;
    if (name && !named)
        return false;
    size_t values_before = p->values;
    result->location = here(p);
    if (!count_values(p, 1) || !read_content(p, result))
        return false;
    if (named) {
        named->target = result;
        named->values = p->values - values_before;
    }
    return true;
}

/* Reads from the current event to the node's last. */
static bool read_node(tree_parser *p, const node *parent, node **result) {
    node *read = reader_allocate(p->r, 1, sizeof *read);
    if (!read)
        return false;
    bool is_alias = p->event.type == YAML_ALIAS_EVENT;
    if (!(is_alias ? read_alias(p, read) : read_written_out(p, read)))
        return false;
    /* The end of an indented block is the start of whatever follows it. */
    if (is_alias || read->kind <= NODE_TEXT || read->bracketed)
        note_hashed_name(p, read, parent && parent->kind == NODE_LIST && parent->bracketed);
    *result = read;
    return true;
}

/* Starts over with the file's UTF-8 copy, in which escapes may have been joined. */
static bool restart(tree_parser *p) {
    yaml_parser_delete(&p->yaml);
    if (!yaml_parser_initialize(&p->yaml))
        return reader_out_of_memory(p->r);
    yaml_parser_set_input_string(&p->yaml, (const unsigned char *)p->file.text,
                                 strlen(p->file.text));
    return advance(p);
}

static bool read_stream(tree_parser *p, text bytes, const node **root) {
    bool started = yaml_parser_parse(&p->yaml, &p->event);
    if (!source_open(p->r, bytes, p->yaml.encoding, &p->file))
        return false;
    if (!started)
        return refuse_syntax(p->r, &p->yaml, &p->file);
    if ((p->file.is_whole && join_surrogates(p->file.text) && !restart(p)) || !advance(p))
        return false;
    if (p->event.type == YAML_STREAM_END_EVENT)
        return REJECT(p->r, START_OF_FILE, "the file is empty; a scenario starts with 'throng: 1'");
    node *document = NULL;
    if (!advance(p) || !read_node(p, NULL, &document))
        return false;
    while (p->event.type != YAML_STREAM_END_EVENT) {
        if (!advance(p))
            return false;
        if (p->event.type == YAML_DOCUMENT_START_EVENT)
            return REJECT(p->r, here(p),
                          "a file holds one scenario, but '---' starts another; remove it");
    }
    *root = document;
    return check_anchors_used(p);
}

bool tree_read(reader *r, text bytes, const node **root) {
    tree_parser p = {.r = r};
    if (!yaml_parser_initialize(&p.yaml))
        return reader_out_of_memory(r);
    yaml_parser_set_input_string(&p.yaml, (const unsigned char *)bytes.start, bytes.length);
    bool ok = read_stream(&p, bytes, root);
    yaml_event_delete(&p.event);
    yaml_parser_delete(&p.yaml);
    return ok;
}
