#include "fixes/mail.h"

#include "fixes/trailers.h"

#include <strings.h>

static bool is_name_byte(char c)
{
	return rdt_is_word(c) || c == '-';
}

static bool is_header(struct rdt_str line)
{
	return rdt_str_take_while(&line, is_name_byte).len && rdt_str_starts(line, ":");
}

static bool is_folded(struct rdt_str line)
{
	return rdt_str_starts(line, " ") || rdt_str_starts(line, "\t");
}

/* "From ID Mon Sep 17 00:00:00 2001", and no sentence that begins with that word. */
static bool is_separator(struct rdt_str line)
{
	return rdt_glob("From * ??:??:?? *", line);
}

/* As git log and git show begin a commit. `rest` is what follows the line. */
static bool begins_logged_commit(struct rdt_str line, struct rdt_str rest)
{
	return rdt_str_take(&line, "commit ") &&
	       rdt_str_take_while(&line, rdt_is_hex).len == RDT_ID_DIGITS &&
	       (rdt_str_starts(rest, "Author: ") || rdt_str_starts(rest, "Merge: "));
}

static bool begins_patch(struct rdt_str line, struct rdt_str rest)
{
	return (is_separator(line) && is_header(rest)) || begins_logged_commit(line, rest);
}

/* Empty if there is no such header. */
static struct rdt_str header_value(struct rdt_heap *heap, struct rdt_str headers, const char *name)
{
	struct rdt_buf value = { .heap = heap };
	size_t len = strlen(name);
	struct rdt_str line;

	while (!value.len && rdt_next_line(&headers, &line)) {
		if (line.len < len || strncasecmp(line.ptr, name, len) != 0)
			continue;
		rdt_buf_add(&value, rdt_str_trim(rdt_str_skip(line, len)));
		while (is_folded(headers) && rdt_next_line(&headers, &line))
			rdt_buf_printf(&value, " %.*s", RDT_STR_ARG(rdt_str_trim(line)));
	}
	return rdt_str_trim(rdt_buf_str(&value));
}

static void add_quoted_printable(struct rdt_buf *out, struct rdt_str text, bool in_header)
{
	while (text.len) {
		char byte = text.ptr[0];

		if (rdt_str_take(&text, "=\n") || rdt_str_take(&text, "=\r\n"))
			continue;
		if (byte == '=' && text.len > 2 && rdt_is_hex(text.ptr[1]) &&
		    rdt_is_hex(text.ptr[2])) {
			byte = (char)(rdt_hex_digit(text.ptr[1]) * 16 + rdt_hex_digit(text.ptr[2]));
			text = rdt_str_skip(text, 2);
		} else if (byte == '_' && in_header) {
			byte = ' ';
		}
		rdt_buf_putc(out, byte);
		text = rdt_str_skip(text, 1);
	}
}

static void add_base64(struct rdt_buf *out, struct rdt_str text)
{
	static const char digits[] =
		"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
	uint32_t bits = 0, count = 0;

	for (size_t i = 0; i < text.len && text.ptr[i] != '='; i++) {
		const char *digit = memchr(digits, text.ptr[i], sizeof(digits) - 1);

		if (!digit)
			continue;
		bits = (bits & 0xff) << 6 | (uint32_t)(digit - digits);
		count += 6;
		if (count >= 8) {
			count -= 8;
			rdt_buf_putc(out, (char)(bits >> count));
		}
	}
}

/* "=?UTF-8?q?text?=", as in RFC 2047. Bytes of other character sets are left as they are. */
static bool take_encoded_word(struct rdt_buf *out, struct rdt_str *text)
{
	struct rdt_str rest = *text;

	if (!rdt_str_take(&rest, "=?") || !rdt_str_take_while(&rest, is_name_byte).len ||
	    !rdt_str_take(&rest, "?") || rest.len < 2 || rest.ptr[1] != '?')
		return false;
	bool is_base64 = (rest.ptr[0] | 0x20) == 'b';

	rest = rdt_str_skip(rest, 2);

	const char *end = rdt_find(rest, RDT_STR("?="));

	if (!end)
		return false;
	struct rdt_str encoded = { rest.ptr, (size_t)(end - rest.ptr) };

	if (is_base64)
		add_base64(out, encoded);
	else
		add_quoted_printable(out, encoded, true);
	*text = rdt_str_skip(rest, encoded.len + 2);
	if (rdt_str_starts(*text, " =?"))
		*text = rdt_str_skip(*text, 1);
	return true;
}

static void read_subject(struct rdt_heap *heap, struct rdt_str text, struct rdt_mail *mail)
{
	struct rdt_buf decoded = { .heap = heap };
	const char *end;

	while (text.len) {
		if (take_encoded_word(&decoded, &text))
			continue;
		rdt_buf_putc(&decoded, text.ptr[0]);
		text = rdt_str_skip(text, 1);
	}
	text = rdt_buf_str(&decoded);
	mail->is_no_patch = rdt_glob("R?: *", text);
	while (rdt_str_starts(text, "[") && (end = memchr(text.ptr, ']', text.len))) {
		struct rdt_str tag = { text.ptr, (size_t)(end - text.ptr) + 1 };

		mail->is_no_patch |= rdt_glob("* 0/*", tag) || rdt_glob("* 00/*", tag) ||
		                     rdt_glob("* 000/*", tag);
		text = rdt_str_trim(rdt_str_skip(text, tag.len));
	}
	mail->subject = text.len ? rdt_strdup(heap, text) : NULL;
}

static struct rdt_str take_headers(struct rdt_str *text)
{
	struct rdt_str headers = { text->ptr, 0 }, rest = *text, line;

	while (rdt_next_line(&rest, &line) && !rdt_str_starts(line, "Index: ") &&
	       (is_header(line) || (headers.len && is_folded(line) && rdt_str_trim(line).len))) {
		headers.len = (size_t)(rest.ptr - headers.ptr);
		*text = rest;
	}
	return headers;
}

bool rdt_is_mail(struct rdt_str text)
{
	struct rdt_str rest = text, line;

	if (rdt_next_line(&rest, &line) && begins_patch(line, rest))
		return true;
	struct rdt_str headers = take_headers(&text);

	return rdt_find(headers, RDT_STR("Subject: ")) && rdt_find(headers, RDT_STR("From: "));
}

/* A mail's prose may quote a commit as git log shows it, so only another mail ends a mail. */
static struct rdt_str take_body(struct rdt_str *text, bool is_logged)
{
	struct rdt_str body = { text->ptr, 0 }, rest = *text, line;

	while (rdt_next_line(&rest, &line) &&
	       !(begins_patch(line, rest) && (is_logged || is_separator(line)))) {
		body.len = (size_t)(rest.ptr - body.ptr);
		*text = rest;
	}
	return body;
}

static struct rdt_str decode_body(struct rdt_heap *heap, struct rdt_str headers,
                                  struct rdt_str body)
{
	struct rdt_str encoding = header_value(heap, headers, "Content-Transfer-Encoding:");
	struct rdt_buf decoded = { .heap = heap };
	char initial = (char)(encoding.len ? encoding.ptr[0] | 0x20 : 0);

	if (initial == 'q')
		add_quoted_printable(&decoded, body, false);
	else if (initial == 'b' && rdt_glob("*64", encoding))
		add_base64(&decoded, body);
	else
		return body;
	return rdt_buf_str(&decoded);
}

static bool is_boundary_byte(char c)
{
	return c != '"' && c != ';';
}

/* The line between the parts of a mail that is signed or has attachments. NULL for another. */
static const char *delimiter_of(struct rdt_heap *heap, struct rdt_str headers)
{
	struct rdt_str type = header_value(heap, headers, "Content-Type:");
	const char *found = rdt_find(type, RDT_STR("boundary="));

	if (!found)
		return NULL;
	struct rdt_str rest = rdt_str_skip(type, (size_t)(found - type.ptr) + strlen("boundary="));

	rdt_str_take(&rest, "\"");
	struct rdt_str boundary = rdt_str_take_while(&rest, is_boundary_byte);

	return rdt_format(heap, "\n--%.*s", RDT_STR_ARG(boundary));
}

/* Each part has headers and an encoding of its own. Parts within parts are left as they are. */
static struct rdt_str decode_parts(struct rdt_heap *heap, struct rdt_str headers,
                                   struct rdt_str body)
{
	const char *delimiter = delimiter_of(heap, headers);
	const char *next = delimiter ? rdt_find(body, rdt_str_of(delimiter)) : NULL;
	struct rdt_buf decoded = { .heap = heap };

	if (!next)
		return decode_body(heap, headers, body);
	for (const char *end = body.ptr + body.len; next;) {
		struct rdt_str part = { next + 1, (size_t)(end - next - 1) }, line;

		next = rdt_find(part, rdt_str_of(delimiter));
		if (next)
			part.len = (size_t)(next + 1 - part.ptr);
		rdt_next_line(&part, &line);
		struct rdt_str own_headers = take_headers(&part);

		rdt_buf_add(&decoded, decode_body(heap, own_headers, part));
	}
	return rdt_buf_str(&decoded);
}

static void add_file(struct rdt_heap *heap, struct rdt_str line, struct rdt_mail *mail)
{
	struct rdt_str path;

	if (!rdt_str_next_word(&line, &path) || rdt_str_is(path, "/dev/null"))
		return;
	const char *slash = memchr(path.ptr, '/', path.len);

	if (slash)
		path = rdt_str_skip(path, (size_t)(slash - path.ptr) + 1);
	rdt_vec_push(heap, &mail->files, rdt_strdup(heap, path));
}

static void read_body(struct rdt_heap *heap, struct rdt_str body, struct rdt_mail *mail)
{
	struct rdt_str line;
	bool in_message = true;

	mail->message = (struct rdt_str){ body.ptr, 0 };
	while (rdt_next_line(&body, &line)) {
		bool is_old_file = rdt_str_starts(line, "--- ") && rdt_str_starts(body, "+++ ");

		if (is_old_file || rdt_str_starts(line, "diff -") ||
		    rdt_str_starts(line, "Index: ") ||
		    (rdt_str_starts(line, "---") && rdt_str_trim(line).len == 3))
			in_message = false;
		if (in_message)
			mail->message.len = (size_t)(body.ptr - mail->message.ptr);
		else if (is_old_file || rdt_str_starts(line, "+++ "))
			add_file(heap, rdt_str_skip(line, 4), mail);
		else if (rdt_str_take(&line, "diff --git "))
			add_file(heap, line, mail);
	}
}

/* The first line of prose, in a patch that has no header for its subject. */
static struct rdt_str first_line(struct rdt_str text)
{
	struct rdt_str line;

	while (rdt_next_line(&text, &line))
		if (rdt_str_trim(line).len)
			return rdt_str_trim(line);
	return RDT_STR("");
}

/* git log indents the message, whose first line is the subject. */
static struct rdt_str unindent(struct rdt_heap *heap, struct rdt_str text)
{
	struct rdt_buf out = { .heap = heap };
	struct rdt_str line;

	while (rdt_next_line(&text, &line)) {
		rdt_str_take(&line, "    ");
		rdt_buf_add(&out, line);
		rdt_buf_putc(&out, '\n');
	}
	return rdt_buf_str(&out);
}

/* The line before the headers. Returns whether git log wrote it. */
static bool take_first_line(struct rdt_str *text, struct rdt_mail *mail)
{
	struct rdt_str rest = *text, line;

	if (!rdt_next_line(&rest, &line))
		return false;
	bool is_logged = begins_logged_commit(line, rest) && rdt_str_take(&line, "commit ");

	if (!is_logged && !(rdt_str_take(&line, "From ") && is_header(rest)))
		return false;
	struct rdt_str id = rdt_str_take_while(&line, rdt_is_hex);

	if (id.len == RDT_ID_DIGITS && !rdt_str_starts(id, "0000000000000000"))
		mail->commit = id;
	*text = rest;
	return is_logged;
}

bool rdt_take_mail(struct rdt_heap *heap, struct rdt_str *text, struct rdt_mail *mail)
{
	*mail = (struct rdt_mail){ .commit = RDT_STR("") };
	while (rdt_str_take(text, "\n") || rdt_str_take(text, "\r\n"))
		continue;
	if (!text->len)
		return false;
	bool is_logged = take_first_line(text, mail);

	mail->headers = take_headers(text);
	struct rdt_str body = take_body(text, is_logged);

	mail->has_nul = memchr(mail->headers.ptr, '\0', mail->headers.len + body.len);
	read_body(heap, decode_parts(heap, mail->headers, body), mail);
	if (is_logged)
		mail->message = unindent(heap, mail->message);

	struct rdt_str subject = header_value(heap, mail->headers, "Subject:");

	if (!subject.len)
		subject = first_line(header_value(heap, mail->headers, "Description:"));
	if (!subject.len && mail->files.count) {
		/* "RDMA: fix it" looks like a header. */
		bool is_one_line =
			rdt_str_equal(first_line(mail->headers), rdt_str_trim(mail->headers));

		subject = first_line(mail->headers.len && is_one_line ? mail->headers
		                                                      : mail->message);
	}
	read_subject(heap, subject, mail);
	return true;
}
