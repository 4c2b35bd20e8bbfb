/* Tells a name from a word: a host called "target" must not cost a report that word. */
#include "output/redact/scan.h"

#include <strings.h>

/* A longer one is a name like any other, as a container's may be. */
#define MAX_BRIEF_DIGITS 5

/* Beyond those that the built-in rules use. */
static const char common[] =
	"host target client server node initiator kernel localhost root user admin master worker "
	"test tests var log logs tmp home users usr opt mnt srv run dev kmsg stdin dmesg messages "
	"syslog journal console kern good bad unknown none null true false linux systemd "
	"sos_commands";

static void add_word(struct rdt_redactor *redactor, struct rdt_str word)
{
	if (word.len)
		rdt_map_put(&redactor->words, rdt_secret_key(redactor, word), redactor);
}

/* "nvme_core.io_timeout" counts whole, and so does each part. */
static void add_text(struct rdt_redactor *redactor, const char *text)
{
	struct rdt_spot spot = rdt_spot_of(rdt_str_of(text));

	rdt_map_put(&redactor->advice, rdt_str_of(text), redactor);
	while (spot.at < spot.end) {
		struct rdt_str part = { spot.at, 0 };

		while (rdt_is_alnum(part.ptr[part.len]))
			part.len++;
		if (part.len) {
			add_word(redactor, part);
			add_word(redactor, rdt_name_at(spot));
		}
		spot.at += part.len ? part.len : 1;
	}
}

void rdt_words_load(struct rdt_redactor *redactor)
{
	const struct rdt_ruleset *rules = redactor->rules;

	add_text(redactor, common);
	for (size_t i = 0; i < rdt_ruleset_count(rules); i++) {
		const struct rdt_rule_info *rule = rdt_ruleset_rule(rules, i);

		/* A site's own advice may well name its hosts. */
		if (!rule->builtin)
			continue;
		add_text(redactor, rule->id);
		add_text(redactor, rule->title);
		add_text(redactor, rule->explanation);
		rdt_vec_each(step, &rule->next)
			add_text(redactor, *step);
	}
}

enum rdt_name_form rdt_name_form_of(struct rdt_redactor *redactor, struct rdt_str name)
{
	size_t letters = 0, digits = 0;

	for (size_t i = 0; i < name.len; i++) {
		letters += rdt_is_alpha(name.ptr[i]) || name.ptr[i] & 0x80;
		digits += rdt_is_digit(name.ptr[i]);
	}
	if (name.len < 2 || (!letters && (digits <= MAX_BRIEF_DIGITS || digits < name.len)))
		return RDT_NAME_BRIEF;
	return rdt_map_get(&redactor->words, rdt_secret_key(redactor, name)) ? RDT_NAME_WORD
	                                                                     : RDT_NAME_DISTINCT;
}

bool rdt_is_among(struct rdt_str word, const char *list)
{
	for (const char *at = list; at && at[1]; at = strchr(at + 1, ' '))
		if (!strncasecmp(at + 1, word.ptr, word.len) &&
		    strnlen(at + 1, word.len) == word.len && at[1 + word.len] == ' ')
			return true;
	return false;
}
