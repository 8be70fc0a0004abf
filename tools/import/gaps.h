/* Closes the gaps in a plan's walls. Each call replaces the network if it adds lines. */
#ifndef IMPORT_GAPS_H
#define IMPORT_GAPS_H

#include "faces.h"
#include "import.h"

/* Trims overshoots, joins loose ends across gaps that nobody could pass, and caps double lines. */
void mend_gaps(network *lines, const settings *asked);
/* Closes the doorways in outer walls, so that there is an inside. `found` is kept up to date. */
void close_outer_openings(network *lines, faces *found, const settings *asked);
/* Says where walls still fail to close, and by how much. */
void note_open_ends(network *lines, faces *found, const settings *asked);

#endif
