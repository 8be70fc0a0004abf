/* Splines as polylines. GDAL's own reading needs control points, and misplaces a periodic spline.
 */
#ifndef IMPORT_DXF_SPLINES_H
#define IMPORT_DXF_SPLINES_H

#include "dxf_curves.h"

/* Points along a SPLINE, seen from above, or none if it is malformed. The caller frees them. */
point_list points_of_spline(const tag_list *record);

#endif
