/*
 * In: a folder, or the archives in a file.
 * Out: its catalog: the files in it that may be logs, and the names of the others.
 * Uses: log/source, log/source/unpack, log/format, core, util.
 */
#ifndef RDT_LOG_SOURCE_CATALOG_CATALOG_H
#define RDT_LOG_SOURCE_CATALOG_CATALOG_H

#include "log/source/catalog/state.h"
#include "log/source/unpack/unpack.h"

#define RDT_MAX_FOLDER_DEPTH 64
#define RDT_MAX_FILES 1000000
/* For the logs of archives, which must wait in memory to be read in order. */
#define RDT_MAX_HELD_MIB 128

/* Follows links, takes each file and folder once, and opens nothing but regular files. */
void rdt_catalog_folder(struct rdt_catalog *catalog);
void rdt_catalog_archive(struct rdt_catalog *catalog, struct rdt_unpacker *unpacker);
/* Says what is read and what is skipped, once the logs have been planned. */
void rdt_catalog_note(struct rdt_catalog *catalog, struct rdt_notes *notes);

/*
 * The rest is for walk_folder.c and walk_archive.c. A `name` is a path from the top of
 * the folder or archive. An input that is returned is valid until the next is added.
 */
void rdt_catalog_count(struct rdt_catalog *catalog);
void rdt_catalog_notice_sosreport(struct rdt_catalog *catalog, const char *name);
/* The rest of `name` if it is in a sosreport that has been noticed. Otherwise NULL. */
const char *rdt_catalog_in_sosreport(const struct rdt_catalog *catalog, const char *name);
/* Whether its name is enough to skip it by. */
bool rdt_catalog_rules_out(const struct rdt_catalog *catalog, const char *name);
/*
 * Adds the file if it may be a log, and returns it. Otherwise skips it. `is_whole`: the stream
 * is not just the file's first bytes.
 */
struct rdt_input *rdt_catalog_consider(struct rdt_catalog *catalog, const char *name,
                                       struct rdt_unpacker *unpacker, bool is_whole);
/* Adds it as unread, unless its name shows that it is no log. */
struct rdt_input *rdt_catalog_add_unread(struct rdt_catalog *catalog, const char *name,
                                         const char *why);
struct rdt_input *rdt_catalog_add_empty(struct rdt_catalog *catalog, const char *name);
/* Takes a link that may be one of sysfs. True if nothing more is to be done with it. */
bool rdt_catalog_take_link(struct rdt_catalog *catalog, const char *name, const char *target);
void rdt_catalog_finish(struct rdt_catalog *catalog);

#endif
