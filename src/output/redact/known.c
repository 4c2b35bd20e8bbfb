/* Finds the names that have been learnt, and decides whether one that is a word is meant as one. */
#include "output/redact/scan.h"

/* English puts none of these before a name. */
#define DETERMINERS " the | a | an | each | every | one | no | its | this | that | other | any "

/* Of the letters and digits at the spot in any case, or else of its one byte. */
static size_t start_hash(struct rdt_spot spot)
{
	size_t hash = (unsigned char)*spot.at | 0x20U;

	if (rdt_is_alnum(*spot.at))
		while (++spot.at < spot.end && rdt_is_alnum(*spot.at))
			hash = hash * 37 + ((unsigned char)*spot.at | 0x20U);
	return hash % RDT_NAME_STARTS;
}

void rdt_known_add(struct rdt_redactor *redactor, struct rdt_str name, struct rdt_secret *secret)
{
	uint8_t *longest = &redactor->longest_names[start_hash(rdt_spot_of(name))];

	rdt_map_put(&redactor->names, rdt_secret_key(redactor, name), secret);
	rdt_secret_reserve(redactor, rdt_spot_of(name));
	/* No host has a longer one, so that is replaced only where a pattern or field marks it. */
	if (name.len > RDT_MAX_NAME_BYTES)
		return;
	redactor->name_lengths[name.len] = true;
	if (name.len > *longest)
		*longest = (uint8_t)name.len;
}

static bool touches_underscore(struct rdt_spot spot, size_t len)
{
	return rdt_spot_char(spot, -1) == '_' || rdt_spot_char(spot, (ptrdiff_t)len) == '_';
}

/* An underscore parts node7_dmesg, but not a function's name. */
static bool stands_alone(struct rdt_spot spot, size_t len)
{
	return !touches_underscore(spot, len) ||
	       (len > 3 && !rdt_spot_sees(rdt_spot_plus(spot, rdt_name_at(spot).len), "+0x|("));
}

static bool is_name_in_log(struct rdt_redactor *redactor, struct rdt_spot spot,
                           struct rdt_secret *secret)
{
	struct rdt_str name = rdt_name_at(spot);

	if (secret->kind != RDT_SECRET_HOST && secret->kind != RDT_SECRET_NAME)
		return false;
	if (name.len == secret->len && rdt_is_in_host_place(spot, name))
		return true;
	/* A stand-in among a message's own words would tell any reader what it stands for. */
	return secret->certain && secret->form != RDT_NAME_BRIEF &&
	       !rdt_is_in_message_wording(redactor, spot, secret);
}

static bool is_name_in_sentence(struct rdt_spot spot, const struct rdt_secret *secret)
{
	if (!secret->certain)
		return false;
	if (secret->form == RDT_NAME_BRIEF)
		return (spot.at == spot.start || rdt_spot_follows(spot, " and ")) &&
		       rdt_spot_sees(rdt_spot_plus(spot, secret->len),
		                     ": | and | were | has | share | (");
	return !rdt_spot_follows(spot, DETERMINERS) &&
	       !(spot.at - spot.start == 4 && rdt_spot_follows(spot, "the "));
}

static bool is_meant(struct rdt_redactor *redactor, struct rdt_spot spot, size_t len,
                     struct rdt_secret *secret)
{
	/* What only a file is called may be any word of English. */
	bool guessed = secret->kind == RDT_SECRET_NAME && secret->certain;

	if (len != secret->len || (secret->form == RDT_NAME_DISTINCT && !guessed))
		return stands_alone(spot, len);
	if (touches_underscore(spot, len))
		return false;
	switch (redactor->author) {
	case RDT_BY_LOG:
		return is_name_in_log(redactor, spot, secret);
	case RDT_BY_RULE:
		return secret->in_fields && secret->in_fields == redactor->fields_count &&
		       !rdt_is_in_rule_wording(redactor->rule, spot, len);
	case RDT_BY_PROGRAM:
		return is_name_in_sentence(spot, secret);
	default:
		return false;
	}
}

struct rdt_sighting rdt_sight_known(struct rdt_redactor *redactor, struct rdt_spot spot)
{
	size_t len = redactor->longest_names[start_hash(spot)], room = (size_t)(spot.end - spot.at);

	for (len = len < room ? len : room; len; len--) {
		if (!redactor->name_lengths[len] ||
		    (rdt_is_alnum(spot.at[len - 1]) &&
		     rdt_is_alnum(rdt_spot_char(spot, (ptrdiff_t)len))))
			continue;
		struct rdt_secret *secret =
			rdt_secret_known(redactor, (struct rdt_str){ spot.at, len });

		if (secret && is_meant(redactor, spot, len, secret))
			return (struct rdt_sighting){ len, secret };
	}
	return (struct rdt_sighting){ 0 };
}
