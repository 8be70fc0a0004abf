/* OpenStreetMap XML that an editor has saved, with changes that GDAL knows nothing of. */
#ifndef IMPORT_OSM_EDITS_H
#define IMPORT_OSM_EDITS_H

/* The tag that marks a closed way which was drawn in an editor and says nothing of what it is. */
#define UNTAGGED_KEY "untagged"

/* The path of a copy in memory, without what was deleted and with untagged outlines marked. For a
 * file with no edits, that is `path` itself. The copy lasts until the next call. */
const char *with_osm_edits(const char *path);

#endif
