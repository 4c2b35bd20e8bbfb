/* Tells a word that belongs to the fixed wording of a message or a rule from a name beside it. */
#include "output/redact/scan.h"

#include "rules/rule.h"

#include <strings.h>

/* That a phrase of a pattern must have beside the word, or it would be met by chance. */
#define MIN_OTHER_LETTERS 3

/* Whether the text has the phrase at a place that takes in the word at the spot. */
static bool covers(struct rdt_str phrase, struct rdt_spot spot, size_t len)
{
	for (size_t at = 0; at + len <= phrase.len && at <= (size_t)(spot.at - spot.start); at++)
		if (phrase.ptr[at] == *spot.at && phrase.len - at <= (size_t)(spot.end - spot.at) &&
		    !memcmp(spot.at - at, phrase.ptr, phrase.len))
			return true;
	return false;
}

/* Takes the next run of characters that stand for themselves off a pattern. */
static struct rdt_str take_phrase(const char **regex)
{
	const char *at = *regex;
	size_t len =
		strspn(at, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 _:,/=-");
	const char *end = at + len;

	if (*end == '\\' && end[1])
		*regex = end + 2;
	else if (!strncmp(end, "(?<", 3) && rdt_is_alpha(end[3]))
		*regex = end + strcspn(end, ">");
	else if (!strncmp(end, "(?:", 3))
		*regex = end + 3;
	else if (*end == '[')
		*regex = end + strcspn(end, "]");
	else
		*regex = end + (*end != '\0');
	return (struct rdt_str){ at, len - (len && (*end == '?' || *end == '*')) };
}

static bool is_phrase_of(struct rdt_str phrase, const char *word, size_t len)
{
	size_t letters = 0;
	bool holds = false;

	for (size_t i = 0; i < phrase.len; i++) {
		letters += rdt_is_alnum(phrase.ptr[i]);
		holds |= i + len <= phrase.len && !strncasecmp(phrase.ptr + i, word, len);
	}
	return holds && letters >= len + MIN_OTHER_LETTERS;
}

static bool is_builtin(const struct rdt_ruleset *rules, const struct rdt_node *node)
{
	rdt_vec_each(file, &rules->files)
		if (file->root->file == node->file)
			return file->builtin;
	return false;
}

static struct rdt_names *phrases_with(struct rdt_redactor *redactor, const char *word)
{
	struct rdt_names *phrases = RDT_NEW(redactor->heap, struct rdt_names);

	rdt_vec_each(wording, &redactor->rules->by_regex) {
		if (!*wording)
			continue;
		const char *regex = (*wording)->first.text;

		/* A site's own patterns may well name its hosts. */
		if (!strcasestr(regex, word) ||
		    !is_builtin(redactor->rules, (*wording)->first.node))
			continue;
		while (*regex) {
			struct rdt_str phrase = take_phrase(&regex);

			if (is_phrase_of(phrase, word, strlen(word)))
				rdt_vec_push(redactor->heap, phrases,
				             rdt_strdup(redactor->heap, phrase));
		}
	}
	return phrases;
}

bool rdt_is_in_message_wording(struct rdt_redactor *redactor, struct rdt_spot spot,
                               struct rdt_secret *word)
{
	if (!word->phrases)
		word->phrases =
			phrases_with(redactor, rdt_strdup(redactor->heap,
		                                          (struct rdt_str){ spot.at, word->len }));
	rdt_vec_each(phrase, word->phrases)
		if (covers(rdt_str_of(*phrase), spot, word->len))
			return true;
	return false;
}

/* A template's literal text is all but what follows a brace that opens an expression. */
static bool template_covers(const char *template, struct rdt_spot spot, size_t len)
{
	for (const char *at = template; at && *at;) {
		bool is_expression = at > template && at[-1] == '{' && *at != '?';

		at += at > template && at[-1] == '{' && *at == '?';
		struct rdt_str piece = { at, strcspn(at, "{}") };

		at += piece.len + (at[piece.len] != '\0');
		/* What is rendered has no blanks at its ends. */
		if (piece.ptr == template || !*at)
			piece = rdt_str_trim(piece);
		if (!is_expression && piece.len > len && covers(piece, spot, len))
			return true;
	}
	return false;
}

bool rdt_is_in_rule_wording(const struct rdt_rule_info *rule, struct rdt_spot spot, size_t len)
{
	if (!rule)
		return false;
	const struct rdt_node *subject = rdt_node_get(rule->node, "subject");

	rdt_vec_each(step, &rule->next)
		if (template_covers(*step, spot, len))
			return true;
	return template_covers(rule->title, spot, len) ||
	       template_covers(rule->explanation, spot, len) ||
	       template_covers(subject ? subject->text : NULL, spot, len);
}
