#include "log/format/prefix.h"

#include "log/format/prefix_table.h"

#define MAX_DEPTH 12

#define STAMPS (RDT_LAYER_TIME | RDT_LAYER_DELTA | RDT_LAYER_CALLER)
#define DMESG (RDT_LAYER_MARK | RDT_LAYER_DROPPED | RDT_LAYER_LEVEL | RDT_LAYER_DATE | STAMPS)
#define PASTED (RDT_LAYER_QUOTE | RDT_LAYER_LABEL)

#define ROW(name, layer, starts, not_after)                                                        \
	{ RDT_LAYER_##layer, starts, not_after, rdt_peel_##name },

static const struct layer {
	enum rdt_layer kind;
	uint32_t starts, not_after;
	rdt_peel_fn *peel;
} layers[] = { RDT_PREFIXES(ROW) };

static const struct form {
	const char *name;
	uint32_t allowed, forced;
} forms[] = {
	{ "dmesg", PASTED | DMESG, 0 },
	{ "syslog", PASTED | DMESG | RDT_LAYER_SYSLOG, RDT_LAYER_SYSLOG },
	{ "journal", PASTED | DMESG | RDT_LAYER_SYSLOG, RDT_LAYER_SYSLOG },
	{ "ci", ~0U, RDT_LAYER_CI },
	{ "pdsh", ~0U, RDT_LAYER_HOST },
	{ "talos", PASTED | RDT_LAYER_HOST | RDT_LAYER_TALOS, 0 },
	{ "ftrace", PASTED | RDT_LAYER_TRACE, 0 },
	{ "bare", 0, 0 },
};

const char *rdt_prefix_form_name(size_t index)
{
	return index < RDT_COUNT(forms) ? forms[index].name : NULL;
}

void rdt_peeler_init(struct rdt_peeler *peeler, const char *form)
{
	*peeler = (struct rdt_peeler){ .allowed = ~0U };
	for (size_t i = 0; form && i < RDT_COUNT(forms); i++)
		if (!strcmp(forms[i].name, form)) {
			peeler->allowed = forms[i].allowed;
			peeler->forced = forms[i].forced;
		}
}

static enum rdt_start start_of(char byte)
{
	if (rdt_is_alpha(byte) || (unsigned char)byte >= 0x80)
		return RDT_START_LETTER;
	if (rdt_is_digit(byte))
		return RDT_START_DIGIT;
	return rdt_punctuation_start(byte) ? rdt_punctuation_start(byte) : RDT_START_OTHER;
}

/* The commonest prefix of all, "[  812.104233]". Inlined so that the text stays in registers. */
__attribute__((always_inline)) static inline bool peel_plain_stamp(const char *line,
                                                                   struct rdt_prefix *prefix)
{
	struct rdt_str text = prefix->message;
	uint32_t seconds, microseconds;

	if (!rdt_str_take(&text, "["))
		return false;
	text = rdt_skip_blanks(text);
	if (!rdt_take_number(&text, &seconds) || !rdt_take_microseconds(&text, &microseconds))
		return false;
	prefix->kernel_us = seconds * RDT_SECOND_US + microseconds;
	prefix->seconds_at.kernel = rdt_place_in(line, text.ptr - strlen("07.104233]"));
	prefix->origin = RDT_ORIGIN_KERNEL;
	prefix->layers |= RDT_LAYER_TIME;
	prefix->message = rdt_skip_blanks(text);
	return true;
}

static inline struct rdt_str known_host(const struct rdt_peeler *peeler)
{
	return peeler ? (struct rdt_str){ peeler->host, peeler->host_len } : RDT_STR("");
}

/* "07" or "07.104233", all of `text`. RDT_UNKNOWN for anything else. */
static inline int64_t read_seconds(struct rdt_str text)
{
	uint64_t seconds;
	int64_t fraction_us = 0;

	if (rdt_take_digits(&text, &seconds) != 2 || seconds > 60)
		return RDT_UNKNOWN;
	if ((rdt_str_take(&text, ".") || rdt_str_take(&text, ",")) &&
	    !rdt_take_fraction(&text, &fraction_us))
		return RDT_UNKNOWN;
	return text.len ? RDT_UNKNOWN : (int64_t)seconds * RDT_SECOND_US + fraction_us;
}

/* The header is what lies between `start` and `end`. */
static void remember(struct rdt_header_memo *memo, const char *start, const char *end,
                     const struct rdt_peeling *line)
{
	const struct rdt_prefix *prefix = line->prefix;
	size_t len = (size_t)(end - start);
	int64_t seconds_us = read_seconds(line->seconds);

	/* Backticks change the end of the line too. */
	if (len > RDT_MAX_MEMO_BYTES || seconds_us == RDT_UNKNOWN || memchr(start, '`', len) ||
	    prefix->wall.local_us == RDT_UNKNOWN)
		return;
	memcpy(memo->text, start, len);
	memo->len = len;
	memo->seconds_at = (size_t)(line->seconds.ptr - start);
	memo->seconds_len = line->seconds.len;
	memo->host_at = prefix->host.len ? (size_t)(prefix->host.ptr - start) : 0;
	memo->prefix = *prefix;
	memo->prefix.layers &= ~(uint32_t)RDT_LAYER_QUOTE;
	memo->prefix.wall.local_us -= seconds_us;
}

static void remember_header(struct rdt_peeler *peeler, const char *start, const char *end,
                            const struct rdt_peeling *line)
{
	const struct rdt_prefix *prefix = line->prefix;

	/* What follows may show a label to be the name of a tracer's task. */
	if (prefix->layers & RDT_LAYER_LABEL)
		return;
	if (prefix->origin == RDT_ORIGIN_KERNEL)
		remember(&peeler->kernel, start, end, line);
	else if (prefix->origin == RDT_ORIGIN_PROGRAM && prefix->layers == RDT_LAYER_SYSLOG &&
	         line->typical && prefix->host.len)
		remember(&peeler->program, start, prefix->host.ptr + prefix->host.len, line);
}

static inline bool recall(const struct rdt_header_memo *memo, struct rdt_str line,
                          struct rdt_prefix *prefix)
{
	size_t len = memo->len, at = memo->seconds_at, after = at + memo->seconds_len;

	if (!len || line.len <= len || !rdt_is_blank(line.ptr[len]) ||
	    memcmp(line.ptr + after, memo->text + after, len - after) != 0 ||
	    memcmp(line.ptr, memo->text, at) != 0)
		return false;
	int64_t seconds_us = read_seconds((struct rdt_str){ line.ptr + at, after - at });

	/* The point or comma before the fraction tells dmesg from syslog. */
	if (seconds_us == RDT_UNKNOWN || line.ptr[at + 2] != memo->text[at + 2])
		return false;
	*prefix = memo->prefix;
	prefix->wall.local_us += seconds_us;
	prefix->host.ptr = line.ptr + memo->host_at;
	prefix->message = rdt_skip_blanks(rdt_str_skip(line, len));
	return true;
}

void rdt_peeler_learn(struct rdt_peeler *peeler, const struct rdt_prefix *prefix)
{
	if (!prefix->host.len || peeler->forgets_hosts)
		return;
	memcpy(peeler->host, prefix->host.ptr, prefix->host.len);
	peeler->host_len = prefix->host.len;
	if (prefix->layers & RDT_LAYER_HOST)
		rdt_host_set_add(&peeler->shell_hosts, prefix->host);
}

/* `end` gets where the layer stops, before any blanks. */
static enum rdt_peeled peel_layer(struct rdt_peeling *line, uint32_t allowed, const char **end)
{
	struct rdt_prefix *prefix = line->prefix;

	/* Nothing is peeled from the text that a program or a tracepoint wrote. */
	if (!prefix->message.len || prefix->origin == RDT_ORIGIN_PROGRAM ||
	    prefix->origin == RDT_ORIGIN_TRACE)
		return RDT_PEELED_NOTHING;

	uint32_t start = start_of(*prefix->message.ptr);

#pragma GCC unroll 32
	for (size_t i = 0; i < RDT_COUNT(layers); i++) {
		const struct layer *layer = &layers[i];

		if (!(layer->starts & start) || prefix->layers & layer->not_after ||
		    !(layer->kind & allowed))
			continue;
		struct rdt_str text = prefix->message;
		enum rdt_peeled peeled = layer->peel(&text, line);

		if (!peeled)
			continue;
		*end = text.ptr;
		prefix->layers |= layer->kind;
		prefix->message = rdt_skip_blanks(text);
		return peeled;
	}
	return RDT_PEELED_NOTHING;
}

/* `peeler` may be NULL. `start` is that of the whole line. */
__attribute__((noinline)) static void peel_layers(struct rdt_peeler *peeler, const char *start,
                                                  uint32_t allowed, struct rdt_prefix *prefix)
{
	struct rdt_peeling line = { .prefix = prefix,
		                    .known_host = known_host(peeler),
		                    .start = start };
	struct rdt_prefix sure = *prefix;
	const char *end;

	if (peeler) {
		line.shell_hosts = peeler->shell_hosts.used ? &peeler->shell_hosts : NULL;
		line.forced = peeler->forced;
	}
	for (int depth = 0; depth < MAX_DEPTH; depth++) {
		line.seconds = RDT_STR("");
		uint32_t before = prefix->layers;
		enum rdt_peeled peeled = peel_layer(&line, allowed, &end);

		if (!peeled)
			break;
		/* A quote or a CI stamp is no proof that what came before it was a prefix. */
		if (peeled == RDT_PEELED_SURELY &&
		    (sure.layers == before || prefix->layers & RDT_FROM(DROPPED)))
			sure = *prefix;
		if (peeler && line.seconds.len)
			remember_header(peeler, start, end, &line);
	}
	*prefix = sure;
	prefix->layers &= ~(uint32_t)RDT_LAYER_QUOTE;
	if (peeler)
		rdt_peeler_learn(peeler, prefix);
}

static inline bool starts_with_word(struct rdt_str text)
{
	return text.len && rdt_is_word(*text.ptr);
}

/* After a kernel line's date or stamp: whether no row of the table could fit what is left. */
__attribute__((always_inline)) static inline bool is_all_peeled(const struct rdt_peeler *peeler,
                                                                const struct rdt_prefix *prefix)
{
	if (!starts_with_word(prefix->message) || rdt_may_be_dumped_trace(prefix->message))
		return false;
	/* A syslog header may have a level or a date of dmesg behind it. */
	if (!(prefix->layers & RDT_FROM(DATE)))
		return !rdt_is_digit(*prefix->message.ptr);
	/* After a stamp, only journalctl's host and tag start with a word. */
	return prefix->layers & RDT_LAYER_SYSLOG ||
	       (!(peeler && peeler->forced & RDT_LAYER_SYSLOG) &&
	        !rdt_may_be_tagged(prefix->message, known_host(peeler)));
}

__attribute__((always_inline)) static inline void
peel(struct rdt_peeler *peeler, struct rdt_str line, struct rdt_prefix *prefix)
{
	uint32_t allowed = peeler ? peeler->allowed : ~0U;

	/* The fence that closes a block is often typed on the block's last line. */
	if (rdt_ends_with(line, RDT_FENCE) && allowed & RDT_LAYER_QUOTE)
		line = rdt_drop_end_blanks(
			(struct rdt_str){ line.ptr, line.len - strlen(RDT_FENCE) });
	if (peeler && recall(&peeler->kernel, line, prefix)) {
		rdt_peeler_learn(peeler, prefix);
		if (!(prefix->layers & STAMPS) && allowed & RDT_LAYER_TIME)
			(void)peel_plain_stamp(line.ptr, prefix);
		if (is_all_peeled(peeler, prefix))
			return;
	} else if (peeler && recall(&peeler->program, line, prefix) &&
	           rdt_take_program_tag(&prefix->message)) {
		rdt_peeler_learn(peeler, prefix);
		return;
	} else {
		rdt_prefix_none(rdt_skip_blanks(line), prefix);
		if (allowed & RDT_LAYER_TIME && peel_plain_stamp(line.ptr, prefix) &&
		    is_all_peeled(peeler, prefix))
			return;
	}
	peel_layers(peeler, line.ptr, allowed, prefix);
}

void rdt_peeler_peel(struct rdt_peeler *peeler, struct rdt_str line, struct rdt_prefix *prefix)
{
	peel(peeler, line, prefix);
}

void rdt_peeler_trust_host(struct rdt_peeler *peeler, struct rdt_str name)
{
	rdt_host_set_add(&peeler->shell_hosts, name);
}

bool rdt_peeler_agrees(const struct rdt_peeler *peeler, const struct rdt_prefix *prefix,
                       struct rdt_str message)
{
	if (prefix->layers & RDT_LAYER_SYSLOG)
		return true;
	/* After a stamp, a known host's name begins journalctl's tag. */
	if (prefix->layers & RDT_LOG_LAYERS)
		return !rdt_str_equal(rdt_first_word(message), known_host(peeler)) || !message.len;
	return !peeler->shell_hosts.used &&
	       !(peeler->host_len && rdt_find(message, known_host(peeler)));
}

struct rdt_prefix rdt_prefix_of(struct rdt_str line)
{
	struct rdt_prefix prefix;

	peel(NULL, line, &prefix);
	return prefix;
}

void rdt_prefix_peel_stamp(struct rdt_prefix *prefix)
{
	if (rdt_peek(prefix->message, 0) == '[')
		peel_layers(NULL, prefix->message.ptr, STAMPS, prefix);
	if (rdt_may_be_dumped_trace(prefix->message))
		peel_layers(NULL, prefix->message.ptr, RDT_LAYER_TRACE, prefix);
}

struct rdt_str rdt_prefix_split(struct rdt_str line, struct rdt_str *host)
{
	struct rdt_prefix prefix = rdt_prefix_of(line);

	*host = prefix.host;
	return prefix.message;
}

enum rdt_level rdt_record_level(const struct rdt_record *record)
{
	return record->level ? record->level : rdt_prefix_of(record->line.text).level;
}
