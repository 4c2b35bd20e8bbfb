#include "log/format/lines.h"

/* Fewer are padding from a serial line, or the high bytes of wide text added to a narrow file. */
#define MIN_HOLE_NULS 4
#define LENGTH_BYTES 8

static void hold(struct rdt_lines *lines, struct rdt_str piece)
{
	size_t room = RDT_MAX_LINE_BYTES - lines->held.len;

	if (piece.len > room) {
		/* Losing only blanks is no cut. */
		if (rdt_skip_blanks(rdt_str_skip(piece, room)).len)
			lines->held_cut = true;
		piece.len = room;
	}
	rdt_buf_add(&lines->held, piece);
}

/* Sends what is held, followed by `piece`. */
static void send(struct rdt_lines *lines, struct rdt_str piece, bool odd)
{
	struct rdt_raw_line line = {
		.text = piece,
		.number = lines->ended + 1,
		.odd = odd,
		.in_chunk = true,
	};

	if (lines->held.len || piece.len > RDT_MAX_LINE_BYTES) {
		hold(lines, piece);
		line.text = rdt_buf_str(&lines->held);
		line.odd = true;
		line.cut = lines->held_cut;
		line.in_chunk = false;
		lines->held.len = 0;
		lines->held_cut = false;
	}
	lines->begun = true;
	lines->sink.line(lines->sink.self, &line);
}

static void end_line(struct rdt_lines *lines, struct rdt_str piece, bool odd)
{
	if (piece.len || lines->held.len || !lines->begun)
		send(lines, piece, odd);
	lines->ended++;
	lines->begun = false;
}

/* CRs that no LF follows end lines in a file that has no other line end. */
static void settle_crs(struct rdt_lines *lines)
{
	for (; lines->crs && !lines->seen_lf; lines->crs--)
		end_line(lines, RDT_STR(""), false);
	lines->crs = 0;
}

static void skip_nuls(struct rdt_lines *lines, struct rdt_str *chunk)
{
	size_t count = 0;

	while (count < chunk->len && !chunk->ptr[count])
		count++;
	*chunk = rdt_str_skip(*chunk, count);
	if (lines->nuls < MIN_HOLE_NULS && lines->nuls + count >= MIN_HOLE_NULS) {
		settle_crs(lines);
		if (lines->held.len)
			send(lines, RDT_STR(""), true);
		lines->sink.hole(lines->sink.self, lines->ended + 1);
	}
	lines->nuls += count;
}

/* Takes the text before the next LF, CR or NUL. */
static struct rdt_str take_piece(struct rdt_str *chunk, bool *odd)
{
	const char *end = chunk->ptr + chunk->len;
	const char *at = rdt_find_odd(chunk->ptr, end);

	for (; at < end && *at != '\n' && *at != '\r' && *at; at = rdt_find_odd(at + 1, end))
		*odd |= *at != '\t';

	struct rdt_str piece = { chunk->ptr, (size_t)(at - chunk->ptr) };

	*chunk = rdt_str_skip(*chunk, piece.len);
	return piece;
}

static void step_text(struct rdt_lines *lines, struct rdt_str *chunk)
{
	bool odd = false;

	if (!*chunk->ptr) {
		skip_nuls(lines, chunk);
		return;
	}
	struct rdt_str piece = take_piece(chunk, &odd);

	lines->nuls = 0;
	if (piece.len)
		settle_crs(lines);
	if (!chunk->len || !*chunk->ptr) {
		hold(lines, piece);
		return;
	}
	if (*chunk->ptr == '\n') {
		lines->seen_lf = true;
		end_line(lines, piece, odd);
		lines->crs = 0;
	} else {
		lines->crs++;
		if (piece.len || lines->held.len)
			send(lines, piece, odd);
	}
	*chunk = rdt_str_skip(*chunk, 1);
}

/* What was taken for a length is text after all. */
static void reread_length(struct rdt_lines *lines)
{
	char copy[LENGTH_BYTES];
	struct rdt_str text = { copy, lines->held.len };

	memcpy(copy, rdt_buf_str(&lines->held).ptr, text.len);
	lines->held.len = 0;
	lines->value = RDT_VALUE_NONE;
	/* Byte by byte, so that no line points into the copy. */
	for (size_t i = 0; i < text.len; i++) {
		struct rdt_str byte = { copy + i, 1 };

		rdt_lines_step(lines, &byte);
	}
}

static void step_length(struct rdt_lines *lines, struct rdt_str *chunk)
{
	rdt_buf_putc(&lines->held, *chunk->ptr);
	*chunk = rdt_str_skip(*chunk, 1);
	if (lines->held.len < LENGTH_BYTES)
		return;
	uint64_t length = rdt_word_at(lines->held.ptr);

	if (length > UINT32_MAX) {
		reread_length(lines);
		return;
	}
	lines->ended += rdt_count_byte(rdt_buf_str(&lines->held), '\n');
	lines->held.len = 0;
	lines->value = RDT_VALUE_BYTES;
	lines->value_left = length;
}

static void send_value(struct rdt_lines *lines)
{
	struct rdt_raw_line line = {
		.text = rdt_buf_str(&lines->held),
		.number = lines->ended + 1,
		.cut = lines->held_cut,
		.is_value = true,
	};

	lines->value = RDT_VALUE_NONE;
	lines->held.len = 0;
	lines->held_cut = false;
	/* The LF after a value is no empty line. */
	lines->begun = true;
	lines->sink.line(lines->sink.self, &line);
}

static void step_value(struct rdt_lines *lines, struct rdt_str *chunk)
{
	struct rdt_str piece = *chunk;

	if (piece.len > lines->value_left)
		piece.len = (size_t)lines->value_left;
	hold(lines, piece);
	*chunk = rdt_str_skip(*chunk, piece.len);
	lines->ended += rdt_count_byte(piece, '\n');
	lines->value_left -= piece.len;
	if (!lines->value_left)
		send_value(lines);
}

void rdt_lines_step(struct rdt_lines *lines, struct rdt_str *chunk)
{
	if (lines->value == RDT_VALUE_LENGTH)
		step_length(lines, chunk);
	else if (lines->value == RDT_VALUE_BYTES)
		step_value(lines, chunk);
	else
		step_text(lines, chunk);
	lines->unsettled =
		lines->held.len || lines->begun || lines->crs || lines->nuls || lines->value;
}

void rdt_lines_expect_value(struct rdt_lines *lines)
{
	/* A file whose line ends were converted has no binary value left whole. */
	if (lines->crs)
		return;
	lines->value = RDT_VALUE_LENGTH;
	lines->unsettled = true;
}

void rdt_lines_end(struct rdt_lines *lines)
{
	while (lines->value == RDT_VALUE_LENGTH)
		reread_length(lines);
	if (lines->value == RDT_VALUE_BYTES)
		send_value(lines);
	settle_crs(lines);
	if (lines->held.len || lines->begun || lines->nuls >= MIN_HOLE_NULS)
		end_line(lines, RDT_STR(""), true);
	lines->nuls = 0;
}
