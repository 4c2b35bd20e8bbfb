#include "rules/match/needs.h"

#include "util/zeroed.h"

#define MAX_GUARDS 2
#define CASE_BITS 0x202020U

static void put_set(struct rdt_buf *out, const struct rdt_literals *set, bool is_guard)
{
	char zeroed[RDT_MAX_LITERAL_BYTES];

	rdt_buf_putc(out, (char)set->count);
	for (size_t i = 0; i < set->count; i++) {
		struct rdt_str literal = { set->at[i].text, set->at[i].len };

		rdt_buf_putc(out, (char)literal.len);
		rdt_buf_add(out, is_guard ? rdt_zero_digits(literal, zeroed) : literal);
	}
}

void rdt_needs_find(const char *regex, const struct rdt_ordinary *ordinary, struct rdt_buf *out)
{
	struct rdt_literals sets[1 + MAX_GUARDS];
	size_t start_len = rdt_literals_extract(regex, ordinary, sets).len;

	rdt_buf_putc(out, (char)RDT_MIN(start_len, UINT8_MAX));
	put_set(out, sets, false);
	for (size_t known = 1; known < RDT_COUNT(sets); known++) {
		rdt_literals_extract_guard(regex, ordinary, sets, known, sets + known);
		if (!sets[known].count)
			break;
		put_set(out, sets + known, true);
	}
	rdt_buf_putc(out, 0);
}

const uint8_t *rdt_needs_guards(const uint8_t *needs)
{
	const uint8_t *at = rdt_needs_literals(needs);

	for (size_t count = *at++; count; count--)
		(void)rdt_needs_take(&at);
	return at;
}

bool rdt_needs_has_literal(const uint8_t *needs, struct rdt_str text)
{
	const uint8_t *at = rdt_needs_literals(needs);

	for (size_t count = *at++; count; count--) {
		struct rdt_str literal = rdt_needs_take(&at);

		/* Where the digits differ, the last byte mostly does. */
		if (literal.ptr[literal.len - 1] == text.ptr[text.len - 1] &&
		    rdt_str_equal(literal, text))
			return true;
	}
	return false;
}

static inline uint32_t triple_at(const char *at)
{
	uint16_t two;

	memcpy(&two, at, sizeof(two));
	return rdt_gram_hash(two | (uint32_t)(unsigned char)at[2] << 16 | CASE_BITS) >>
	       (32 - RDT_TRIPLE_BITS);
}

void rdt_triples_note(struct rdt_triples *triples, struct rdt_str zeroed)
{
	if (triples->mark == UINT16_MAX)
		*triples = (struct rdt_triples){ 0 };
	uint16_t mark = ++triples->mark;

#pragma GCC unroll 4
	for (size_t end = RDT_GUARD_BYTES; end <= zeroed.len; end++)
		triples->marks[triple_at(zeroed.ptr + end - RDT_GUARD_BYTES)] = mark;
}

static inline bool may_hold(const struct rdt_triples *triples, struct rdt_str literal)
{
	for (size_t at = 0; at + RDT_GUARD_BYTES <= literal.len; at++)
		if (triples->marks[triple_at(literal.ptr + at)] != triples->mark)
			return false;
	return true;
}

bool rdt_guards_pass(const uint8_t *guards, const struct rdt_triples *triples)
{
	while (*guards) {
		bool held = false;

		for (size_t count = *guards++; count; count--) {
			struct rdt_str literal = rdt_needs_take(&guards);

			held = held || may_hold(triples, literal);
		}
		if (!held)
			return false;
	}
	return true;
}
