/*
 * Peels what consoles, log tools and pasting put in front of a message. The prefixes that are known
 * stand in prefix_table.h.
 */
#ifndef RDT_LOG_FORMAT_PREFIX_H
#define RDT_LOG_FORMAT_PREFIX_H

#include "log/format/peeled.h"

#define RDT_MAX_MEMO_BYTES 160

/* A dated header. The next mostly differs in its seconds alone. */
struct rdt_header_memo {
	char text[RDT_MAX_MEMO_BYTES];
	size_t len, seconds_at, seconds_len, host_at;
	struct rdt_prefix prefix; /* at second 0 */
};

/* What the lines so far tell about the next. */
struct rdt_peeler {
	uint32_t allowed;   /* layers */
	uint32_t forced;    /* layers that the user vouches for */
	bool forgets_hosts; /* as it must if it reads ahead of another */
	char host[RDT_MAX_HOST_BYTES];
	size_t host_len;
	struct rdt_host_set shell_hosts; /* that pdsh has named before a sure prefix */
	struct rdt_header_memo kernel;   /* of the last kernel line with a date */
	struct rdt_header_memo program;  /* of the last program's line in syslog, up to its host */
};

/* The name of the form at `index`, for --input-form; NULL after the last. */
const char *rdt_prefix_form_name(size_t index);
/* Any `form` but one of those names, NULL included, has every form detected. */
void rdt_peeler_init(struct rdt_peeler *peeler, const char *form);
void rdt_peeler_peel(struct rdt_peeler *peeler, struct rdt_str line, struct rdt_prefix *prefix);
/* From now on, "NAME: " is pdsh's prefix whatever follows it. */
void rdt_peeler_trust_host(struct rdt_peeler *peeler, struct rdt_str name);

/*
 * For a line in which a peeler that forgets hosts found `prefix` and `message`. False if this one
 * might find others.
 */
bool rdt_peeler_agrees(const struct rdt_peeler *peeler, const struct rdt_prefix *prefix,
                       struct rdt_str message);
/* As if it had found `prefix` itself. */
void rdt_peeler_learn(struct rdt_peeler *peeler, const struct rdt_prefix *prefix);

static inline bool rdt_peeler_knows_hosts(const struct rdt_peeler *peeler)
{
	return peeler->host_len || peeler->shell_hosts.used;
}

/* Peels a line on its own. */
struct rdt_prefix rdt_prefix_of(struct rdt_str line);
/* Takes a stamp, caller and trace header off prefix->message, which is the kernel's. */
void rdt_prefix_peel_stamp(struct rdt_prefix *prefix);

/* Peels the line again, since few need their level and the fast path does not keep it. */
enum rdt_level rdt_record_level(const struct rdt_record *record);

/* An rdt_line_splitter. */
struct rdt_str rdt_prefix_split(struct rdt_str line, struct rdt_str *host);

#endif
