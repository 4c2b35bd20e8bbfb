/* Tells what a file is from its first bytes. */
#ifndef RDT_LOG_SOURCE_CONTENT_H
#define RDT_LOG_SOURCE_CONTENT_H

#include "log/format/binary.h"

/* Enough to tell every packing by. */
#define RDT_MAGIC_BYTES 512

enum rdt_packing {
	RDT_PLAIN,
	RDT_GZIP,
	RDT_XZ,
	RDT_ZSTD,
	RDT_BZIP2,
	RDT_LZ4,
	RDT_LZ4_LEGACY,
	RDT_TAR,
	RDT_ZIP,
};

static inline bool rdt_is_archive(enum rdt_packing packing)
{
	return packing == RDT_TAR || packing == RDT_ZIP;
}

enum rdt_packing rdt_content_packing(struct rdt_str head);
/* Where packed data first begins in `bytes`, or their length. */
size_t rdt_content_find_packed(struct rdt_str bytes);
/* The name of a packing that cannot be read, such as "7z". Otherwise NULL. */
const char *rdt_content_unsupported(struct rdt_str head);
bool rdt_content_is_binary(struct rdt_str head);
/* Whether it may be packed data that was cut or damaged in its first bytes, and not text. */
bool rdt_content_is_fragment(struct rdt_str head);
/* Whether it is a binary journal or trace, which a command makes text of. */
enum rdt_binary_content rdt_content_binary_log(struct rdt_str head);
/* Whether some line is plainly from a kernel log or a trace. */
bool rdt_content_is_log(struct rdt_str head);
/* Whether it is so from the start, unlike a document or a program that quotes a log. */
bool rdt_content_begins_as_log(struct rdt_str head);
/* Whether it is a report that this program wrote. */
bool rdt_content_is_report(struct rdt_str head);

/* What the prefixes of its lines show. */
struct rdt_content_prefixes {
	struct rdt_str host; /* empty unless they name just one */
	bool is_trace;
};

struct rdt_content_prefixes rdt_content_prefixes(struct rdt_str head);
/* Reads pstore's heading, such as "Panic#2 Part3". */
bool rdt_content_pstore_part(struct rdt_str head, uint32_t *dump, uint32_t *part);

#endif
