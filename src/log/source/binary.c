#include "log/source/binary.h"

#include "log/format/entries.h"
#include "log/format/program_stamp.h"

#include <errno.h>

#define WINDOW_BYTES 8192
/* What a serial line at the wrong speed gives in 25 minutes. */
#define MAX_NOISE_BYTES ((size_t)16 << 20)
#define MIN_TEXT_LINE_BYTES 16
#define MIN_CONTROLS 4
#define ELF_TYPE_AT 16
#define ELF_CORE 4

struct kind {
	const char *magic;
	const char *what;
	const char *remedy;
};

static const struct kind kinds[] = {
	{ "LPKSHHRH", "a binary journal", "convert it with `journalctl --file FILE -o export`" },
	{ "\027\010Dtracing", "a binary trace", "convert it with `trace-cmd report -i FILE`" },
	{ "SQLite format 3", "an SQLite database",
	  "if `scan --db` saved it, give it uncompressed and by its name" },
	{ "KDUMP   ", "a binary crash dump",
	  "take its log out with `makedumpfile --dump-dmesg FILE dmesg.txt`" },
	{ "PERFILE2", "a binary perf recording", "convert it with `perf script -i FILE`" },
	{ "\xd4\xc3\xb2\xa1", "a binary packet capture", "read it with `tshark -r FILE`" },
};

static const struct kind flat_dump = { "makedumpfile", "a flattened binary crash dump",
	                               "restore it with `makedumpfile -R vmcore <FILE`, then run "
	                               "`makedumpfile --dump-dmesg vmcore dmesg.txt`" };
static const struct kind core = { "\177ELF", "a binary core dump",
	                          "take a kernel's log out with `vmcore-dmesg FILE` or "
	                          "`makedumpfile --dump-dmesg FILE dmesg.txt`" };
static const struct kind pstore = {
	NULL, "a binary pstore record that is still compressed",
	"inflate it with `python3 -c 'import sys, zlib; "
	"sys.stdout.buffer.write(zlib.decompress(sys.stdin.buffer.read(), -15))' <FILE`"
};
static const struct kind only_nuls = { NULL, "a binary file of nothing but NUL bytes",
	                               "whatever it held never reached the disk" };
static const struct kind other = { NULL, "a binary file", "give a log that was saved as text" };

static _Noreturn void refuse(const struct rdt_binary_check *check, const struct kind *kind)
{
	rdt_raise(check->heap, -EINVAL, "%s is %s, not a text log; %s", check->path, kind->what,
	          kind->remedy);
}

static void check_magic(const struct rdt_binary_check *check)
{
	struct rdt_str head = { check->magic, check->magic_len };
	/* Zero beyond what has come. */
	const char *type = check->magic + ELF_TYPE_AT;

	for (const struct kind *kind = kinds; kind < kinds + RDT_COUNT(kinds); kind++)
		if (rdt_str_starts(head, kind->magic))
			refuse(check, kind);
	if (rdt_str_starts(head, flat_dump.magic) && !head.ptr[strlen(flat_dump.magic)])
		refuse(check, &flat_dump);
	if (rdt_str_starts(head, core.magic))
		refuse(check, type[0] + type[1] == ELF_CORE ? &core : &other);
}

static bool is_control(unsigned char byte)
{
	if (byte >= ' ')
		return byte == 0xff;
	/* Not the bell, backspace, blanks, escape or json-seq's record separator. */
	return byte < '\a' || (byte > '\r' && byte != '\033' && byte != '\036');
}

static void count(struct rdt_binary_check *check, unsigned char byte)
{
	bool ends_line = byte == '\n' || byte == '\r';

	check->bytes++;
	if (ends_line && check->line_ascii >= MIN_TEXT_LINE_BYTES &&
	    check->line_ascii > check->line_bytes / 4 * 3)
		check->text_bytes += check->line_bytes;
	if (ends_line || is_control(byte)) {
		check->controls += !ends_line;
		check->line_bytes = check->line_ascii = 0;
		return;
	}
	check->line_bytes++;
	check->line_ascii += byte < 0x80;
}

/* One random byte in ten is a control. Garbage in a log has lines of text around it. */
static void judge(struct rdt_binary_check *check)
{
	count(check, '\n');
	check->noisy = check->controls >= MIN_CONTROLS && check->controls > check->bytes / 32 &&
	               check->text_bytes < check->bytes / 16;
	check->passed = !check->noisy || check->has_log_line;
}

static _Noreturn void refuse_noise(const struct rdt_binary_check *check)
{
	refuse(check, rdt_ends_with(rdt_str_of(check->path), ".enc.z") ? &pstore : &other);
}

static bool is_log_line(const struct rdt_binary_check *check, struct rdt_str text)
{
	struct rdt_prefix prefix;

	rdt_prefix_peel(text, &prefix);
	return prefix.kernel_us != RDT_UNKNOWN || prefix.wall.local_us != RDT_UNKNOWN ||
	       rdt_starts_structured_form(text) || rdt_has_logger_stamp(text) ||
	       (check->lookup && rdt_meaning_of(check->lookup, prefix.message).count);
}

/* Noise may end in printable bytes, so a stamp is looked for after them too. */
static bool holds_log_line(const struct rdt_binary_check *check, struct rdt_str text)
{
	const char *stamp = memchr(text.ptr, '[', text.len);

	return is_log_line(check, text) ||
	       (stamp && is_log_line(check, rdt_str_skip(text, (size_t)(stamp - text.ptr))));
}

/* Looks for a line of a log. A string in a program ends in a NUL, and is none. */
static void watch(struct rdt_binary_check *check, char byte)
{
	if ((byte >= ' ' && byte <= '~') || byte == '\t') {
		if (check->line_len < sizeof(check->line))
			check->line[check->line_len++] = byte;
		return;
	}
	if ((byte == '\n' || byte == '\r') && check->line_len >= MIN_TEXT_LINE_BYTES &&
	    holds_log_line(check, (struct rdt_str){ check->line, check->line_len }))
		check->has_log_line = true;
	check->line_len = 0;
}

/* Counts the printable ASCII that `bytes` begin with, but never the window's last byte. */
static size_t count_plain(struct rdt_binary_check *check, struct rdt_str bytes)
{
	size_t room = WINDOW_BYTES - 1 - check->bytes;
	size_t len = (size_t)(rdt_find_odd(bytes.ptr,
	                                   bytes.ptr + (bytes.len < room ? bytes.len : room)) -
	                      bytes.ptr);

	check->bytes += len;
	check->line_bytes += len;
	check->line_ascii += len;
	return len;
}

static void feed_noise(struct rdt_binary_check *check, struct rdt_str bytes)
{
	for (size_t i = 0; i < bytes.len && !check->has_log_line; i++) {
		watch(check, bytes.ptr[i]);
		if (bytes.ptr[i] && ++check->bytes > MAX_NOISE_BYTES)
			refuse_noise(check);
	}
	check->passed = check->has_log_line;
}

void rdt_binary_check_feed(struct rdt_binary_check *check, struct rdt_str bytes)
{
	size_t i = 0;

	for (; i < bytes.len && !check->passed && !check->noisy; i++) {
		if (check->magic_len < sizeof(check->magic)) {
			check->magic[check->magic_len++] = bytes.ptr[i];
			if (check->magic_len == sizeof(check->magic))
				check_magic(check);
		}
		if (bytes.ptr[i])
			count(check, (unsigned char)bytes.ptr[i]);
		if (!check->has_log_line)
			watch(check, bytes.ptr[i]);
		if (check->bytes == WINDOW_BYTES)
			judge(check);
		else if (check->magic_len == sizeof(check->magic) && check->has_log_line)
			i += count_plain(check, rdt_str_skip(bytes, i + 1));
	}
	if (!check->passed && check->noisy)
		feed_noise(check, rdt_str_skip(bytes, i));
}

void rdt_binary_check_end(struct rdt_binary_check *check)
{
	if (check->passed)
		return;
	if (check->magic_len && !check->bytes)
		refuse(check, &only_nuls);
	check_magic(check);
	watch(check, '\n');
	if (!check->noisy)
		judge(check);
	if (check->noisy && !check->has_log_line)
		refuse_noise(check);
	check->passed = true;
}
