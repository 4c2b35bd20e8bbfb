/* Goes through a text, and replaces what it finds. With no `out`, the same code only learns. */
#include "output/redact/scan.h"

#include <stdlib.h>

#define MAX_COLOUR_BYTES 24

struct rdt_redactor *rdt_redactor_new(struct rdt_heap *heap, const struct rdt_ruleset *rules,
                                      rdt_line_splitter *split)
{
	struct rdt_redactor *redactor = RDT_NEW(heap, struct rdt_redactor);
	struct rdt_map *const maps[] = { &redactor->addresses,   &redactor->address_starts,
		                         &redactor->names,       &redactor->domains,
		                         &redactor->files,       &redactor->taken,
		                         &redactor->words,       &redactor->advice,
		                         &redactor->known_paths, &redactor->fragments };

	for (size_t i = 0; i < RDT_COUNT(maps); i++)
		maps[i]->heap = heap;
	redactor->heap = redactor->key.heap = redactor->value.heap = heap;
	redactor->scratch.arena.heap = redactor->scratch.buf.heap = heap;
	redactor->rules = rules;
	redactor->split = split;
	redactor->knowledge = rdt_load_redaction(heap, rules);
	redactor->matcher = rdt_matcher_new(heap, redactor->knowledge.patterns, false);
	rdt_words_load(redactor);
	return redactor;
}

static bool follows_colour(struct rdt_spot spot)
{
	ptrdiff_t at = -2;

	while (at > -MAX_COLOUR_BYTES &&
	       (rdt_is_digit(rdt_spot_char(spot, at)) || rdt_spot_char(spot, at) == ';'))
		at--;
	return rdt_spot_char(spot, at) == '[' && rdt_spot_char(spot, at - 1) == '\033';
}

/* Also after an escape, as in "\n10.0.0.1", "#012node1" and a terminal's change of colour. */
static bool starts_word(struct rdt_spot spot)
{
	char before = rdt_spot_char(spot, -1);

	switch (before) {
	case 'n':
	case 'r':
	case 't':
		return rdt_spot_char(spot, -2) == '\\';
	case '1':
	case '2':
		return rdt_spot_char(spot, -4) == '#' && rdt_spot_follows(spot, "#012|#011");
	case 'm':
	case 'K':
		return follows_colour(spot);
	default:
		return !rdt_is_alnum(before);
	}
}

/* An address may come straight after a word, as in NCCL's remoteGidsfd00::1. */
static struct rdt_sighting sight_glued(struct rdt_redactor *redactor, struct rdt_spot spot)
{
	char before = spot.at[-1];

	if (rdt_hex_digit(*spot.at) < 0 || rdt_is_digit(before))
		return (struct rdt_sighting){ 0 };
	if ((rdt_hex_digit(before) < 0 && before != 'x') ||
	    (strchr("dDcC", before) && rdt_spot_follows(spot, "gid|guid|mac")))
		return rdt_sight_address(redactor, spot);
	return rdt_is_digit(*spot.at) ? rdt_sight_ipv4(redactor, spot) : (struct rdt_sighting){ 0 };
}

static struct rdt_sighting sight(struct rdt_redactor *redactor, struct rdt_spot spot)
{
	struct rdt_sighting seen = { 0 };

	if (*spot.at == ':' && starts_word(spot))
		return rdt_sight_address(redactor, spot);
	if (!rdt_is_alnum(*spot.at))
		return rdt_sight_known(redactor, spot);
	if (!starts_word(spot))
		return sight_glued(redactor, spot);
	if (rdt_is_alpha(*spot.at)) {
		rdt_secret_reserve(redactor, spot);
		seen = rdt_sight_storage_name(redactor, spot);
	}
	if (!seen.len)
		seen = rdt_sight_address(redactor, spot);
	if (!seen.len)
		return rdt_sight_name(redactor, spot);
	/* A host may be named for its address, as in 10.0.0.7-ib. */
	struct rdt_sighting known = rdt_sight_known(redactor, spot);

	return known.len > seen.len ? known : seen;
}

/*
 * Most of a text is words of letters, in which only a name can begin, and only at the start.
 * Returns the length of such a word at the spot, or 0.
 */
static size_t plain_word_at(struct rdt_spot spot)
{
	char before = rdt_spot_char(spot, -1);
	bool is_number = true;
	size_t len = 0;

	if (rdt_is_alnum(before) || before == '\\' || before == '[')
		return 0;
	for (; spot.at + len < spot.end && rdt_is_alpha(spot.at[len]); len++)
		is_number &= (spot.at[len] | 0x20) <= 'f';
	char next = rdt_spot_char(spot, (ptrdiff_t)len);

	if (next == ':' && rdt_spot_char(spot, (ptrdiff_t)len + 1) == ' ')
		next = ' ';
	return is_number || rdt_is_digit(next) || next == ':' || next == '.' || next == '-' ? 0
	                                                                                    : len;
}

/* Finds what begins at the spot. If nothing does, says how far on something next may. */
static struct rdt_sighting step(struct rdt_redactor *redactor, struct rdt_spot spot)
{
	size_t word = rdt_is_alpha(*spot.at) ? plain_word_at(spot) : 0;
	struct rdt_sighting seen = word ? rdt_sight_name(redactor, spot) : sight(redactor, spot);

	if (seen.len)
		return seen;
	seen = (struct rdt_sighting){ word ? word : 1, NULL };
	/* Nothing begins within a number, but for one that is an escape, as in #012. */
	if (rdt_is_digit(*spot.at) && rdt_spot_char(spot, -1) != '#' &&
	    rdt_spot_char(spot, -2) != '#' && rdt_spot_char(spot, -3) != '#')
		while (rdt_is_digit(rdt_spot_char(spot, (ptrdiff_t)seen.len)))
			seen.len++;
	while (rdt_spot_char(spot, (ptrdiff_t)seen.len) == ' ')
		seen.len++;
	return seen;
}

static int by_place(const void *left, const void *right)
{
	const struct rdt_place_mark *a = left, *b = right;

	if (a->at != b->at)
		return a->at < b->at ? -1 : 1;
	return (a->seen.len < b->seen.len) - (a->seen.len > b->seen.len);
}

void rdt_scan(struct rdt_redactor *redactor, struct rdt_buf *out, struct rdt_str text,
              enum rdt_author author)
{
	struct rdt_spot spot = rdt_spot_of(text);
	const char *kept = spot.at;
	const struct rdt_place_mark *marks = redactor->marks.at;
	size_t mark = 0, mark_count = redactor->marks.count;

	redactor->marks.count = 0;
	redactor->author = author;
	if (mark_count > 1)
		qsort(redactor->marks.at, mark_count, sizeof(*marks), by_place);
	if (!mark_count && rdt_map_get(&redactor->advice, text))
		spot.at = spot.end;
	while (spot.at < spot.end) {
		while (mark < mark_count && marks[mark].at < spot.at)
			mark++;
		const char *marked = mark < mark_count ? marks[mark].at : spot.end;
		struct rdt_sighting seen =
			marked == spot.at ? marks[mark].seen : step(redactor, spot);

		if (!seen.secret) {
			spot.at = spot.at + seen.len < marked ? spot.at + seen.len : marked;
			continue;
		}
		rdt_keep(out, kept, spot.at);
		rdt_secret_put(redactor, out, seen.secret);
		kept = spot.at += seen.len;
	}
	rdt_keep(out, kept, spot.end);
}

void rdt_redact_text(struct rdt_redactor *redactor, struct rdt_buf *out, struct rdt_str text)
{
	(void)rdt_mark_patterns(redactor, text);
	rdt_scan(redactor, out, text, RDT_BY_LOG);
}

void rdt_redact_prose(struct rdt_redactor *redactor, struct rdt_buf *out, struct rdt_str text)
{
	rdt_scan(redactor, out, text, RDT_BY_RULE);
}

void rdt_redact_version(struct rdt_redactor *redactor, struct rdt_buf *out, struct rdt_str text)
{
	size_t numbers = 0;

	while (numbers < text.len &&
	       (rdt_is_digit(text.ptr[numbers]) || strchr(".-", text.ptr[numbers])))
		numbers++;
	/* Whoever builds a kernel may add the name of a host to its release. */
	while (numbers < text.len && numbers && rdt_is_digit(text.ptr[numbers - 1]))
		numbers--;
	rdt_keep(out, text.ptr, text.ptr + numbers);
	rdt_scan(redactor, out, rdt_str_skip(text, numbers), RDT_BY_LOG);
}

const char *rdt_redacted(struct rdt_redactor *redactor, struct rdt_heap *heap, rdt_redaction *how,
                         const char *text)
{
	struct rdt_buf out = { .heap = heap };

	if (!redactor || !text)
		return text;
	how(redactor, &out, rdt_str_of(text));
	const char *copy = rdt_strdup(heap, rdt_buf_str(&out));

	rdt_buf_free(&out);
	return copy;
}

void rdt_redactor_learn(struct rdt_redactor *redactor, struct rdt_str text)
{
	rdt_redact_text(redactor, NULL, text);
}
