#include "input/content.h"

#include "record/lines.h"
#include "record/prefix.h"

#define TAR_HEADER_BYTES 512
#define TAR_SUM_AT 148
#define TAR_SUM_BYTES 8
/* Random bytes have a control in ten, and a noisy serial line far fewer. */
#define BYTES_PER_CONTROL 25

/* The checksum is all that the oldest form has, and text never has a right one. */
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

static bool starts_like(struct rdt_str head, const char *pattern)
{
	size_t len = strlen(pattern);

	return head.len >= len && rdt_glob(pattern, (struct rdt_str){ head.ptr, len });
}

enum rdt_packing rdt_content_packing(struct rdt_str head)
{
	static const struct {
		const char *magic;
		enum rdt_packing packing;
	} magics[] = {
		{ "\x1f\x8b", RDT_GZIP },
		{ "\3757zXZ", RDT_XZ },
		{ "\x28\xb5\x2f\xfd", RDT_ZSTD },
		{ "P?M\x18", RDT_ZSTD }, /* as pzstd begins */
		{ "BZh?1AY&SY", RDT_BZIP2 },
		{ "BZh?\x17rE8P", RDT_BZIP2 }, /* empty */
		{ "\x04\x22\x4d\x18", RDT_LZ4 },
		{ "\x02\x21\x4c\x18", RDT_LZ4 },
		{ "PK\3\4", RDT_ZIP },
	};

	for (size_t i = 0; i < RDT_COUNT(magics); i++)
		if (starts_like(head, magics[i].magic))
			return magics[i].packing;
	return is_tar(head) ? RDT_TAR : RDT_PLAIN;
}

const char *rdt_content_converter(struct rdt_str head)
{
	if (rdt_str_starts(head, "LPKSHHRH"))
		return "journalctl --file FILE -o export";
	if (rdt_str_starts(head, "\x17\x08\x44tracing"))
		return "trace-cmd report -i FILE";
	return NULL;
}

bool rdt_content_is_binary(struct rdt_str head)
{
	const char *end = head.ptr + head.len;
	size_t bytes = head.len, controls = 0;

	if (rdt_content_converter(head) || rdt_str_starts(head, "\177ELF") ||
	    rdt_str_starts(head, "SQLite format 3"))
		return true;
	/* NULs say nothing: a crash leaves runs of them, and half of UTF-16 is NULs. */
	for (const char *at = rdt_find_odd(head.ptr, end); at < end;
	     at = rdt_find_odd(at + 1, end)) {
		unsigned char byte = (unsigned char)*at;

		bytes -= !byte;
		controls += byte && byte < ' ' && (byte < '\a' || byte > '\r') && byte != '\033';
	}
	return controls * BYTES_PER_CONTROL > bytes;
}

/* In a shape, # is a number, and _ any run of blanks. Returns the bytes that fit, or 0. */
static size_t fit_shape(struct rdt_str text, const char *shape)
{
	size_t at = 0;

	for (; *shape; shape++) {
		size_t from = at;

		if (*shape == '_') {
			while (at < text.len && text.ptr[at] == ' ')
				at++;
			continue;
		}
		if (*shape != '#')
			at += at < text.len && text.ptr[at] == *shape;
		while (*shape == '#' && at < text.len && rdt_is_digit(text.ptr[at]))
			at++;
		if (at == from)
			return 0;
	}
	return at;
}

bool rdt_content_is_log(struct rdt_str head)
{
	static const char *const marks[] = { " kernel: ", "# tracer: ", "__REALTIME_TIMESTAMP",
		                             "Linux version ", "\"dmesg\": [" };
	static const char *const starts[] = { "[_#.#]", "<#>[_#.#]", "#,#,#,-", "[_#.# <" };

	for (size_t i = 0; i < RDT_COUNT(marks); i++)
		if (memmem(head.ptr, head.len, marks[i], strlen(marks[i])))
			return true;
	for (size_t at = 0; at < head.len; at++)
		for (size_t i = 0; i < RDT_COUNT(starts) && (!at || head.ptr[at - 1] == '\n'); i++)
			if (fit_shape(rdt_str_skip(head, at), starts[i]))
				return true;
	return false;
}

bool rdt_content_is_trace(struct rdt_str head)
{
	size_t traced = 0, others = 0;

	for (const char *end; head.len && !others && (end = memchr(head.ptr, '\n', head.len));) {
		struct rdt_str line = { head.ptr, (size_t)(end - head.ptr) };
		struct rdt_prefix prefix;

		rdt_prefix_peel(line, &prefix);
		traced += prefix.origin == RDT_ORIGIN_TRACE || rdt_str_starts(line, "# tracer: ");
		others += prefix.layers && prefix.origin != RDT_ORIGIN_TRACE;
		head = rdt_str_skip(head, line.len + 1);
	}
	return traced && !others;
}

static int take_number(struct rdt_str *text)
{
	int number = 0;

	for (; text->len && rdt_is_digit(*text->ptr) && number < 100000;
	     *text = rdt_str_skip(*text, 1))
		number = number * 10 + (*text->ptr - '0');
	return number;
}

bool rdt_content_pstore_part(struct rdt_str head, int *dump, int *part)
{
	while (head.len && rdt_is_alpha(*head.ptr))
		head = rdt_str_skip(head, 1);
	if (!rdt_str_starts(head, "#"))
		return false;
	head = rdt_str_skip(head, 1);
	*dump = take_number(&head);
	if (!rdt_str_starts(head, " Part"))
		return false;
	head = rdt_str_skip(head, strlen(" Part"));
	*part = take_number(&head);
	return true;
}
