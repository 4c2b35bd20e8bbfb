/* Finds the names that have been learnt, and decides whether one that is a word is meant as one. */
#include "output/redact/redactor.h"

/* After one of these comes an ordinary word, and not a name. */
#define DETERMINERS " the | a | an | each | every | one | no | its | this | that | other | any "

/* Of the letters and digits at the position in any case, or else of its one byte. */
static size_t start_hash(struct rdt_pos pos)
{
	size_t hash = (unsigned char)*pos.at | 0x20U;

	if (rdt_is_alnum(*pos.at))
		while (++pos.at < pos.end && rdt_is_alnum(*pos.at))
			hash = hash * 37 + ((unsigned char)*pos.at | 0x20U);
	return hash % RDT_NAME_STARTS;
}

void rdt_known_add(struct rdt_redactor *redactor, struct rdt_str name, struct rdt_alias *alias)
{
	uint8_t *longest = &redactor->longest_names[start_hash(rdt_pos_of(name))];

	rdt_map_put(&redactor->names, rdt_alias_key(redactor, name), alias);
	rdt_alias_reserve(redactor, rdt_pos_of(name));
	/* No host has a longer name. It is replaced only where a pattern or a field holds it. */
	if (name.len > RDT_MAX_NAME_BYTES)
		return;
	redactor->name_lengths[name.len] = true;
	if (name.len > *longest)
		*longest = (uint8_t)name.len;
}

static bool touches_underscore(struct rdt_pos pos, size_t len)
{
	return rdt_pos_char(pos, -1) == '_' || rdt_pos_char(pos, (ptrdiff_t)len) == '_';
}

/* An underscore ends a name in node7_dmesg, but not in the name of a function. */
static bool stands_alone(struct rdt_pos pos, size_t len)
{
	return !touches_underscore(pos, len) ||
	       (len > 3 && !rdt_pos_before(rdt_pos_plus(pos, rdt_name_at(pos).len), "+0x|("));
}

static bool is_name_in_log(struct rdt_redactor *redactor, struct rdt_pos pos,
                           struct rdt_alias *alias)
{
	struct rdt_str name = rdt_name_at(pos);

	if (alias->kind != RDT_ALIAS_HOST && alias->kind != RDT_ALIAS_NAME)
		return false;
	if (name.len == alias->len && rdt_is_in_host_place(pos, name))
		return true;
	/* A stand-in among a message's own words would tell any reader what it stands for. */
	return alias->certain && alias->ambiguity != RDT_NAME_BRIEF &&
	       !rdt_is_in_message_wording(redactor, pos, alias);
}

static bool is_name_in_sentence(struct rdt_pos pos, const struct rdt_alias *alias)
{
	if (!alias->certain)
		return false;
	if (alias->ambiguity == RDT_NAME_BRIEF)
		return (pos.at == pos.start || rdt_pos_after(pos, " and ")) &&
		       rdt_pos_before(rdt_pos_plus(pos, alias->len),
		                      ": | and | were | has | share | (");
	return !rdt_pos_after(pos, DETERMINERS) &&
	       !(pos.at - pos.start == 4 && rdt_pos_after(pos, "the "));
}

static bool is_meant(struct rdt_redactor *redactor, struct rdt_pos pos, size_t len,
                     struct rdt_alias *alias)
{
	/* A name that is known only from a file's name may be any English word. */
	bool guessed = alias->kind == RDT_ALIAS_NAME && alias->certain;

	if (len != alias->len || (alias->ambiguity == RDT_NAME_DISTINCT && !guessed))
		return stands_alone(pos, len);
	if (touches_underscore(pos, len))
		return false;
	switch (redactor->author) {
	case RDT_BY_LOG:
		return is_name_in_log(redactor, pos, alias);
	case RDT_BY_RULE:
		return alias->in_fields && alias->in_fields == redactor->fields_count &&
		       !rdt_is_in_rule_wording(redactor->rule, pos, len);
	case RDT_BY_PROGRAM:
		return is_name_in_sentence(pos, alias);
	default:
		return false;
	}
}

struct rdt_hit rdt_find_known(struct rdt_redactor *redactor, struct rdt_pos pos)
{
	size_t len = redactor->longest_names[start_hash(pos)], room = (size_t)(pos.end - pos.at);

	for (len = len < room ? len : room; len; len--) {
		if (!redactor->name_lengths[len] ||
		    (rdt_is_alnum(pos.at[len - 1]) &&
		     rdt_is_alnum(rdt_pos_char(pos, (ptrdiff_t)len))))
			continue;
		struct rdt_alias *alias =
			rdt_alias_known(redactor, (struct rdt_str){ pos.at, len });

		if (alias && is_meant(redactor, pos, len, alias))
			return (struct rdt_hit){ len, alias };
	}
	return RDT_NO_HIT;
}
