#include "rules/match/literals.h"

#include "rules/match/syntax.h"

#define MAX_DEPTH 8
#define RARE_ENOUGH 10

/* What is known of a part of a regex. Sets are big, so only their counts are ever initialised. */
struct part {
	struct rdt_literals exact;    /* all that it can match; empty when that cannot be listed */
	struct rdt_literals required; /* as for the whole regex */
	/* A match begins with one of `first`, and ends with one of `last`. Either may be empty. */
	struct rdt_literals first, last;
};

/* What makes one set better than another. */
struct goal {
	const struct rdt_ordinary *ordinary;
	const struct rdt_literals *known;
	size_t known_count; /* not 0 when a guard is wanted */
};

/* A branch, read from left to right. */
struct sequence {
	struct rdt_literals run;   /* what has matched so far ends with one of these */
	struct rdt_literals tail;  /* the single text that all of `run` end with */
	struct rdt_literals first; /* `run`, when it last reached back to the start */
	struct rdt_literals best;
	const struct goal *goal;
	int best_score;
	bool whole;   /* `run` reaches back to the branch's start */
	bool leading; /* the branch starts a message */
};

struct parser {
	struct rdt_syntax syntax;
	struct goal goal;
	bool failed;
	bool alternatives; /* at the top level */
};

static void set_text(struct rdt_literals *set, struct rdt_str text)
{
	set->count = 1;
	set->at[0].len = (uint8_t)text.len;
	memcpy(set->at[0].text, text.ptr, text.len);
}

static void copy(struct rdt_literals *to, const struct rdt_literals *from)
{
	to->count = from->count;
	for (size_t i = 0; i < from->count; i++)
		to->at[i] = from->at[i];
}

/* An empty set means that nothing is known, and so does any union with one. */
static void unite(struct rdt_literals *set, const struct rdt_literals *more)
{
	if (!set->count || !more->count || set->count + more->count > RDT_MAX_LITERALS) {
		set->count = 0;
		return;
	}
	for (size_t i = 0; i < more->count; i++)
		set->at[set->count++] = more->at[i];
}

static size_t longest(const struct rdt_literals *set)
{
	size_t len = 0;

	for (size_t i = 0; i < set->count; i++)
		len = RDT_MAX(len, set->at[i].len);
	return len;
}

/* Follows each of `set` with each of `next`. False, with no change, if that does not fit. */
static bool cross(struct rdt_literals *set, const struct rdt_literals *next)
{
	size_t count = set->count;

	if (count * next->count > RDT_MAX_LITERALS ||
	    longest(set) + longest(next) > RDT_MAX_LITERAL_BYTES)
		return false;
	/* Backwards, so that the originals are overwritten last. */
	for (size_t n = next->count; n-- > 0;) {
		for (size_t i = 0; i < count; i++) {
			struct rdt_literal *to = &set->at[n * count + i];

			if (n)
				*to = set->at[i];
			memcpy(to->text + to->len, next->at[n].text, next->at[n].len);
			to->len = (uint8_t)(to->len + next->at[n].len);
		}
	}
	set->count = count * next->count;
	return true;
}

/* The fewest grams that any of the set has beyond those of ordinary text. */
static int rarity(const struct rdt_ordinary *ordinary, const struct rdt_literals *set)
{
	int least = RARE_ENOUGH;

	for (const struct rdt_literal *each = set->at; each < set->at + set->count; each++) {
		int rare = 0;

		for (size_t at = 0; at + RDT_GRAM_BYTES <= each->len && rare < least; at++)
			rare += !rdt_is_ordinary(ordinary, each->text + at);
		least = rare;
	}
	return least;
}

static bool holds_any(const struct rdt_literal *literal, const struct rdt_literals *set)
{
	for (size_t i = 0; i < set->count; i++)
		if (memmem(literal->text, literal->len, set->at[i].text, set->at[i].len))
			return true;
	return false;
}

/* Whether a message that has passed the known sets must pass this one. */
static bool is_implied(const struct goal *goal, const struct rdt_literals *set)
{
	for (size_t i = 0; i < goal->known_count; i++) {
		const struct rdt_literals *known = &goal->known[i];
		size_t held = 0;

		while (held < known->count && holds_any(&known->at[held], set))
			held++;
		if (held && held == known->count)
			return true;
	}
	return false;
}

static bool all_have_digits(const struct rdt_literals *set)
{
	for (const struct rdt_literal *each = set->at; each < set->at + set->count; each++) {
		size_t at = 0;

		while (at < each->len && !rdt_is_digit(each->text[at]))
			at++;
		if (at == each->len)
			return false;
	}
	return true;
}

/* How well a set would filter; 0 for not at all. */
static int score(const struct goal *goal, const struct rdt_literals *set, bool leading)
{
	int shortest = set->count ? RDT_MAX_LITERAL_BYTES : 0;
	int count = (int)set->count;

	for (size_t i = 0; i < set->count; i++)
		shortest = RDT_MIN(shortest, set->at[i].len);
	if (shortest < (goal->known_count ? RDT_GUARD_BYTES : 1))
		return 0;
	if (goal->known_count)
		return is_implied(goal, set) ? 1 : 200 + 12 * rarity(goal->ordinary, set) - count;
	/* Each short literal costs a search of every line. */
	if (shortest < RDT_LONG_LITERAL_BYTES)
		return 200 + 4 * shortest - 3 * count;
	int rare = rarity(goal->ordinary, set);
	/* Guards cannot tell digits apart, so a rare set with digits is best used here. */
	int for_digits = rare == RARE_ENOUGH && all_have_digits(set) ? 30 : 0;

	/* A message tends to start with its driver's name, as the driver's healthy ones do. */
	return 1000 + 12 * rare + for_digits + 3 * shortest - 2 * count - (leading ? 40 : 0);
}

static void consider(struct sequence *sequence, const struct rdt_literals *set, bool leading)
{
	int points = score(sequence->goal, set, leading);

	if (points > sequence->best_score) {
		sequence->best_score = points;
		copy(&sequence->best, set);
	}
}

static void consider_run(struct sequence *sequence)
{
	consider(sequence, &sequence->run, sequence->leading && sequence->whole);
	if (sequence->run.count > 1)
		consider(sequence, &sequence->tail, false);
}

static void close_run(struct sequence *sequence)
{
	consider_run(sequence);
	if (sequence->whole)
		copy(&sequence->first, &sequence->run);
}

static void end_run(struct sequence *sequence)
{
	close_run(sequence);
	set_text(&sequence->run, RDT_STR(""));
	set_text(&sequence->tail, RDT_STR(""));
	sequence->whole = false;
}

static void append(struct sequence *sequence, const struct rdt_literals *next)
{
	if (next->count > 1)
		consider_run(sequence);
	if (!cross(&sequence->run, next)) {
		close_run(sequence);
		sequence->whole = false;
		copy(&sequence->run, &sequence->tail);
		if (!cross(&sequence->run, next))
			copy(&sequence->run, next);
	}
	if (next->count > 1)
		set_text(&sequence->tail, RDT_STR(""));
	else if (!cross(&sequence->tail, next))
		copy(&sequence->tail, next);
}

static void add_part(struct sequence *sequence, struct part *part, enum rdt_repeat repeat)
{
	struct rdt_literals *exact = &part->exact;
	bool certain = repeat == RDT_REPEAT_ONCE || repeat == RDT_REPEAT_ONE_OR_MORE;

	if (certain)
		consider(sequence, &part->required, sequence->leading && sequence->whole);
	if (!exact->count || exact->count == RDT_MAX_LITERALS || repeat == RDT_REPEAT_ANY) {
		if (certain && part->first.count)
			append(sequence, &part->first);
		end_run(sequence);
		if (certain && part->last.count)
			append(sequence, &part->last);
		return;
	}
	if (repeat == RDT_REPEAT_OPTIONAL)
		exact->at[exact->count++].len = 0;
	append(sequence, exact);
	/* The first repetition touches what precedes it, and the last what follows. */
	if (repeat == RDT_REPEAT_ONE_OR_MORE) {
		end_run(sequence);
		append(sequence, exact);
	}
}

static void parse_group(struct parser *parser, int depth, struct part *group);

static void forget(struct part *part)
{
	part->exact.count = part->required.count = part->first.count = part->last.count = 0;
}

static void parse_part(struct parser *parser, int depth, struct rdt_token token, struct part *part)
{
	forget(part);
	switch (token.type) {
	case RDT_TOKEN_TEXT:
		if (token.bytes.len <= RDT_MAX_LITERAL_BYTES)
			set_text(&part->exact, token.bytes);
		else
			set_text(
				&part->required,
				rdt_str_skip(token.bytes, token.bytes.len - RDT_MAX_LITERAL_BYTES));
		break;
	case RDT_TOKEN_ONE_OF:
		for (size_t i = 0; i < token.bytes.len; i++)
			part->exact.at[i] = (struct rdt_literal){ 1, { token.bytes.ptr[i] } };
		part->exact.count = token.bytes.len;
		break;
	case RDT_TOKEN_EMPTY:
		set_text(&part->exact, RDT_STR(""));
		break;
	case RDT_TOKEN_GROUP:
		parse_group(parser, depth + 1, part);
		break;
	case RDT_TOKEN_LOOKAROUND: {
		bool negative = parser->syntax.at[-1] == '!';

		parse_group(parser, depth + 1, part);
		set_text(&part->exact, RDT_STR(""));
		if (negative)
			part->required.count = 0;
		break;
	}
	case RDT_TOKEN_CASELESS:
		parse_group(parser, depth + 1, part);
		if (!parser->goal.known_count)
			forget(part);
		break;
	case RDT_TOKEN_ANY:
		break;
	default:
		parser->failed = true;
	}
}

/* Returns whether another branch follows. */
static bool parse_branch(struct parser *parser, int depth, struct sequence *sequence)
{
	struct part part;

	set_text(&sequence->run, RDT_STR(""));
	set_text(&sequence->tail, RDT_STR(""));
	sequence->goal = &parser->goal;
	sequence->best.count = sequence->first.count = 0;
	sequence->best_score = 0;
	sequence->whole = true;
	sequence->leading = !depth && *parser->syntax.at == '^';
	while (!parser->failed) {
		struct rdt_token token = rdt_syntax_token(&parser->syntax);

		if (token.type == RDT_TOKEN_BAR ||
		    token.type == (depth ? RDT_TOKEN_CLOSE : RDT_TOKEN_END)) {
			close_run(sequence);
			return token.type == RDT_TOKEN_BAR;
		}
		parse_part(parser, depth, token, &part);
		add_part(sequence, &part, rdt_syntax_repeat(&parser->syntax));
	}
	return false;
}

static void parse_group(struct parser *parser, int depth, struct part *group)
{
	struct sequence branch;

	if (depth > MAX_DEPTH)
		parser->failed = true;

	bool more = parse_branch(parser, depth, &branch);

	if (!depth)
		parser->alternatives = more;
	copy(&group->required, &branch.best);
	copy(&group->first, &branch.first);
	copy(&group->last, &branch.run);
	bool whole = branch.whole;

	while (more) {
		more = parse_branch(parser, depth, &branch);
		whole = whole && branch.whole;
		unite(&group->required, &branch.best);
		unite(&group->first, &branch.first);
		unite(&group->last, &branch.run);
	}
	group->exact.count = 0;
	if (whole)
		copy(&group->exact, &group->last);
}

struct rdt_str rdt_literals_extract(const char *regex, const struct rdt_ordinary *ordinary,
                                    struct rdt_literals *required)
{
	struct parser parser = { .syntax.at = regex, .goal.ordinary = ordinary };
	struct part whole;

	parse_group(&parser, 0, &whole);
	if (parser.failed)
		whole.required.count = 0;
	copy(required, &whole.required);
	if (parser.failed || parser.alternatives || *regex != '^')
		return RDT_STR("");
	return rdt_syntax_plain(regex + 1);
}

void rdt_literals_extract_guard(const char *regex, const struct rdt_ordinary *ordinary,
                                const struct rdt_literals *known, size_t count,
                                struct rdt_literals *guard)
{
	struct rdt_ordinary expected = *ordinary;
	struct parser parser = { .syntax.at = regex, .goal = { &expected, known, count } };
	struct part whole;

	for (const struct rdt_literals *set = known; set < known + count; set++)
		for (size_t i = 0; i < set->count; i++)
			rdt_ordinary_add(&expected,
			                 (struct rdt_str){ set->at[i].text, set->at[i].len });
	parse_group(&parser, 0, &whole);
	if (parser.failed || is_implied(&parser.goal, &whole.required))
		whole.required.count = 0;
	copy(guard, &whole.required);
}
