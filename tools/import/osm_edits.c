#include "osm_edits.h"

#include "common/files.h"
#include "notes.h"
#include "source.h"

#include <cpl_minixml.h>
#include <jansson.h>

static const char copy_path[] = "/vsimem/edited.osm";

/* A download has none of these marks, and may be too large to hold in memory as a tree. */
static bool has_edits(const char *path) {
    static const char *const marks[] = {"'delete'",    "\"delete\"", "visible='f",
                                        "visible=\"f", "id='-",      "id=\"-"};
    enum { STEP = 1 << 16, OVERLAP = 16 };
    char *text = new_array(OVERLAP + STEP + 1, 1);
    memset(text, ' ', OVERLAP);
    VSILFILE *file = VSIFOpenL(path, "rb");
    bool found = false;
    for (size_t size; file && !found && (size = VSIFReadL(text + OVERLAP, 1, STEP, file)) > 0;) {
        text[OVERLAP + size] = '\0';
        if (strlen(text) < OVERLAP + size) /* The binary form has zeros. */
            break;
        for (size_t i = 0; i < COUNT_OF(marks); i++)
            found = found || strstr(text, marks[i]);
        memmove(text, text + size, OVERLAP);
    }
    if (file)
        VSIFCloseL(file);
    free(text);
    return found;
}

static bool is_element(const CPLXMLNode *node, const char *name) {
    return node->eType == CXT_Element && strcmp(node->pszValue, name) == 0;
}

static const char *attribute_of(const CPLXMLNode *element, const char *name) {
    for (const CPLXMLNode *each = element->psChild; each && each->eType == CXT_Attribute;
         each = each->psNext)
        if (strcmp(each->pszValue, name) == 0 && each->psChild)
            return each->psChild->pszValue;
    return "";
}

static void remove_deleted(CPLXMLNode *osm) {
    for (CPLXMLNode **link = &osm->psChild; *link;) {
        CPLXMLNode *each = *link;
        if (strcmp(attribute_of(each, "action"), "delete") != 0 &&
            strcmp(attribute_of(each, "visible"), "false") != 0) {
            link = &each->psNext;
            continue;
        }
        tally("left out what is marked as deleted", lasting_text("%ss", each->pszValue));
        *link = each->psNext;
        each->psNext = NULL;
        CPLDestroyXMLNode(each);
    }
}

/* The ids of the ways that belong to a relation, whose tags speak for them. */
static json_t *member_ways(const CPLXMLNode *osm) {
    json_t *ids = allocated(json_object());
    for (const CPLXMLNode *each = osm->psChild; each; each = each->psNext)
        for (const CPLXMLNode *member = each->psChild; member; member = member->psNext)
            if (is_element(member, "member") && strcmp(attribute_of(member, "type"), "way") == 0)
                json_object_set_new_nocheck(ids, attribute_of(member, "ref"), json_null());
    return ids;
}

static bool is_untagged_outline(const CPLXMLNode *way) {
    const char *first = NULL, *last = NULL;
    for (const CPLXMLNode *each = way->psChild; each; each = each->psNext) {
        const char *key = attribute_of(each, "k");
        if (is_element(each, "tag") && strcmp(key, "name") != 0 &&
            (strcmp(key, "area") != 0 || strcmp(attribute_of(each, "v"), "yes") != 0))
            return false;
        if (is_element(each, "nd"))
            last = attribute_of(each, "ref");
        first = first ? first : last;
    }
    return first != last && strcmp(first, last) == 0;
}

/* Only new ways count, which have negative ids. An old one may belong to a relation that is not in
 * the file. */
static void mark_untagged_outlines(CPLXMLNode *osm) {
    json_t *members = member_ways(osm);
    for (CPLXMLNode *way = osm->psChild; way; way = way->psNext) {
        const char *id = attribute_of(way, "id");
        if (!is_element(way, "way") || id[0] != '-' || json_object_get(members, id) ||
            !is_untagged_outline(way))
            continue;
        CPLXMLNode *tag = CPLCreateXMLNode(way, CXT_Element, "tag");
        CPLAddXMLAttributeAndValue(tag, "k", UNTAGGED_KEY);
        CPLAddXMLAttributeAndValue(tag, "v", "yes");
    }
    json_decref(members);
}

const char *with_osm_edits(const char *path) {
    if (!has_edits(path))
        return path;
    CPLXMLNode *tree = CPLParseXMLFile(path), *osm = tree ? CPLGetXMLNode(tree, "=osm") : NULL;
    if (osm) {
        remove_deleted(osm);
        mark_untagged_outlines(osm);
    }
    if (!tree || !CPLSerializeXMLTreeToFile(tree, copy_path))
        stop(EXIT_BAD_INPUT, "cannot read all of %s: %s", file_name_of(path), take_gdal_error());
    CPLDestroyXMLNode(tree);
    return copy_path;
}
