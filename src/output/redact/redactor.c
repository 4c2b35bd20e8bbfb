/* Goes through a text, and replaces what it finds. With no `out`, the same code only learns. */
#include "output/redact/redactor.h"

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
		                         &redactor->known_paths, &redactor->fragments,
		                         &redactor->look_alikes, &redactor->pieces };

	for (size_t i = 0; i < RDT_COUNT(maps); i++)
		maps[i]->heap = heap;
	redactor->heap = redactor->key.heap = redactor->value.heap = heap;
	redactor->scratch.arena.heap = redactor->scratch.buf.heap = heap;
	redactor->rules = rules;
	redactor->split = split;
	redactor->knowledge = rdt_load_redaction(heap, rules);
	redactor->matcher = rdt_matcher_new(heap, redactor->knowledge.patterns, false);
	redactor->host_matcher = rdt_matcher_new(heap, redactor->knowledge.of_hosts, false);
	rdt_words_load(redactor);
	rdt_address_registers_load(redactor);
	return redactor;
}

static bool follows_colour(struct rdt_pos pos)
{
	ptrdiff_t at = -2;

	while (at > -MAX_COLOUR_BYTES &&
	       (rdt_is_digit(rdt_pos_char(pos, at)) || rdt_pos_char(pos, at) == ';'))
		at--;
	return rdt_pos_char(pos, at) == '[' && rdt_pos_char(pos, at - 1) == '\033';
}

/* Also after an escape, as in "\n10.0.0.1", "#012node1" and a terminal's change of colour. */
static bool starts_word(struct rdt_pos pos)
{
	char before = rdt_pos_char(pos, -1);

	switch (before) {
	case 'n':
	case 'r':
	case 't':
		return rdt_pos_char(pos, -2) == '\\';
	case '1':
	case '2':
		return rdt_pos_char(pos, -4) == '#' && rdt_pos_after(pos, "#012|#011");
	case 'm':
	case 'K':
		return follows_colour(pos);
	default:
		return !rdt_is_alnum(before);
	}
}

/* An address may come straight after a word, as in NCCL's remoteGidsfd00::1. */
static struct rdt_hit find_within_word(struct rdt_redactor *redactor, struct rdt_pos pos)
{
	char before = pos.at[-1];

	if (!rdt_is_hex(*pos.at) || rdt_is_digit(before))
		return RDT_NO_HIT;
	if ((!rdt_is_hex(before) && before != 'x') ||
	    (strchr("dDcC", before) && rdt_pos_after(pos, "gid|guid|mac")))
		return rdt_find_address(redactor, pos);
	return rdt_is_digit(*pos.at) ? rdt_find_ipv4(redactor, pos) : RDT_NO_HIT;
}

static struct rdt_hit find_any(struct rdt_redactor *redactor, struct rdt_pos pos)
{
	struct rdt_hit hit = { 0 };

	if (*pos.at == ':' && starts_word(pos))
		return rdt_find_address(redactor, pos);
	if (!rdt_is_alnum(*pos.at))
		return rdt_find_known(redactor, pos);
	if (!starts_word(pos))
		return find_within_word(redactor, pos);
	if (rdt_is_alpha(*pos.at)) {
		rdt_alias_reserve(redactor, pos);
		hit = rdt_find_storage_name(redactor, pos);
	}
	if (!hit.len)
		hit = rdt_find_address(redactor, pos);
	if (!hit.len)
		return rdt_find_name(redactor, pos);
	/* A host may be named for its address, as in 10.0.0.7-ib. */
	struct rdt_hit known = rdt_find_known(redactor, pos);

	return known.len > hit.len ? known : hit;
}

/*
 * Most of a text is words of letters, in which only a name can begin, and only at the start.
 * Returns the length of such a word at the position, or 0.
 */
static size_t plain_word_at(struct rdt_pos pos)
{
	char before = rdt_pos_char(pos, -1);
	bool is_number = true;
	size_t len = 0;

	if (rdt_is_alnum(before) || before == '\\' || before == '[')
		return 0;
	for (; pos.at + len < pos.end && rdt_is_alpha(pos.at[len]); len++)
		is_number &= (pos.at[len] | 0x20) <= 'f';
	char next = rdt_pos_char(pos, (ptrdiff_t)len);

	if (next == ':' && rdt_pos_char(pos, (ptrdiff_t)len + 1) == ' ')
		next = ' ';
	return is_number || rdt_is_digit(next) || next == ':' || next == '.' || next == '-' ? 0
	                                                                                    : len;
}

/* Finds what begins at the position. If nothing does, says how far on something next may. */
static struct rdt_hit step(struct rdt_redactor *redactor, struct rdt_pos pos)
{
	/* In sysfs's gids/3:fe80:0000:..., the index is no group of the address. */
	if (rdt_is_digit(*pos.at) && rdt_pos_char(pos, -1) == '/' && rdt_pos_after(pos, "gids/"))
		return (struct rdt_hit){ rdt_run_at(pos, 0, rdt_is_digit), NULL };
	size_t word = rdt_is_alpha(*pos.at) ? plain_word_at(pos) : 0;
	struct rdt_hit hit = word ? rdt_find_name(redactor, pos) : find_any(redactor, pos);

	if (hit.len)
		return hit;
	hit = (struct rdt_hit){ word ? word : 1, NULL };
	/* Nothing begins within a number, but for one that is an escape, as in #012. */
	if (rdt_is_digit(*pos.at) && rdt_pos_char(pos, -1) != '#' && rdt_pos_char(pos, -2) != '#' &&
	    rdt_pos_char(pos, -3) != '#')
		hit.len = rdt_run_at(pos, 0, rdt_is_digit);
	while (rdt_pos_char(pos, (ptrdiff_t)hit.len) == ' ')
		hit.len++;
	return hit;
}

static int by_place(const void *left, const void *right)
{
	const struct rdt_identified *a = left, *b = right;

	return a->at != b->at ? RDT_ORDER(a->at, b->at) : RDT_ORDER(b->hit.len, a->hit.len);
}

void rdt_redact_walk(struct rdt_redactor *redactor, struct rdt_buf *out, struct rdt_str text,
                     enum rdt_author author)
{
	struct rdt_pos pos = rdt_pos_of(text);
	const char *kept = pos.at;
	const struct rdt_identified *places = redactor->identified.at;
	size_t next = 0, count = redactor->identified.count;

	redactor->identified.count = 0;
	redactor->author = author;
	if (count > 1)
		qsort(redactor->identified.at, count, sizeof(*places), by_place);
	if (!count && rdt_map_get(&redactor->advice, text))
		pos.at = pos.end;
	while (pos.at < pos.end) {
		while (next < count && places[next].at < pos.at)
			next++;
		const char *place = next < count ? places[next].at : pos.end;
		struct rdt_hit hit = place == pos.at ? places[next].hit : step(redactor, pos);

		if (!hit.alias) {
			pos.at = pos.at + hit.len < place ? pos.at + hit.len : place;
			continue;
		}
		redactor->replaced = true;
		redactor->replaced_id |= rdt_may_hold_id((struct rdt_str){ pos.at, hit.len });
		rdt_keep(out, kept, pos.at);
		if (hit.alias == &redactor->blank_digits || hit.alias == &redactor->blank_text)
			rdt_put_blank(redactor, out, hit);
		else if (!out || !redactor->keeps_forms ||
		         !rdt_put_look_alike(redactor, out, hit.alias,
		                             (struct rdt_str){ pos.at, hit.len }))
			rdt_alias_put(redactor, out, hit.alias);
		kept = pos.at += hit.len;
	}
	rdt_keep(out, kept, pos.end);
}

void rdt_redact_text(struct rdt_redactor *redactor, struct rdt_buf *out, struct rdt_str text)
{
	(void)rdt_identify_by_patterns(redactor, text);
	rdt_identify_by_registers(redactor, text);
	rdt_redact_walk(redactor, out, text, RDT_BY_LOG);
}

void rdt_redact_prose(struct rdt_redactor *redactor, struct rdt_buf *out, struct rdt_str text)
{
	rdt_redact_walk(redactor, out, text, RDT_BY_RULE);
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
	rdt_redact_walk(redactor, out, rdt_str_skip(text, numbers), RDT_BY_LOG);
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
