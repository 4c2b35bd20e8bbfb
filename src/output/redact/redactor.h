/*
 * What the files of this folder share. redactor.c walks a text and asks at each word whether an
 * address or a name begins there. Each original has one alias, which holds its stand-in. paths.c,
 * fields.c, lines.c, result.c, fleet.c and database.c apply that walk to each kind of input.
 */
#ifndef RDT_OUTPUT_REDACT_REDACTOR_H
#define RDT_OUTPUT_REDACT_REDACTOR_H

#include "output/redact/position.h"
#include "output/redact/redact.h"
#include "rules/expr/expr.h"
#include "rules/knowledge/redaction.h"
#include "util/map.h"
#include "util/vec.h"

#define RDT_MAX_NAME_BYTES 255
#define RDT_NAME_STARTS 16384
#define RDT_IPV4_BYTES 4
#define RDT_MAC_BYTES 6
#define RDT_GUID_BYTES 8
#define RDT_GID_BYTES 16
#define RDT_MAX_GROUPS 32

enum rdt_alias_kind {
	RDT_ALIAS_HOST,
	RDT_ALIAS_USER,
	RDT_ALIAS_NAME, /* of a file or folder, which may be a host's */
	RDT_ALIAS_IP,
	RDT_ALIAS_MAC,
	RDT_ALIAS_GUID,
	RDT_ALIAS_UUID,
	RDT_ALIAS_NQN,
	RDT_ALIAS_IQN,
	RDT_ALIAS_EUI,
	RDT_ALIAS_SERIAL,
	RDT_ALIAS_REGISTER, /* the value of one that holds a part of an address */
	RDT_ALIAS_KINDS,
};

/* How likely a name is to stand in a text for something else. */
enum rdt_ambiguity {
	RDT_NAME_DISTINCT,
	RDT_NAME_WORD,  /* of kernel logs or of the built-in rules */
	RDT_NAME_BRIEF, /* one letter or a short number */
};

/* One original, in all its spellings, and its stand-in. */
struct rdt_alias {
	enum rdt_alias_kind kind;
	uint64_t number; /* of its stand-in; 0 until that is first written */
	enum rdt_ambiguity ambiguity;
	size_t len;             /* of the name, without a host's domain */
	bool certain;           /* not a guess: from a prefix, a file's name or a known message */
	bool qualified;         /* a short host name that now stands for one full name */
	uint64_t in_fields;     /* `fields_count` when a field last held it */
	struct rdt_str address; /* its bytes; empty for a name or a fragment */
	struct rdt_names *phrases; /* of patterns, that hold this word; NULL until needed */
};

/* Who wrote a text, which decides whether a word in it may be a name. */
enum rdt_author {
	RDT_BY_LOG,
	RDT_BY_RULE,      /* from a template and the last fields */
	RDT_BY_PROGRAM,   /* a note or an error message, which may name hosts */
	RDT_BY_KNOWLEDGE, /* what a rule file calls something, with no values in it */
};

/* What begins at a position; nothing if `len` is 0. */
struct rdt_hit {
	size_t len;
	struct rdt_alias *alias;
};

#define RDT_NO_HIT ((struct rdt_hit){ 0 })

/* An original that a pattern or a field's name has identified, at its place in a text. */
struct rdt_identified {
	const char *at;
	struct rdt_hit hit;
};

struct rdt_line_reader;
struct rdt_register_map;

/* The registers that hold a part of an address. */
struct rdt_address_registers {
	struct rdt_map names; /* theirs, and those under which events carry their values */
	RDT_VEC(const struct rdt_register_map *) maps; /* that have any */
	struct rdt_map values;                         /* aliases, by a value that one had */
	struct rdt_map parts;                          /* the same, by each 16 bits of it */
};

struct rdt_redactor {
	rdt_line_splitter *split;
	struct rdt_heap *heap;
	const struct rdt_ruleset *rules;
	struct rdt_redaction_knowledge knowledge;
	struct rdt_matcher *matcher, *host_matcher;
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
	struct rdt_map look_alikes; /* see look_alikes.c */
	struct rdt_names paths;
	struct rdt_address_registers registers;
	RDT_VEC(struct rdt_alias *) learnt; /* the addresses, in order */
	struct rdt_map pieces;              /* of the first `indexed` of those: see dumps.c */
	size_t indexed;
	struct rdt_alias blank_digits, blank_text; /* they stand for no one original */
	/* By a hash of their first word: the length of the longest of the names. */
	uint8_t longest_names[RDT_NAME_STARTS];
	bool name_lengths[RDT_MAX_NAME_BYTES + 1]; /* that some name has */
	uint64_t numbers[RDT_ALIAS_KINDS];
	bool hosts_overflowed; /* so a prefix may name a host that has no scope */

	/* The text at hand. */
	enum rdt_author author;
	bool keeps_forms;     /* an address gives way to another address */
	bool follows_address; /* a command has read an address register, and its value is next */
	bool replaced, replaced_id; /* since rdt_is_repeat(); the second, what may be an id */
	RDT_VEC(struct rdt_identified) identified;
	/* The set of fields at hand, or the last, and how many sets there have been. */
	uint64_t fields_count;
	bool in_fields;
	const struct rdt_rule_info *rule; /* of their finding; may be NULL */

	struct rdt_buf key, value;
	struct rdt_fields captures;
	struct rdt_scratch scratch;
};

/* aliases.c */

/* In lower case, and valid until the next call. */
struct rdt_str rdt_alias_key(struct rdt_redactor *redactor, struct rdt_str name);
/* Finds or adds one. */
struct rdt_alias *rdt_alias_in(struct rdt_map *map, enum rdt_alias_kind kind, struct rdt_str key);
/* NULL if the name has not been learnt. */
struct rdt_alias *rdt_alias_known(struct rdt_redactor *redactor, struct rdt_str name);
struct rdt_alias *rdt_alias_named(struct rdt_redactor *redactor, enum rdt_alias_kind kind,
                                  struct rdt_str name);
/* A full name shares the alias of its short name, unless another full name does already. */
struct rdt_alias *rdt_alias_host(struct rdt_redactor *redactor, struct rdt_str name);
/* The same, for a name that was shown to be a host's, and not only guessed. */
struct rdt_alias *rdt_alias_certain_host(struct rdt_redactor *redactor, struct rdt_str name);
void rdt_alias_put(struct rdt_redactor *redactor, struct rdt_buf *out, struct rdt_alias *alias);
/* If the text here looks like a stand-in, none that is given later will equal it. */
void rdt_alias_reserve(struct rdt_redactor *redactor, struct rdt_pos pos);

/* vocabulary.c */

void rdt_words_load(struct rdt_redactor *redactor);
enum rdt_ambiguity rdt_ambiguity_of(struct rdt_redactor *redactor, struct rdt_str name);
/* Whether the word at the position is among the fixed words of a message, or of a rule. */
bool rdt_is_in_message_wording(struct rdt_redactor *redactor, struct rdt_pos pos,
                               struct rdt_alias *word);
bool rdt_is_in_rule_wording(const struct rdt_rule_info *rule, struct rdt_pos pos, size_t len);

/* addresses.c, numbers.c and fragments.c */

/* Numbers between separators, as in 52:54:00:12:34:56. */
struct rdt_groups {
	size_t count, len;
	size_t narrowest, widest;
	unsigned values[RDT_MAX_GROUPS];
};

size_t rdt_digits_at(struct rdt_pos pos, int base);
void rdt_groups_at(struct rdt_groups *groups, struct rdt_pos pos, char separator, int base,
                   size_t max_width);
/* Takes `count` groups of `width` bytes. False if one is too great. */
bool rdt_groups_pack(const struct rdt_groups *groups, size_t count, size_t width,
                     unsigned char *bytes);
/* Finds or adds one, and learns what it holds, such as the GUID in a GID. */
struct rdt_alias *rdt_alias_address(struct rdt_redactor *redactor, enum rdt_alias_kind kind,
                                    const unsigned char *bytes, size_t count);
struct rdt_hit rdt_address_hit(struct rdt_redactor *redactor, enum rdt_alias_kind kind,
                               const unsigned char *bytes, size_t count, size_t len);
/* Fills `count` bytes from the right, passing over what is no digit. */
void rdt_unhex(const char *from, size_t len, unsigned char *bytes, size_t count);
/* Those that are neither all zeros nor all ones. */
size_t rdt_mixed_bytes(const unsigned char *bytes, size_t count);
bool rdt_is_in_version(struct rdt_pos pos, size_t len);
bool rdt_is_guid_vendor(const struct rdt_redactor *redactor, const unsigned char *oui);
/* False if it begins as a small number, a mask or a kernel pointer does, as in any register. */
bool rdt_is_distinctive(const unsigned char *address);
/* Whether a 64-bit number is a GUID: by its vendor, by holding a MAC, or as it was seen as one. */
bool rdt_is_guid(const struct rdt_redactor *redactor, const unsigned char *bytes);
/* NULL unless all of the text is a hexadecimal number that can be a GUID. */
struct rdt_alias *rdt_alias_guid(struct rdt_redactor *redactor, struct rdt_str text);
/* Whether the text ends at the position, or says that more was left off. */
bool rdt_is_cut_at(struct rdt_pos pos);
struct rdt_alias *rdt_alias_fragment(struct rdt_redactor *redactor, enum rdt_alias_kind kind,
                                     struct rdt_str text);

struct rdt_hit rdt_find_address(struct rdt_redactor *redactor, struct rdt_pos pos);
struct rdt_hit rdt_find_ipv4(struct rdt_redactor *redactor, struct rdt_pos pos);
struct rdt_hit rdt_find_uuid(struct rdt_redactor *redactor, struct rdt_pos pos);
struct rdt_hit rdt_find_number(struct rdt_redactor *redactor, struct rdt_pos pos);
struct rdt_hit rdt_find_cut_address(struct rdt_redactor *redactor, struct rdt_pos pos);
struct rdt_hit rdt_find_dumped_address(struct rdt_redactor *redactor, struct rdt_pos pos);

/* look_alikes.c: false, with nothing added, unless it is a whole address in a known spelling. */
bool rdt_put_look_alike(struct rdt_redactor *redactor, struct rdt_buf *out,
                        const struct rdt_alias *alias, struct rdt_str original);

/* names.c and known_names.c */

struct rdt_hit rdt_find_storage_name(struct rdt_redactor *redactor, struct rdt_pos pos);
struct rdt_hit rdt_find_name(struct rdt_redactor *redactor, struct rdt_pos pos);
/* The run of letters, digits, dots, dashes and underscores, up to its last letter or digit. */
struct rdt_str rdt_name_at(struct rdt_pos pos);
/* Whether it stands where a host often does. */
bool rdt_is_in_host_place(struct rdt_pos pos, struct rdt_str name);
bool rdt_holds_ipv4(struct rdt_redactor *redactor, struct rdt_str text);
void rdt_known_add(struct rdt_redactor *redactor, struct rdt_str name, struct rdt_alias *alias);
struct rdt_hit rdt_find_known(struct rdt_redactor *redactor, struct rdt_pos pos);

/* host_lists.c */

/* The length of a list such as gpu[01-04,07] at the position, or 0. */
size_t rdt_host_list_length(struct rdt_pos pos);
/* One stand-in for all of it. Learns its hosts too. */
struct rdt_alias *rdt_alias_host_list(struct rdt_redactor *redactor, struct rdt_str list);
/* Finds one that has a known host at an end of a range. */
struct rdt_hit rdt_find_host_list(struct rdt_redactor *redactor, struct rdt_pos pos);

/* identify.c: each adds to redactor->identified, which the next rdt_redact_walk() uses up. */

/* Nothing for an empty text, or for NULL. */
void rdt_identify(struct rdt_redactor *redactor, struct rdt_str text, struct rdt_alias *alias);
void rdt_identify_value(struct rdt_redactor *redactor, enum rdt_holding holding,
                        struct rdt_str value);
/* Returns whether any pattern matched. */
bool rdt_identify_by_patterns(struct rdt_redactor *redactor, struct rdt_str text);

/* lines.c: the same, for what a line says that a register holds. */
void rdt_identify_by_registers(struct rdt_redactor *redactor, struct rdt_str text);

/* dumps.c: the same again. The fields are those of the message's event. */

/* A quick test, which every such line passes. */
bool rdt_may_be_reading(struct rdt_str text);
void rdt_identify_reading(struct rdt_redactor *redactor, struct rdt_str message,
                          const struct rdt_fields *fields);
/* Returns whether any of a row's words will be hidden. Its column of text then must be too. */
bool rdt_identify_words(struct rdt_redactor *redactor, struct rdt_value address,
                        struct rdt_str words);
void rdt_identify_column(struct rdt_redactor *redactor, struct rdt_str text);
/* Whether the field `value` is that of an address register, by `name` or `address`. */
bool rdt_is_address_reading(struct rdt_redactor *redactor, const struct rdt_fields *fields);
void rdt_put_blank(const struct rdt_redactor *redactor, struct rdt_buf *out, struct rdt_hit hit);

/* repeats.c */

struct rdt_repeats *rdt_repeats_new(struct rdt_heap *heap, struct rdt_redactor *redactor);
/* Add each text of an event, and then ask whether one like it has been noted. */
void rdt_repeats_add(struct rdt_repeats *repeats, struct rdt_str text);
bool rdt_is_repeat(struct rdt_repeats *repeats);
/* Notes the last that was asked about. Call it once the redactor has been through that. */
void rdt_repeats_note(struct rdt_repeats *repeats);
bool rdt_may_hold_id(struct rdt_str text);

/* registers.c */

void rdt_address_registers_load(struct rdt_redactor *redactor);
bool rdt_is_address_register(struct rdt_redactor *redactor, struct rdt_str name);
/* Whether events carry the value of one under this name. */
bool rdt_is_address_field(const struct rdt_redactor *redactor, const char *name);
/* A bit for each of up to 64 bytes that any map has in one. */
uint64_t rdt_address_register_bytes(const struct rdt_redactor *redactor, int64_t address,
                                    size_t count);
/* Learns the value of one. Zero and all ones stand for themselves. */
int64_t rdt_register_stand_in(struct rdt_redactor *redactor, int64_t value);
/* Whether any 16 bits of the word are those of such a value. */
bool rdt_shares_register_value(const struct rdt_redactor *redactor, uint64_t word);

/* database.c: as rdt_redact_model(), and for `only_state` see rdt_model_copy_edited(). */
struct rdt_model *rdt_redact_tables(struct rdt_redactor *redactor, struct rdt_heap *heap,
                                    struct rdt_model *model, bool only_state);

/* redactor.c */

/* Replaces what it finds, and adds the text to `out`. With none, it only learns. */
void rdt_redact_walk(struct rdt_redactor *redactor, struct rdt_buf *out, struct rdt_str text,
                     enum rdt_author author);

static inline bool rdt_is_ambiguous(struct rdt_redactor *redactor, struct rdt_str name)
{
	return rdt_ambiguity_of(redactor, name) != RDT_NAME_DISTINCT;
}

static inline struct rdt_str rdt_bytes_key(const unsigned char *bytes, size_t count)
{
	return (struct rdt_str){ (const char *)bytes, count };
}

/* NULL if it has not been learnt. */
static inline struct rdt_alias *rdt_known_address(const struct rdt_redactor *redactor,
                                                  const unsigned char *bytes, size_t count)
{
	return rdt_map_get(&redactor->addresses, rdt_bytes_key(bytes, count));
}

/* Whether a GID is ::ffff:a.b.c.d. */
static inline bool rdt_is_mapped_ipv4(const unsigned char *gid)
{
	return !memcmp(gid, "\0\0\0\0\0\0\0\0\0\0\xff\xff", 12);
}

/* Adds the bytes to `out`, if there is one. */
static inline void rdt_keep(struct rdt_buf *out, const char *from, const char *to)
{
	if (out)
		rdt_buf_add(out, rdt_between(from, to));
}

#endif
