/* What the files of this folder share. Everyone else uses redact.h. */
#ifndef RDT_OUTPUT_REDACT_SCAN_H
#define RDT_OUTPUT_REDACT_SCAN_H

#include "output/redact/redact.h"

#include "rules/expr/expr.h"
#include "rules/knowledge/redaction.h"

#define RDT_MAX_NAME_BYTES 255
#define RDT_NAME_STARTS 16384
#define RDT_MAC_BYTES 6
#define RDT_GUID_BYTES 8
#define RDT_GID_BYTES 16
#define RDT_MAX_GROUPS 32

enum rdt_secret_kind {
	RDT_SECRET_HOST,
	RDT_SECRET_USER,
	RDT_SECRET_NAME, /* of a file or folder, which may be a host's */
	RDT_SECRET_IP,
	RDT_SECRET_MAC,
	RDT_SECRET_GUID,
	RDT_SECRET_UUID,
	RDT_SECRET_NQN,
	RDT_SECRET_IQN,
	RDT_SECRET_EUI,
	RDT_SECRET_SERIAL,
	RDT_SECRET_KINDS,
};

/* How likely a name is to stand in a text for something else. */
enum rdt_name_form {
	RDT_NAME_DISTINCT,
	RDT_NAME_WORD,  /* of kernel logs or of the built-in rules */
	RDT_NAME_BRIEF, /* one letter or a short number */
};

/* One original, in all its spellings. */
struct rdt_secret {
	enum rdt_secret_kind kind;
	uint64_t number; /* of its stand-in; 0 until that is first written */
	enum rdt_name_form form;
	size_t len;         /* of the name that has that form; a host's full name is longer */
	bool certain;       /* a prefix, a file's name or a known message has shown it */
	bool qualified;     /* a short host name that now stands for one full name */
	uint64_t in_fields; /* the count of the last fields that held it */
	struct rdt_names *phrases; /* of patterns, that hold this word; NULL until needed */
};

/* Who wrote a text, which decides whether a word in it may be a name. */
enum rdt_author {
	RDT_BY_LOG,
	RDT_BY_RULE,      /* from a template and the last fields */
	RDT_BY_PROGRAM,   /* a note or an error message, which may name hosts */
	RDT_BY_KNOWLEDGE, /* what a rule file calls something, with no values in it */
};

/* A position in a text. */
struct rdt_spot {
	const char *start, *at, *end;
};

/* What begins at a spot; nothing if `len` is 0. */
struct rdt_sighting {
	size_t len;
	struct rdt_secret *secret;
};

/* An original whose place in a text a pattern or a field's name has shown. */
struct rdt_place_mark {
	const char *at;
	struct rdt_sighting seen;
};

struct rdt_line_reader;

struct rdt_redactor {
	rdt_line_splitter *split;
	struct rdt_heap *heap;
	const struct rdt_ruleset *rules;
	struct rdt_redaction_knowledge knowledge;
	struct rdt_matcher *matcher;
	struct rdt_line_reader *line_reader; /* NULL until needed */

	struct rdt_map addresses;      /* by their bytes */
	struct rdt_map address_starts; /* the first bytes of those */
	struct rdt_map fragments;      /* of addresses, by their text */
	struct rdt_map names;          /* in lower case */
	struct rdt_map domains;        /* of hosts that are certain */
	struct rdt_map files;          /* parts of paths that are not among the names */
	struct rdt_map taken;          /* what the input holds that looks like a stand-in */
	struct rdt_map words;          /* in lower case */
	struct rdt_map advice;         /* whole texts of the built-in rules */
	struct rdt_map known_paths;
	struct rdt_names paths;
	/* By a hash of their first word: the length of the longest of the names. */
	uint8_t longest_names[RDT_NAME_STARTS];
	bool name_lengths[RDT_MAX_NAME_BYTES + 1]; /* that some name has */
	uint64_t numbers[RDT_SECRET_KINDS];
	bool hosts_overflowed; /* so a prefix may name a host that has no scope */

	/* The text at hand. */
	enum rdt_author author;
	RDT_VEC(struct rdt_place_mark) marks;
	/* The fields at hand, or the last. */
	uint64_t fields_count;
	bool in_fields;
	const struct rdt_rule_info *rule; /* of their finding; may be NULL */

	struct rdt_buf key, value;
	struct rdt_fields captures;
	struct rdt_scratch scratch;
};

/* secrets.c */

/* In lower case, and valid until the next call. */
struct rdt_str rdt_secret_key(struct rdt_redactor *redactor, struct rdt_str name);
/* Finds or adds one. */
struct rdt_secret *rdt_secret_in(struct rdt_map *map, enum rdt_secret_kind kind,
                                 struct rdt_str key);
/* NULL if the name has not been learnt. */
struct rdt_secret *rdt_secret_known(struct rdt_redactor *redactor, struct rdt_str name);
struct rdt_secret *rdt_secret_named(struct rdt_redactor *redactor, enum rdt_secret_kind kind,
                                    struct rdt_str name);
/* A full name is the same as its short form, unless another full name has that already. */
struct rdt_secret *rdt_secret_host(struct rdt_redactor *redactor, struct rdt_str name);
/* The same, for a name that was shown to be a host's, and not only guessed. */
struct rdt_secret *rdt_secret_certain_host(struct rdt_redactor *redactor, struct rdt_str name);
void rdt_secret_put(struct rdt_redactor *redactor, struct rdt_buf *out, struct rdt_secret *secret);
/* If the text at the spot has the form of a stand-in, none that is given later will equal it. */
void rdt_secret_reserve(struct rdt_redactor *redactor, struct rdt_spot spot);

/* words.c */

void rdt_words_load(struct rdt_redactor *redactor);
enum rdt_name_form rdt_name_form_of(struct rdt_redactor *redactor, struct rdt_str name);
/* Whether it is in a list that has a blank on both sides of each word. */
bool rdt_is_among(struct rdt_str word, const char *list);

/* phrases.c: whether the word at the spot is among the fixed words of a message, rule or note. */

bool rdt_is_in_message_wording(struct rdt_redactor *redactor, struct rdt_spot spot,
                               struct rdt_secret *word);
bool rdt_is_in_rule_wording(const struct rdt_rule_info *rule, struct rdt_spot spot, size_t len);

/* addresses.c, numbers.c and fragments.c */

/* Numbers between separators, as in 52:54:00:12:34:56. */
struct rdt_groups {
	size_t count, len;
	size_t narrowest, widest;
	unsigned values[RDT_MAX_GROUPS];
};

size_t rdt_digits_at(struct rdt_spot spot, int base);
void rdt_groups_at(struct rdt_groups *groups, struct rdt_spot spot, char separator, int base,
                   size_t max_width);
/* Takes `count` groups of `width` bytes. False if one is too great. */
bool rdt_groups_pack(const struct rdt_groups *groups, size_t count, size_t width,
                     unsigned char *bytes);
/* Finds or adds one, and learns what it holds, such as the GUID in a GID. */
struct rdt_secret *rdt_secret_address(struct rdt_redactor *redactor, enum rdt_secret_kind kind,
                                      const unsigned char *bytes, size_t count);
bool rdt_is_in_version(struct rdt_spot spot, size_t len);
bool rdt_is_guid_vendor(const struct rdt_redactor *redactor, const unsigned char *oui);
/* By its first four bytes: no small number, mask or kernel pointer, which any register may hold. */
bool rdt_is_telling(const unsigned char *address);
/* Whether its form, or its having been seen as one, shows a 64-bit number to be a GUID. */
bool rdt_is_guid(const struct rdt_redactor *redactor, const unsigned char *bytes);
/* NULL unless all of the text is a hexadecimal number that can be a GUID. */
struct rdt_secret *rdt_secret_guid(struct rdt_redactor *redactor, struct rdt_str text);
/* Whether the text ends at the spot, or says that more was left off. */
bool rdt_is_cut_at(struct rdt_spot spot);
struct rdt_secret *rdt_secret_fragment(struct rdt_redactor *redactor, enum rdt_secret_kind kind,
                                       struct rdt_str text);

struct rdt_sighting rdt_sight_address(struct rdt_redactor *redactor, struct rdt_spot spot);
struct rdt_sighting rdt_sight_ipv4(struct rdt_redactor *redactor, struct rdt_spot spot);
struct rdt_sighting rdt_sight_uuid(struct rdt_redactor *redactor, struct rdt_spot spot);
struct rdt_sighting rdt_sight_number(struct rdt_redactor *redactor, struct rdt_spot spot);
struct rdt_sighting rdt_sight_cut_address(struct rdt_redactor *redactor, struct rdt_spot spot);
struct rdt_sighting rdt_sight_dumped_address(struct rdt_redactor *redactor, struct rdt_spot spot);

/* names.c and known.c */

struct rdt_sighting rdt_sight_storage_name(struct rdt_redactor *redactor, struct rdt_spot spot);
struct rdt_sighting rdt_sight_name(struct rdt_redactor *redactor, struct rdt_spot spot);
/* The letters, digits, dots, dashes and underscores at the spot, up to the last letter or digit. */
struct rdt_str rdt_name_at(struct rdt_spot spot);
/* Whether it stands where a host often does. */
bool rdt_is_in_host_place(struct rdt_spot spot, struct rdt_str name);
bool rdt_holds_ipv4(struct rdt_redactor *redactor, struct rdt_str text);
void rdt_known_add(struct rdt_redactor *redactor, struct rdt_str name, struct rdt_secret *secret);
struct rdt_sighting rdt_sight_known(struct rdt_redactor *redactor, struct rdt_spot spot);

/* lists.c */

/* The length of a list such as gpu[01-04,07] at the spot, or 0. */
size_t rdt_host_list_length(struct rdt_spot spot);
/* One stand-in for all of it. Learns its hosts too. */
struct rdt_secret *rdt_secret_host_list(struct rdt_redactor *redactor, struct rdt_str list);
/* Finds one that has a known host at an end of a range. */
struct rdt_sighting rdt_sight_host_list(struct rdt_redactor *redactor, struct rdt_spot spot);

/* marks.c: each adds to redactor->marks, which the next rdt_scan() uses up. */

void rdt_mark_value(struct rdt_redactor *redactor, enum rdt_holding holding, struct rdt_str value);
/* Returns whether any pattern matched. */
bool rdt_mark_patterns(struct rdt_redactor *redactor, struct rdt_str text);

/* text.c */

/* Adds to `out`. With none, it only learns. */
void rdt_scan(struct rdt_redactor *redactor, struct rdt_buf *out, struct rdt_str text,
              enum rdt_author author);

static inline bool rdt_is_alnum(char c)
{
	return rdt_is_alpha(c) || rdt_is_digit(c);
}

static inline bool rdt_is_wordy(struct rdt_redactor *redactor, struct rdt_str name)
{
	return rdt_name_form_of(redactor, name) != RDT_NAME_DISTINCT;
}

static inline struct rdt_str rdt_bytes_key(const unsigned char *bytes, size_t count)
{
	return (struct rdt_str){ (const char *)bytes, count };
}

/* Adds the bytes to `out`, if there is one. */
static inline void rdt_keep(struct rdt_buf *out, const char *from, const char *to)
{
	if (out)
		rdt_buf_add(out, (struct rdt_str){ from, (size_t)(to - from) });
}

/* NUL outside the text. */
static inline char rdt_spot_char(struct rdt_spot spot, ptrdiff_t offset)
{
	if (offset < spot.start - spot.at || offset >= spot.end - spot.at)
		return '\0';
	return spot.at[offset];
}

static inline struct rdt_spot rdt_spot_plus(struct rdt_spot spot, size_t bytes)
{
	spot.at += bytes;
	return spot;
}

static inline struct rdt_spot rdt_spot_of(struct rdt_str text)
{
	return (struct rdt_spot){ text.ptr, text.ptr, text.ptr + text.len };
}

/* spot.c */

/* Whether the text from the spot, or up to it, is in any case one of a list in lower case,
 * split by '|'. */
bool rdt_spot_sees(struct rdt_spot spot, const char *choices);
bool rdt_spot_follows(struct rdt_spot spot, const char *choices);
/* The same, with any blanks, quotes, brackets, colons and equals signs between. */
bool rdt_spot_labelled(struct rdt_spot spot, const char *choices);

#endif
