#include "osm_ids.h"

#include "source.h"

#include <cpl_conv.h>
#include <expat.h>

enum { XML_STEP = 1 << 16, MOST_BLOB_BYTES = 64 << 20 };

static void add_reference(osm_ids *self, int64_t node) {
    PUSH(&self->references, node);
    self->ways.items[self->ways.count - 1].count++;
}

static void start_way(osm_ids *self, int64_t id) {
    PUSH(&self->ways, (way_ids){id, self->references.count, 0});
}

static int64_t number_under(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2)
        if (strcmp(*attributes, name) == 0)
            return strtoll(attributes[1], NULL, 10);
    return 0;
}

static void read_element(void *context, const char *name, const char **attributes) {
    osm_ids *self = context;
    if (strcmp(name, "node") == 0)
        PUSH(&self->nodes, number_under(attributes, "id"));
    else if (strcmp(name, "way") == 0)
        start_way(self, number_under(attributes, "id"));
    else if (strcmp(name, "nd") == 0 && self->ways.count > 0 && number_under(attributes, "ref"))
        add_reference(self, number_under(attributes, "ref"));
}

static void read_xml(osm_ids *self, VSILFILE *file) {
    XML_Parser parser = allocated(XML_ParserCreate(NULL));
    XML_SetUserData(parser, self);
    XML_SetStartElementHandler(parser, read_element);
    for (size_t size = 1; size > 0;) {
        size = VSIFReadL(allocated(XML_GetBuffer(parser, XML_STEP)), 1, XML_STEP, file);
        if (XML_ParseBuffer(parser, (int)size, size == 0) != XML_STATUS_OK)
            break;
    }
    XML_ParserFree(parser);
}

/* PBF is made of Protocol Buffers. The fields' numbers are those of osmformat.proto and
 * fileformat.proto. */
enum { HEADER_TYPE = 1, HEADER_DATA_SIZE = 3, BLOB_RAW = 1, BLOB_ZLIB = 3, BLOCK_GROUP = 2 };
enum { GROUP_NODE = 1, GROUP_DENSE_NODES = 2, GROUP_WAY = 3, ELEMENT_ID = 1, WAY_NODES = 8 };
enum { WIRE_VARINT = 0, WIRE_64_BITS = 1, WIRE_BYTES = 2 };

typedef struct message {
    const unsigned char *at, *end;
} message;

typedef struct field {
    uint64_t number, value;
    message bytes;
} field;

static uint64_t take_varint(message *rest) {
    uint64_t value = 0;
    for (unsigned shift = 0; rest->at < rest->end && shift < 64; shift += 7) {
        value |= (uint64_t)(*rest->at & 127) << shift;
        if (*rest->at++ < 128)
            break;
    }
    return value;
}

static uint64_t without_zigzag(uint64_t value) {
    return value >> 1 ^ -(value & 1);
}

static bool take_field(message *rest, field *taken) {
    uint64_t key = take_varint(rest), wire = key & 7;
    uint64_t value = wire == WIRE_VARINT || wire == WIRE_BYTES ? take_varint(rest) : 0;
    uint64_t size = wire == WIRE_VARINT    ? 0
                    : wire == WIRE_BYTES   ? value
                    : wire == WIRE_64_BITS ? 8
                                           : 4;
    if (key == 0 || size > (uint64_t)(rest->end - rest->at))
        return false;
    *taken = (field){key >> 3, value, {rest->at, rest->at + size}};
    rest->at += size;
    return true;
}

/* All zeros if the message has none. */
static field field_of(message whole, uint64_t number) {
    for (field each; take_field(&whole, &each);)
        if (each.number == number)
            return each;
    return (field){0};
}

static void read_group(osm_ids *self, message group) {
    for (field element; take_field(&group, &element);) {
        field id = field_of(element.bytes, ELEMENT_ID);
        uint64_t sum = 0; /* Listed ids are differences. */
        if (element.number == GROUP_NODE)
            PUSH(&self->nodes, (int64_t)without_zigzag(id.value));
        while (element.number == GROUP_DENSE_NODES && id.bytes.at < id.bytes.end)
            PUSH(&self->nodes, (int64_t)(sum += without_zigzag(take_varint(&id.bytes))));
        if (element.number != GROUP_WAY)
            continue;
        start_way(self, (int64_t)id.value);
        for (message nodes = field_of(element.bytes, WAY_NODES).bytes; nodes.at < nodes.end;)
            add_reference(self, (int64_t)(sum += without_zigzag(take_varint(&nodes))));
    }
}

static void read_blob(osm_ids *self, message blob) {
    field zlib = field_of(blob, BLOB_ZLIB);
    size_t size = 0;
    unsigned char *inflated =
        zlib.bytes.at ? allocated(CPLZLibInflate(zlib.bytes.at, zlib.value, NULL, 0, &size)) : NULL;
    message block =
        inflated ? (message){inflated, inflated + size} : field_of(blob, BLOB_RAW).bytes;
    for (field each; take_field(&block, &each);)
        if (each.number == BLOCK_GROUP)
            read_group(self, each.bytes);
    VSIFree(inflated);
}

/* The caller frees its start. It is empty past the end of the file. */
static message read_message(VSILFILE *file, uint64_t size) {
    size = size < MOST_BLOB_BYTES ? size : 0;
    unsigned char *bytes = new_array(size + 1, 1);
    return (message){bytes, bytes + VSIFReadL(bytes, 1, size, file)};
}

static void read_pbf(osm_ids *self, VSILFILE *file) {
    for (uint32_t size; VSIFReadL(&size, sizeof size, 1, file) == 1;) {
        message header = read_message(file, CPL_MSBWORD32(size));
        message blob = read_message(file, field_of(header, HEADER_DATA_SIZE).value);
        field type = field_of(header, HEADER_TYPE);
        if (type.bytes.end - type.bytes.at == 7 && memcmp(type.bytes.at, "OSMData", 7) == 0)
            read_blob(self, blob);
        free((void *)header.at), free((void *)blob.at);
    }
}

osm_ids read_osm_ids(const char *path) {
    osm_ids self = {0};
    VSILFILE *file = allocated(VSIFOpenL(path, "rb"));
    /* PBF starts with a small length, high byte first. */
    uint16_t start = 1;
    VSIFReadL(&start, sizeof start, 1, file);
    VSIRewindL(file);
    (start == 0 ? read_pbf : read_xml)(&self, file);
    VSIFCloseL(file);
    return self;
}
