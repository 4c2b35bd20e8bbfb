/* What the name of a file says about the log in it. */
#ifndef RDT_CORE_LOG_NAMES_H
#define RDT_CORE_LOG_NAMES_H

#include "util/str.h"

/* The logs that one machine keeps, in the order they are read: the fuller record first. */
enum rdt_log_kind {
	RDT_LOG_JOURNAL,
	RDT_LOG_KERN,
	RDT_LOG_DMESG,
	RDT_LOG_SYSLOG,
	RDT_LOG_CRASH,
	RDT_LOG_CONSOLE,
	RDT_LOG_OTHER, /* the stem is the owner's choice, and may name a host */
};

/* What else a name says that its file is. */
enum rdt_name_class {
	RDT_NAME_UNTOLD,
	RDT_NAME_DOCUMENT, /* prose or a table, which may quote a log but is no host's */
	RDT_NAME_NO_LOG,   /* source code, configuration, an image, a checkpoint and the like */
};

struct rdt_log_name {
	struct rdt_str stem; /* without endings for type, rotation and compression */
	int64_t age;         /* among the rotations of one file; greater is older */
	enum rdt_log_kind kind;
	enum rdt_name_class class;
	bool log_like; /* of a known kind, or with a name or an ending that logs have */
	bool packed;   /* with the ending of a compression or an archive */
	bool generic;  /* the stem, such as stdout, says what it holds and not whose it is */
};

/* Looks at the last part of `path`. */
struct rdt_log_name rdt_log_name_of(const char *path);
/* `folder` without var/log and the like, where a machine keeps its logs. It ends in a slash. */
struct rdt_str rdt_machine_folder(struct rdt_str folder);
/* Where the first of the NULL-terminated `parts` begins as whole parts of `path`, or -1. */
ptrdiff_t rdt_path_find(struct rdt_str path, const char *const *parts);
/* Whether `path` is or is in a folder that holds no logs, such as .git. */
bool rdt_path_holds_no_logs(const char *path);
/* Whether a stem, such as target or client2, is a machine's part in a test. */
bool rdt_stem_is_role(struct rdt_str stem);

#endif
