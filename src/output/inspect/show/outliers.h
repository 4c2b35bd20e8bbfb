/* Says what stands out about the ends of connections. */
#ifndef RDT_OUTPUT_INSPECT_SHOW_OUTLIERS_H
#define RDT_OUTPUT_INSPECT_SHOW_OUTLIERS_H

#include "db/read/connections.h"
#include "output/inspect/show/show.h"

/* For each end in turn, such as "active end logged no disconnect", or NULL. */
const char **rdt_show_outliers(struct rdt_show *show, const struct rdt_endpoint_rows *ends);

#endif
