/* The mapping from originals to stand-ins. */
#include "output/redact/scan.h"

#include "rules/expr/syntax.h"

#include <inttypes.h>

static const char *const prefixes[RDT_SECRET_KINDS] = { "host-", "user-", "name-",  "ip-",
	                                                "mac-",  "guid-", "uuid-",  "nqn-",
	                                                "iqn-",  "eui-",  "serial-" };

struct rdt_str rdt_secret_key(struct rdt_redactor *redactor, struct rdt_str name)
{
	redactor->key.len = 0;
	char *key = rdt_buf_reserve(&redactor->key, name.len);

	for (size_t i = 0; i < name.len; i++)
		key[i] = (char)(name.ptr[i] | (rdt_is_alpha(name.ptr[i]) ? 0x20 : 0));
	return (struct rdt_str){ key, name.len };
}

struct rdt_secret *rdt_secret_in(struct rdt_map *map, enum rdt_secret_kind kind, struct rdt_str key)
{
	struct rdt_secret *secret = rdt_map_get(map, key);

	if (!secret) {
		secret = RDT_NEW(map->heap, struct rdt_secret);
		secret->kind = kind;
		rdt_map_put(map, key, secret);
	}
	return secret;
}

struct rdt_secret *rdt_secret_known(struct rdt_redactor *redactor, struct rdt_str name)
{
	return rdt_map_get(&redactor->names, rdt_secret_key(redactor, name));
}

/* A field that a rule made with the filter `shape` has filerN for filer7. */
static void add_shape(struct rdt_redactor *redactor, struct rdt_str name)
{
	const struct rdt_filter *filter = rdt_filters;

	while (strcmp(filter->name, "shape") != 0)
		filter++;
	rdt_arena_reset(&redactor->scratch.arena);
	struct rdt_str shape = filter->apply(rdt_text(name), &redactor->scratch).text;

	if (shape.len < 4 || rdt_secret_known(redactor, shape) || rdt_is_wordy(redactor, shape))
		return;
	struct rdt_secret *secret = RDT_NEW(redactor->heap, struct rdt_secret);

	secret->kind = RDT_SECRET_NAME;
	rdt_known_add(redactor, shape, secret);
}

static bool has_digit(struct rdt_str name)
{
	for (size_t i = 0; i < name.len; i++)
		if (rdt_is_digit(name.ptr[i]))
			return true;
	return false;
}

struct rdt_secret *rdt_secret_named(struct rdt_redactor *redactor, enum rdt_secret_kind kind,
                                    struct rdt_str name)
{
	struct rdt_secret *secret = rdt_secret_known(redactor, name);

	/* A file's name may yet turn out to be something's. */
	if (secret && (secret->kind != RDT_SECRET_NAME || kind == RDT_SECRET_NAME))
		return secret;
	if (!secret)
		secret = rdt_map_get(&redactor->files, rdt_secret_key(redactor, name));
	if (!secret)
		secret = RDT_NEW(redactor->heap, struct rdt_secret);
	if (!secret->number)
		secret->kind = kind;
	secret->form = rdt_name_form_of(redactor, name);
	/* A cheap device has a word for its serial number. */
	if (kind == RDT_SECRET_SERIAL && !has_digit(name))
		secret->form = RDT_NAME_WORD;
	secret->len = name.len;
	rdt_known_add(redactor, name, secret);
	if (kind == RDT_SECRET_HOST || kind == RDT_SECRET_USER || kind == RDT_SECRET_NQN)
		add_shape(redactor, name);
	return secret;
}

/* A file's stem, such as run-6.12, has dots and no domain. */
static size_t short_form(struct rdt_str name)
{
	const char *dot = memchr(name.ptr, '.', name.len), *last = name.ptr + name.len - 1;

	return dot && dot > name.ptr && dot < last && (rdt_is_alpha(dot[1]) || rdt_is_alpha(*last))
	               ? (size_t)(dot - name.ptr)
	               : name.len;
}

struct rdt_secret *rdt_secret_host(struct rdt_redactor *redactor, struct rdt_str name)
{
	struct rdt_secret *secret = rdt_secret_known(redactor, name);
	struct rdt_str first = { name.ptr, short_form(name) };

	if (secret && (secret->kind != RDT_SECRET_NAME || secret->number))
		return secret;
	secret = rdt_secret_named(redactor, RDT_SECRET_HOST, first);
	if (first.len == name.len)
		return secret;
	if (secret->qualified)
		return rdt_secret_named(redactor, RDT_SECRET_HOST, name);
	secret->qualified = true;
	rdt_known_add(redactor, name, secret);
	add_shape(redactor, name);
	return secret;
}

struct rdt_secret *rdt_secret_certain_host(struct rdt_redactor *redactor, struct rdt_str name)
{
	struct rdt_secret *secret = rdt_secret_host(redactor, name);
	struct rdt_str first = { name.ptr, short_form(name) };

	secret->certain = true;
	if (first.len == name.len)
		return secret;
	struct rdt_str domain = rdt_str_skip(name, first.len + 1);

	rdt_secret_host(redactor, first)->certain = true;
	if (memchr(domain.ptr, '.', domain.len) && !rdt_is_wordy(redactor, domain))
		rdt_map_put(&redactor->domains, rdt_secret_key(redactor, domain), secret);
	return secret;
}

void rdt_secret_put(struct rdt_redactor *redactor, struct rdt_buf *out, struct rdt_secret *secret)
{
	struct rdt_buf *key = &redactor->key;

	if (redactor->in_fields)
		secret->in_fields = redactor->fields_count;
	if (!out)
		return;
	while (!secret->number) {
		uint64_t number = ++redactor->numbers[secret->kind];

		key->len = 0;
		rdt_buf_printf(key, "%s%" PRIu64, prefixes[secret->kind], number);
		if (!rdt_map_get(&redactor->taken, rdt_buf_str(key)))
			secret->number = number;
	}
	rdt_buf_puts(out, prefixes[secret->kind]);
	rdt_buf_int(out, (int64_t)secret->number);
}

void rdt_secret_reserve(struct rdt_redactor *redactor, struct rdt_spot spot)
{
	ptrdiff_t len = 0;

	while (rdt_is_alpha(rdt_spot_char(spot, len)))
		len++;
	if (rdt_spot_char(spot, len) != '-' || !rdt_is_digit(rdt_spot_char(spot, len + 1)))
		return;
	for (len++; rdt_is_digit(rdt_spot_char(spot, len));)
		len++;
	for (size_t i = 0; i < RDT_SECRET_KINDS; i++)
		if (rdt_spot_sees(spot, prefixes[i]))
			rdt_map_put(
				&redactor->taken,
				rdt_secret_key(redactor, (struct rdt_str){ spot.at, (size_t)len }),
				redactor);
}
