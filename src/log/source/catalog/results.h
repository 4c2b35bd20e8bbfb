/* Finds the results folders of test harnesses in a folder or an archive. */
#ifndef RDT_LOG_SOURCE_CATALOG_RESULTS_H
#define RDT_LOG_SOURCE_CATALOG_RESULTS_H

#include "log/source/catalog/results_tree.h"
#include "log/source/catalog/state.h"

/* A file that is named as a harness names its own. */
struct rdt_results_file {
	const char *path;    /* its name, after the `above` of the catalog */
	struct rdt_str text; /* as much as may be needed */
	size_t archive;      /* as in struct rdt_input */
};

/* Takes nothing from `text`, which is NULL for a file that is empty or cannot be read. */
void rdt_results_notice(struct rdt_catalog *catalog, const char *name, struct rdt_stream *text);
/* Of each tree's files it keeps an input that stands for the tree, and its tests' logs as they ran.
 */
void rdt_results_finish(struct rdt_catalog *catalog);
void rdt_results_add_tests(struct rdt_results_tree *tree, struct rdt_tests *tests,
                           const char *host);

#endif
