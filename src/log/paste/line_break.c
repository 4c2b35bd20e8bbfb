#include "log/paste/line_break.h"

#include "log/format/lines.h"

static const char joining_words[] =
	"a an and are as at be by for from in is no not of on or than the to was with";
static const char personal_words[] =
	"I'm I've we We we're my My our Our you You then Then please Please thanks Thanks Any "
	"anyone here Here seems happens";
static const char verdict_words[] =
	"PASS PASSED FAIL FAILED OK DONE SKIP ERROR WARN WARNING INFO DEBUG NOTE FATAL Error "
	"Warning Info Debug Note Fatal Usage sudo dmesg";

static struct rdt_str last_word(struct rdt_str text)
{
	size_t at = text.len;

	while (at && !rdt_is_blank(text.ptr[at - 1]))
		at--;
	return rdt_str_skip(text, at);
}

static bool is_among(struct rdt_str word, const char *list)
{
	struct rdt_str rest = rdt_str_of(list), listed;

	while (rdt_str_next_word(&rest, &listed))
		if (rdt_str_equal(word, listed))
			return true;
	return false;
}

static bool ends_in(struct rdt_str text, const char *bytes)
{
	return text.len && strchr(bytes, text.ptr[text.len - 1]);
}

static bool has_offset(struct rdt_str word)
{
	return rdt_find(word, RDT_STR("+0x")) && rdt_find(word, RDT_STR("/0x"));
}

/* "[ib_core]", or "[ib_core 5f3a...]" with a build id. */
static bool is_module(struct rdt_str text)
{
	if (!rdt_str_take(&text, "[") || !rdt_is_lower(rdt_peek(text, 0)))
		return false;
	(void)rdt_str_take_while(&text, rdt_is_word);
	if (rdt_str_take(&text, " "))
		(void)rdt_str_take_while(&text, rdt_is_hex);
	return rdt_str_is(text, "]");
}

static bool continues_frame(struct rdt_str message, struct rdt_str next)
{
	struct rdt_str before = last_word(message), after = rdt_first_word(next);

	if (is_module(next))
		return has_offset(before) || rdt_str_starts(message, "Workqueue:");
	if (!has_offset(after))
		return false;
	return !message.len || *after.ptr == '+' || rdt_str_is(before, "?") ||
	       rdt_str_is(before, "at") || rdt_str_is(before, "RIP:") ||
	       (rdt_str_starts(before, "[<") && ends_in(before, "]"));
}

/* A register's name, then its padded columns. The break swallowed the padding between them. */
static bool continues_row(struct rdt_str message, struct rdt_str next)
{
	struct rdt_str name = last_word(message);

	if (*next.ptr != '[' && !rdt_str_starts(next, "0x"))
		return false;
	for (size_t i = 0; i < name.len; i++)
		if (!rdt_is_word(name.ptr[i]) || rdt_is_lower(name.ptr[i]))
			return false;
	return rdt_find(name, RDT_STR("_")) && rdt_find(next, RDT_STR("  0x"));
}

/* A prompt, a fence, a rule, an ellipsis, a list item or a tag such as "[  OK  ]". */
static bool is_markup(struct rdt_str text)
{
	struct rdt_str word = rdt_first_word(text);

	if (strchr("`~*{}|", *text.ptr) || rdt_str_is(word, "[") || rdt_str_starts(word, "./") ||
	    rdt_str_starts(word, "..") || rdt_str_starts(word, "--") ||
	    rdt_str_starts(word, "==") || rdt_str_starts(word, "##") ||
	    rdt_str_starts(word, "[..") || rdt_str_starts(word, "<snip") || ends_in(word, "$#"))
		return true;
	return rdt_str_is(word, "+") || (*word.ptr == '[' && memchr(word.ptr, '@', word.len));
}

static bool is_personal(struct rdt_str text)
{
	struct rdt_str word;

	if (ends_in(text, "?") || (rdt_str_starts(text, "I ") && rdt_is_lower(text.ptr[2])))
		return true;
	while (rdt_str_next_word(&text, &word))
		if (is_among(word, personal_words))
			return true;
	return false;
}

static bool is_verdict(struct rdt_str text)
{
	struct rdt_str word = rdt_first_word(text);
	bool labelled = ends_in(word, ":");

	word.len -= labelled;
	return is_among(word, verdict_words) || (labelled && rdt_str_starts(word, "lib"));
}

static bool is_capitalised(struct rdt_str text)
{
	return text.len > 1 && rdt_is_upper(*text.ptr) && rdt_is_lower(text.ptr[1]);
}

/* Capitalised, and four or more words with no digit among them. */
static bool is_sentence(struct rdt_str text)
{
	size_t blanks = 0;

	for (size_t i = 0; i < text.len; i++) {
		if (rdt_is_digit(text.ptr[i]) || text.ptr[i] == '_')
			return false;
		blanks += text.ptr[i] == ' ';
	}
	return blanks >= 3 && is_capitalised(text);
}

static bool is_unfinished(struct rdt_str message)
{
	int brackets = 0;
	bool quoted = false;

	for (size_t i = 0; i < message.len; i++) {
		brackets += (message.ptr[i] == '(') - (message.ptr[i] == ')');
		quoted ^= message.ptr[i] == '"';
	}
	return !message.len || brackets > 0 || quoted || ends_in(message, ",:=-") ||
	       is_among(last_word(message), joining_words);
}

/* "rping: ..." or "[node7:4711] ..." */
static bool is_labelled(struct rdt_str text)
{
	return *text.ptr == '[' || (rdt_is_alpha(*text.ptr) && ends_in(rdt_first_word(text), ":"));
}

enum rdt_break rdt_judge_break(struct rdt_str message, struct rdt_str next)
{
	if (continues_frame(message, next) || continues_row(message, next))
		return RDT_BREAK_FRAME;
	/* The kernel draws rules too, and a long one leaves its stamp behind. */
	if (!message.len && rdt_first_word(next).len > 50)
		return RDT_BREAK_LIKELY;
	if (is_markup(next) || is_personal(next))
		return RDT_BREAK_APART;
	if (is_unfinished(message))
		return is_verdict(next) ? RDT_BREAK_UNLIKELY : RDT_BREAK_LIKELY;
	if (is_verdict(next) || is_sentence(next) || has_offset(last_word(message)))
		return RDT_BREAK_APART;
	if (is_capitalised(next) || is_labelled(next) || ends_in(message, ".!"))
		return RDT_BREAK_UNLIKELY;
	return RDT_BREAK_POSSIBLE;
}
