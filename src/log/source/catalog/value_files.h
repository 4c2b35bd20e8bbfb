/*
 * In: copies of files of /sys and /proc, which hold a value each.
 * Out: for each machine, one input that lists them as `grep -r . /sys/class/infiniband` would.
 */
#ifndef RDT_LOG_SOURCE_CATALOG_VALUE_FILES_H
#define RDT_LOG_SOURCE_CATALOG_VALUE_FILES_H

#include "log/source/catalog/state.h"

/* `name` is from the top of the folder or archive, here and below. */
bool rdt_value_files_want(const char *name);
/* Whether it is in a copy of /sys, where no file is a log. */
bool rdt_value_files_in_sysfs(const char *name);
/* `text` is the file's content, or the last part of a link's target. */
void rdt_value_files_add(struct rdt_catalog *catalog, const char *name, struct rdt_str text);
/* Adds an input for each machine, and skips the other files of the devices' folders. */
void rdt_value_files_finish(struct rdt_catalog *catalog);

#endif
