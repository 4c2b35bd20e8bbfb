#include "log/paste/lead.h"

#define MAX_PIECES 12
#define MAX_PIECE_BYTES 160
#define MAX_LISTED_BYTES 9
/* A pattern's ^ gets past this many tags with no help. */
#define FREE_TAGS 3
#define MAX_TRIED_BYTES 1024

/* Names that stand among the numbers of a date or a logger's header. */
static const char header_words[] =
	" Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec Mon Tue Wed Thu Fri Sat Sun AM PM UTC GMT"
	" Line stdout stderr F kernel TRACE DEBUG INFO WARN WARNING ERROR CRITICAL FATAL &gt; ";

/* One of these makes the words up to a colon a person's, who goes on to quote a message. */
static const char quoting_words[] =
	" I we We shows says reports prints logs following saw see get got ";

/* Markup that touches the text, as it opens and as it closes. */
static const struct {
	const char *open, *close;
} markups[] = {
	{ "**", "**" },         { "<pre>", "</pre>" },          { "<code>", "</code>" },
	{ "{code}", "{code}" }, { "{noformat}", "{noformat}" }, { "| ", " |" },
};

struct walk {
	struct rdt_str rest;
	unsigned pieces;
	bool only_tags;
	bool after_time; /* so a host's name may come */
};

/* Unrolled, each test is of a constant. */
__attribute__((always_inline)) static inline bool is_one_of(char byte, const char *bytes)
{
#pragma GCC unroll 20
	for (size_t i = 0; i < strlen(bytes); i++)
		if (byte == bytes[i])
			return true;
	return false;
}

static char last_of(struct rdt_str word)
{
	return word.ptr[word.len - 1];
}

static bool is_digit_or_sign(char byte)
{
	return rdt_is_digit(byte) || (!rdt_is_word(byte) && is_one_of(byte, ":.,/-+*|#$%>=[]()\\"));
}

/* "17", "|", "09:14:07.104", "2026-03-03T09:14:07Z", or glog's "E0603". */
static bool is_numeric(struct rdt_str word)
{
	if (rdt_is_digit(rdt_peek(word, 1)) && is_one_of(*word.ptr, "IWEF"))
		word = rdt_str_skip(word, 1);
	while (rdt_str_take_while(&word, is_digit_or_sign).len)
		if (!rdt_str_take(&word, "T"))
			(void)rdt_str_take(&word, "Z");
	return !word.len;
}

static bool is_among(struct rdt_str word, const char *words)
{
	if (word.len > MAX_LISTED_BYTES)
		return false;
	for (const char *at = words; (at = strchr(at + 1, *word.ptr));)
		if (at[-1] == ' ' && !strncmp(at, word.ptr, word.len) && at[word.len] == ' ')
			return true;
	return false;
}

/* "[pod/web-0/app]", "(Worker pid=7, ip=10.0.0.1)" or "[root@node7 ~]#" */
static bool take_group(struct rdt_str *text)
{
	char open = *text->ptr;

	if (open != '[' && open != '(')
		return false;
	const char *close = memchr(text->ptr, open == '[' ? ']' : ')',
	                           rdt_first_bytes(*text, MAX_PIECE_BYTES).len);

	if (!close)
		return false;
	*text = rdt_str_skip(*text, (size_t)(close - text->ptr) + 1);
	if (is_one_of(rdt_peek(*text, 0), ":#$"))
		*text = rdt_str_skip(*text, 1);
	return true;
}

/* A diff's "+", and grep's "17:" or "file:17:", which touch the message. */
static bool take_touching(struct rdt_str *text, struct rdt_str word)
{
	size_t len = *word.ptr == '+' && rdt_is_alpha(rdt_peek(word, 1));

	if (!len && !memchr(word.ptr, ':', word.len))
		return false;
	for (size_t at = 0, digits = 0; !len && at + 1 < word.len; at++) {
		if (word.ptr[at] == ':' && digits && rdt_is_alpha(word.ptr[at + 1]) &&
		    (digits == at || word.ptr[at - digits - 1] == ':'))
			len = at + 1;
		digits = rdt_is_digit(word.ptr[at]) ? digits + 1 : 0;
	}
	*text = rdt_str_skip(*text, len);
	return len;
}

static bool take_markup(struct rdt_str *text)
{
	if (!is_one_of(*text->ptr, "*<{|"))
		return false;
	for (size_t i = 0; i < RDT_COUNT(markups); i++) {
		if (!rdt_str_take(text, markups[i].open))
			continue;
		if (rdt_ends_with(*text, markups[i].close))
			text->len -= strlen(markups[i].close);
		*text = rdt_drop_end_blanks(*text);
		return true;
	}
	return false;
}

/* Any name, if what follows shows that it is one: "web-1  | ", "node7:~ # " or "app - ". */
static bool is_before_separator(struct rdt_str after)
{
	after = rdt_skip_blanks(after);
	return rdt_peek(after, 1) == ' ' && is_one_of(*after.ptr, "|#$-");
}

static bool is_prose(char byte)
{
	return rdt_is_alpha(byte) || byte == ' ' || byte == ',';
}

/* "Then dmesg shows:" */
static bool take_introduction(struct rdt_str *text)
{
	struct rdt_str rest = rdt_first_bytes(*text, MAX_PIECE_BYTES), word;
	struct rdt_str words = rdt_str_take_while(&rest, is_prose);

	if (!rdt_str_take(&rest, ": "))
		return false;
	while (rdt_str_next_word(&words, &word))
		if (is_among(word, quoting_words)) {
			*text = rdt_str_skip(*text, (size_t)(rest.ptr - text->ptr));
			return true;
		}
	return false;
}

static bool take_piece(struct walk *walk)
{
	struct rdt_str *text = &walk->rest;
	struct rdt_str word = rdt_first_word(rdt_first_bytes(*text, MAX_PIECE_BYTES));
	struct rdt_str after = rdt_str_skip(*text, word.len);

	if (!word.len || !rdt_at_word_end(after))
		return false;
	bool after_time = walk->after_time;

	walk->after_time = rdt_peek(word, 2) == ':' && rdt_peek(word, 5) == ':';
	if (take_markup(text) || take_touching(text, word) || take_introduction(text)) {
		walk->only_tags = false;
		return true;
	}
	if (last_of(word) == ':' || (*word.ptr == '[' && last_of(word) == ']')) {
		*text = after;
		return true;
	}
	walk->only_tags = false;
	if (take_group(text))
		return true;
	*text = after;
	/* The ends of a prompt, and of glog's header. */
	return is_one_of(last_of(word), "$#]") || is_numeric(word) ||
	       (is_one_of(last_of(word), ">%") && memchr(word.ptr, '@', word.len)) ||
	       is_before_separator(after) || is_among(word, header_words) ||
	       (after_time && rdt_is_all(word, rdt_is_name_byte));
}

/* Moves on to the next place where the message could begin. */
static bool advance(struct walk *walk)
{
	while (walk->pieces++ < MAX_PIECES && take_piece(walk)) {
		walk->rest = rdt_skip_blanks(walk->rest);
		if (walk->rest.len && (!walk->only_tags || walk->pieces > FREE_TAGS) &&
		    !(rdt_is_digit(*walk->rest.ptr) && is_numeric(rdt_first_word(walk->rest))))
			return true;
	}
	return false;
}

bool rdt_has_lead(struct rdt_str message)
{
	return advance(&(struct walk){ .rest = message, .only_tags = true });
}

static bool is_better(const struct rdt_meaning *rest, const struct rdt_meaning *whole)
{
	if (!rest->count || rest->generic)
		return false;
	return whole->generic ||
	       (rdt_meaning_loses(whole, rest) && !rdt_meaning_loses(rest, whole));
}

/* Whether a lead gives a level below that of a warning: "INFO", "[debug]" or glog's "I0603". */
static bool is_low_level(struct rdt_str lead)
{
	while (lead.len) {
		struct rdt_str word = rdt_str_take_while(&lead, rdt_is_word);

		if (!word.len) {
			lead = rdt_str_skip(lead, 1);
			continue;
		}
		if (is_among(word, " TRACE DEBUG INFO ") ||
		    (rdt_peek(lead, 0) == ']' && is_among(word, " trace debug info ")) ||
		    (word.len == 5 && *word.ptr == 'I' &&
		     rdt_is_all(rdt_str_skip(word, 1), rdt_is_digit)))
			return true;
	}
	return false;
}

/* Tries `rest` behind "INFO: ", which loose patterns refuse and all others pass over. */
static bool is_better_at_low_level(struct rdt_str rest, const struct rdt_meaning *whole,
                                   const struct rdt_lookup *lookup)
{
	char text[MAX_TRIED_BYTES] = "INFO: ";
	size_t tag = strlen(text);

	rest = rdt_first_bytes(rest, sizeof(text) - tag);
	memcpy(text + tag, rest.ptr, rest.len);

	struct rdt_meaning meaning =
		rdt_meaning_of(lookup, (struct rdt_str){ text, tag + rest.len });

	return is_better(&meaning, whole);
}

struct rdt_str rdt_without_lead(struct rdt_str message, const struct rdt_lookup *lookup)
{
	struct walk walk = { .rest = message, .only_tags = true };

	if (!advance(&walk))
		return message;
	struct rdt_meaning whole = rdt_meaning_of(lookup, message), rest = whole;

	for (bool more = true; more && !rest.ignorable; more = advance(&walk)) {
		struct rdt_str lead = { message.ptr, (size_t)(walk.rest.ptr - message.ptr) };

		rest = rdt_meaning_of(lookup, walk.rest);
		if (is_better(&rest, &whole) &&
		    (!is_low_level(lead) || is_better_at_low_level(walk.rest, &whole, lookup)))
			return walk.rest;
	}
	return message;
}
