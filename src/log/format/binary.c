#include "log/format/binary.h"

#include "log/format/lines.h"

#include <errno.h>

#define WINDOW_BYTES 8192
#define NUL_WITHIN_BYTES 512
#define MIN_TEXT_LINE_BYTES 16
#define MIN_TEXT_LINE_BLANKS 2
#define MIN_CONTROLS 4
/* One random byte in ten is a control, and far fewer of a noisy serial line's. */
#define BYTES_PER_CONTROL 32

#define CORE_DUMP                                                                                  \
	.what = "a binary core dump",                                                              \
	.remedy = "take a kernel's log out with `vmcore-dmesg FILE` or `makedumpfile "             \
		  "--dump-dmesg FILE dmesg.txt`"

/* The first that fits is taken. */
static const struct rdt_binary_format formats[] = {
	{ "LPKSHHRH", "a binary journal", "convert it with `journalctl --file FILE -o export`",
	  .holds = RDT_HOLDS_JOURNAL },
	{ "\027\010Dtracing", "a binary trace", "convert it with `trace-cmd report -i FILE`",
	  .holds = RDT_HOLDS_TRACE },
	{ "SQLite format 3", "an SQLite database",
	  .remedy = "if `scan --db` saved it, give it uncompressed and by its name" },
	{ "KDUMP   ", "a binary crash dump",
	  .remedy = "take its log out with `makedumpfile --dump-dmesg FILE dmesg.txt`" },
	{ "makedumpfile", "a flattened binary crash dump",
	  "restore it with `makedumpfile -R vmcore <FILE`, then run "
	  "`makedumpfile --dump-dmesg vmcore dmesg.txt`",
	  .needs_nul = true },
	{ "PERFILE2", "a binary perf recording",
	  .remedy = "convert it with `perf script -i FILE`" },
	{ "\xd4\xc3\xb2\xa1", "a binary packet capture",
	  .remedy = "read it with `tshark -r FILE`" },
	/* Type 4, in either byte order. */
	{ "\177ELF?\1??????????\4", CORE_DUMP },
	{ "\177ELF?\2???????????\4", CORE_DUMP },
	{ .magic = "\177ELF" },
	{ .magic = "\x4d\x3c\xb2\xa1" },
	{ .magic = "\n\r\r\n????\x4d\x3c\x2b\x1a" },
	{ .magic = "\x89PNG" },
	{ .magic = "\xff\xd8\xff" },
	{ .magic = "GIF8?a" },
	{ .magic = "%PDF-" },
	{ .magic = "\x89HDF" },
	{ .magic = "\x93NUMPY" },
	{ .magic = "!<arch>\n" },
	{ .magic = "\xed\xab\xee\xdb" },
	{ .magic = "\xca\xfe\xba\xbe" },
	{ .magic = "\xcf\xfa\xed\xfe" },
	{ .magic = "\xde\x12\x04\x95" },
	{ .magic = "\xd0\xcf\x11\xe0" },
	{ .magic = "QFI\xfb" },
	{ .magic = "b0VIM " },
	{ "MZ", .needs_nul = true },
	{ "07070", .needs_nul = true },
	{ "hsqs", .needs_nul = true },
};

const struct rdt_binary_format *rdt_binary_format_of(struct rdt_str head)
{
	bool has_nul = memchr(head.ptr, 0, rdt_first_bytes(head, NUL_WITHIN_BYTES).len);

	for (size_t i = 0; i < RDT_COUNT(formats); i++)
		if (rdt_starts_like(head, formats[i].magic) && (has_nul || !formats[i].needs_nul))
			return &formats[i];
	return NULL;
}

static bool is_control(unsigned char byte)
{
	if (byte >= ' ')
		return byte == 0xff;
	/* Not the bell, backspace, blanks, escape or json-seq's record separator. */
	return byte < '\a' || (byte > '\r' && byte != '\033' && byte != '\036');
}

bool rdt_binary_check_is_noisy(const struct rdt_binary_check *check)
{
	return check->controls >= MIN_CONTROLS &&
	       check->controls > check->bytes / BYTES_PER_CONTROL;
}

static void end_line(struct rdt_binary_check *check)
{
	check->has_text_line |=
		check->printable >= MIN_TEXT_LINE_BYTES && check->blanks >= MIN_TEXT_LINE_BLANKS;
}

static void count(struct rdt_binary_check *check, unsigned char byte)
{
	/* A single NUL may be the other half of a character of UTF-16. */
	bool in_run = byte ? (byte >= ' ' && byte <= '~') || byte == '\t' : !check->after_nul;

	if (check->head_len < sizeof(check->head))
		check->head[check->head_len++] = (char)byte;
	if (byte == '\n' || byte == '\r' || byte == '\033')
		end_line(check);
	if (!in_run)
		check->printable = check->blanks = 0;
	check->after_nul = !byte;
	if (!byte)
		return;
	check->printable += in_run;
	check->blanks += byte == ' ';
	check->controls += is_control(byte);
	if (++check->bytes == WINDOW_BYTES)
		check->starts_quietly = !rdt_binary_check_is_noisy(check);
}

void rdt_binary_check_feed(struct rdt_binary_check *check, struct rdt_str bytes)
{
	for (size_t i = 0;
	     i < bytes.len && !check->has_text_line && check->bytes <= RDT_MAX_NOISE_BYTES; i++)
		count(check, (unsigned char)bytes.ptr[i]);
}

void rdt_binary_check_end(struct rdt_binary_check *check)
{
	end_line(check);
	if (check->bytes < WINDOW_BYTES)
		check->starts_quietly =
			(check->bytes || !check->head_len) && !rdt_binary_check_is_noisy(check);
}

struct rdt_binary_check rdt_binary_check_of(struct rdt_str bytes)
{
	struct rdt_binary_check check = { 0 };

	for (size_t i = 0; i < bytes.len; i++)
		count(&check, (unsigned char)bytes.ptr[i]);
	rdt_binary_check_end(&check);
	return check;
}

static const struct rdt_binary_format *format_of(const struct rdt_binary_check *check)
{
	return rdt_binary_format_of((struct rdt_str){ check->head, check->head_len });
}

const char *rdt_binary_refusal(struct rdt_heap *heap, const struct rdt_binary_check *check,
                               const char *path)
{
	const struct rdt_binary_format *format = format_of(check);
	const char *what = "a binary file", *remedy = "give a log that was saved as text";

	if (format && format->what) {
		what = format->what;
		remedy = format->remedy;
	} else if (!check->bytes) {
		what = "a binary file of nothing but NUL bytes";
		remedy = "whatever it held never reached the disk";
	} else if (rdt_ends_with(rdt_str_of(path), ".enc.z")) {
		what = "a binary pstore record that is still compressed";
		remedy = "inflate it with `python3 -c 'import sys, zlib; "
			 "sys.stdout.buffer.write(zlib.decompress(sys.stdin.buffer.read(), -15))' "
			 "<FILE`";
	}
	return rdt_format(heap, "is %s, not a text log; %s", what, remedy);
}

bool rdt_binary_check_passes(struct rdt_binary_check *check, struct rdt_heap *heap,
                             const char *path, struct rdt_str bytes)
{
	rdt_binary_check_feed(check, bytes);
	if (!bytes.len)
		rdt_binary_check_end(check);
	bool is_text = rdt_binary_check_is_text(check);

	if (!is_text && bytes.len && check->head_len < sizeof(check->head))
		return false;
	if (format_of(check) || (!is_text && (!bytes.len || check->bytes > RDT_MAX_NOISE_BYTES)))
		rdt_raise(heap, -EINVAL, "%s %s", path, rdt_binary_refusal(heap, check, path));
	return is_text;
}
