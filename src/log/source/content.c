#include "log/source/content.h"

#include "core/signature.h"
#include "log/format/prefix.h"

#include <limits.h>

#define TAR_HEADER_BYTES 512
#define TAR_MAGIC_AT 257
#define TAR_SUM_AT 148
#define TAR_SUM_BYTES 8
#define GZIP_HEADER_BYTES 10

/* The checksum is all that the oldest format has, and text never has a right one. */
static bool is_tar(struct rdt_str head)
{
	unsigned sum = TAR_SUM_BYTES * ' ', stated = 0;

	if (head.len < TAR_HEADER_BYTES || !memchr(head.ptr, 0, TAR_HEADER_BYTES))
		return false;
	for (size_t i = 0; i < TAR_HEADER_BYTES; i++) {
		unsigned byte = (unsigned char)head.ptr[i];

		if (i < TAR_SUM_AT || i >= TAR_SUM_AT + TAR_SUM_BYTES)
			sum += byte;
		else if (byte >= '0' && byte <= '7')
			stated = stated * 8 + byte - '0';
		else if (byte && byte != ' ')
			return false;
	}
	return sum == stated;
}

static const struct magic {
	const char *bytes; /* `?` stands for any */
	enum rdt_packing packing;
	const char *unsupported; /* the name of one that cannot be read */
} magics[] = {
	{ "\x1f\x8b", RDT_GZIP, NULL },
	{ "\3757zXZ", RDT_XZ, NULL },
	{ "\x28\xb5\x2f\xfd", RDT_ZSTD, NULL },
	{ "P?M\x18", RDT_ZSTD, NULL }, /* as pzstd begins */
	{ "BZh?1AY&SY", RDT_BZIP2, NULL },
	{ "BZh?\x17rE8P", RDT_BZIP2, NULL }, /* empty */
	{ "\x04\x22\x4d\x18", RDT_LZ4, NULL },
	{ "\x02\x21\x4c\x18", RDT_LZ4_LEGACY, NULL }, /* as `lz4 -l` writes it */
	{ "PK\3\4", RDT_ZIP, NULL },
	{ "PK\5\6", RDT_ZIP, NULL }, /* empty */
	{ "7z\xbc\xaf\x27\x1c", RDT_PLAIN, "7z" },
	{ "Rar!\x1a\x07", RDT_PLAIN, "RAR" },
	{ "\x1f\x9d", RDT_PLAIN, "compress" },
	{ "LZIP\1", RDT_PLAIN, "lzip" },
	{ "\x89LZO", RDT_PLAIN, "lzop" },
	{ "", RDT_PLAIN, NULL },
};

static const struct magic *magic_of(struct rdt_str head)
{
	const struct magic *magic = magics;

	while (!rdt_starts_like(head, magic->bytes))
		magic++;
	return magic;
}

enum rdt_packing rdt_content_packing(struct rdt_str head)
{
	enum rdt_packing packing = magic_of(head)->packing;

	return packing == RDT_PLAIN && is_tar(head) ? RDT_TAR : packing;
}

/* Two bytes of magic turn up in noise, so the method, flags, level and system must fit too. */
static bool is_surely_gzip(struct rdt_str head)
{
	const unsigned char *at = (const unsigned char *)head.ptr;

	return head.len >= GZIP_HEADER_BYTES && rdt_str_starts(head, "\x1f\x8b\x08") &&
	       at[3] < 0x20 && !(at[8] & ~6) && (at[9] < 20 || at[9] == 0xff);
}

size_t rdt_content_find_packed(struct rdt_str bytes)
{
	/* By their first byte, since every byte of a block comes by here. */
	static const char *const starts[UCHAR_MAX + 1] = {
		[0xfd] = "\3757zXZ",
		[0x28] = "\x28\xb5\x2f\xfd",
		['B'] = "BZh",
		[0x04] = "\x04\x22\x4d\x18",
		[0x02] = "\x02\x21\x4c\x18",
		['P'] = "PK\3\4",
		[0x1f] = "\x1f\x8b",
		['u'] = "ustar",
	};

	for (size_t at = 0; at < bytes.len; at++) {
		const char *magic = starts[(unsigned char)bytes.ptr[at]];
		struct rdt_str rest = rdt_str_skip(bytes, at);

		if (!magic || !rdt_str_starts(rest, magic))
			continue;
		if (*magic == 'u' && at >= TAR_MAGIC_AT &&
		    is_tar(rdt_str_skip(bytes, at - TAR_MAGIC_AT)))
			return at - TAR_MAGIC_AT;
		if (*magic == 0x1f ? is_surely_gzip(rest) : rdt_content_packing(rest) != RDT_PLAIN)
			return at;
	}
	return bytes.len;
}

const char *rdt_content_unsupported(struct rdt_str head)
{
	return magic_of(head)->unsupported;
}

enum rdt_binary_content rdt_content_binary_log(struct rdt_str head)
{
	const struct rdt_binary_format *format = rdt_binary_format_of(head);

	return format ? format->holds : RDT_HOLDS_NO_LOG;
}

bool rdt_content_is_binary(struct rdt_str head)
{
	struct rdt_binary_check check = rdt_binary_check_of(head);

	return rdt_binary_format_of(head) || rdt_binary_check_is_noisy(&check);
}

bool rdt_content_is_fragment(struct rdt_str head)
{
	head = rdt_first_bytes(head, RDT_MAGIC_BYTES);
	return memchr(head.ptr, 0, head.len) || rdt_content_is_binary(head) ||
	       (head.len < RDT_MAGIC_BYTES && !memchr(head.ptr, '\n', head.len) &&
	        !rdt_binary_check_of(head).has_text_line);
}

/* In a shape, # is a number, and _ any run of blanks. */
static bool starts_with_shape(struct rdt_str text, const char *shape)
{
	for (; *shape; shape++)
		if (*shape == '_')
			text = rdt_skip_blanks(text);
		else if (*shape == '#' ? !rdt_str_take_while(&text, rdt_is_digit).len
		                       : !rdt_str_take(&text, (const char[]){ *shape, '\0' }))
			return false;
	return true;
}

bool rdt_content_is_log(struct rdt_str head)
{
	static const char *const marks[] = { " kernel: ", "# tracer: ", "__REALTIME_TIMESTAMP",
		                             RDT_BANNER_START, "\"dmesg\": [" };
	static const char *const starts[] = { "[_#.#]", "<#>[_#.#]", "#,#,#,-", "[_#.# <" };

	for (size_t i = 0; i < RDT_COUNT(marks); i++)
		if (rdt_find(head, rdt_str_of(marks[i])))
			return true;
	for (; head.len; rdt_take_line(&head))
		for (size_t i = 0; i < RDT_COUNT(starts); i++)
			if (starts_with_shape(head, starts[i]))
				return true;
	return false;
}

/* Peels the next line, unless the end of the head has cut it short. */
static bool take_whole_line(struct rdt_str *head, struct rdt_str *line, struct rdt_prefix *prefix)
{
	size_t before = head->len;

	*line = rdt_take_line(head);
	*prefix = rdt_prefix_of(*line);
	return line->len < before;
}

bool rdt_content_begins_as_log(struct rdt_str head)
{
	struct rdt_str rest = head, line = rdt_take_line(&rest);

	if (rdt_str_starts(head, "{") || rdt_str_starts(head, "-- "))
		return rdt_content_is_log(head);
	return rdt_prefix_of(line).host.len || rdt_content_is_log(line);
}

bool rdt_content_is_report(struct rdt_str head)
{
	return rdt_signature_of(head) == RDT_SIGNATURE_OURS && !rdt_content_begins_as_log(head);
}

struct rdt_content_prefixes rdt_content_prefixes(struct rdt_str head)
{
	struct rdt_str host = RDT_STR(""), line;
	bool several_hosts = false, traced = false, other_layers = false;
	struct rdt_prefix prefix;

	while (!(several_hosts && other_layers) && take_whole_line(&head, &line, &prefix)) {
		several_hosts |= prefix.host.len && host.len && !rdt_str_equal(prefix.host, host);
		if (prefix.host.len)
			host = prefix.host;
		other_layers |= prefix.layers && prefix.origin != RDT_ORIGIN_TRACE;
		traced |= prefix.origin == RDT_ORIGIN_TRACE || rdt_str_starts(line, "# tracer: ");
	}
	return (struct rdt_content_prefixes){ several_hosts ? RDT_STR("") : host,
		                              traced && !other_layers };
}

bool rdt_content_pstore_part(struct rdt_str head, uint32_t *dump, uint32_t *part)
{
	(void)rdt_str_take_while(&head, rdt_is_alpha);
	return rdt_str_take(&head, "#") && rdt_take_number(&head, dump) &&
	       rdt_str_take(&head, " Part") && rdt_take_number(&head, part);
}
