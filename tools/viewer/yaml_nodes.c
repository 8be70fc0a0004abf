/* Lists the nodes of a scenario that has already been read without a mistake. Offsets are counted
 * in characters, after any byte order mark. */
#include "source.h"

#include <yaml.h>

typedef struct yaml_reader {
    yaml_parser_t parser;
    yaml_event_t event;
} yaml_reader;

/* Returns YAML_NO_EVENT after a failure. */
static yaml_event_type_t advance(yaml_reader *self) {
    yaml_event_delete(&self->event);
    return yaml_parser_parse(&self->parser, &self->event) ? self->event.type : YAML_NO_EVENT;
}

static json_t *node_json(yaml_reader *self);

static json_t *collection_json(yaml_reader *self, const char *kind, bool bracketed) {
    json_t *node = json_pack("{s:s, s:b}", "kind", kind, "bracketed", bracketed);
    json_t *children = json_array();
    while (children && advance(self) != YAML_SEQUENCE_END_EVENT &&
           self->event.type != YAML_MAPPING_END_EVENT)
        children = with_item(children, node_json(self));
    return with_member(node, "children", children);
}

static json_t *contents_json(yaml_reader *self) {
    const yaml_event_t *event = &self->event;
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return json_pack("{s:s, s:s%}", "kind", "text", "value", event->data.scalar.value,
                         event->data.scalar.length);
    case YAML_ALIAS_EVENT:
        return json_pack("{s:s}", "kind", "alias");
    case YAML_SEQUENCE_START_EVENT:
        return collection_json(self, "list",
                               event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE);
    case YAML_MAPPING_START_EVENT:
        return collection_json(self, "map",
                               event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE);
    default:
        return NULL;
    }
}

static json_t *node_json(yaml_reader *self) {
    size_t start = self->event.start_mark.index;
    json_t *node = with_count(contents_json(self), "start", start);
    return with_count(node, "end", self->event.end_mark.index);
}

json_t *yaml_nodes_json(const source *self) {
    static const char *const encodings[] = {[YAML_ANY_ENCODING] = "utf-8",
                                            [YAML_UTF8_ENCODING] = "utf-8",
                                            [YAML_UTF16LE_ENCODING] = "utf-16le",
                                            [YAML_UTF16BE_ENCODING] = "utf-16be"};
    yaml_reader reader = {0};
    if (!yaml_parser_initialize(&reader.parser))
        return NULL;
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)self->bytes, self->size);
    advance(&reader);
    const char *encoding = encodings[reader.event.data.stream_start.encoding];
    advance(&reader); /* The start of the document. */
    advance(&reader);
    json_t *nodes = json_pack("{s:s, s:o}", "encoding", encoding, "root", node_json(&reader));
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return nodes;
}
