/* Reads what a harness wrote of its tests: status files, and the summaries of runs. */
#ifndef RDT_LOG_SOURCE_CATALOG_RESULTS_STATUS_H
#define RDT_LOG_SOURCE_CATALOG_RESULTS_STATUS_H

#include "log/source/catalog/results_tree.h"

/* Leaves the status RDT_TEST_UNRECORDED if the text is no status file of that harness. */
void rdt_read_status_file(struct rdt_heap *heap, const struct rdt_harness *harness,
                          struct rdt_str text, struct rdt_recorded_test *test);

struct rdt_test_finder {
	void *self;
	/* NULL to pass over the name. */
	struct rdt_recorded_test *(*find)(void *self, struct rdt_str name);
};

/* Gives each test that it lists the outcome of its last run. */
void rdt_read_summary(struct rdt_heap *heap, const struct rdt_harness *harness, struct rdt_str text,
                      struct rdt_test_finder finder);
/* The date in the line with which a harness marks the start of the test in its log, or NULL. */
const char *rdt_began_in_log(struct rdt_heap *heap, const char *test, struct rdt_str head);
/* Its first line without blanks around it, or NULL if that is empty. */
const char *rdt_first_line(struct rdt_heap *heap, struct rdt_str text);

#endif
