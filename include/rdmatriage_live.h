/* Following a log that is still being written, as `rdmatriage tail` does. */
#ifndef RDMATRIAGE_LIVE_H
#define RDMATRIAGE_LIVE_H

/* Bits. */
enum rdt_live_change {
	RDT_LIVE_LINES = 1,    /* more were read */
	RDT_LIVE_MODEL = 2,    /* the views of the database may have changed */
	RDT_LIVE_FINDINGS = 4, /* every earlier pointer to a finding or incident is now invalid */
	RDT_LIVE_FINISHED = 8, /* the input has ended, and nothing will change again */
};

/* Any other key is its byte. */
enum rdt_key {
	RDT_KEY_ENTER = '\n',
	RDT_KEY_ESCAPE = 0x1b,
	RDT_KEY_BACKSPACE = 0x7f,
	RDT_KEY_UP = 0x100,
	RDT_KEY_DOWN = 0x101,
	RDT_KEY_LEFT = 0x102,
	RDT_KEY_RIGHT = 0x103,
	RDT_KEY_PAGE_UP = 0x104,
	RDT_KEY_PAGE_DOWN = 0x105,
	RDT_KEY_HOME = 0x106,
	RDT_KEY_END = 0x107,
	RDT_KEY_BACK_TAB = 0x108,
	RDT_KEY_HELP = 0x109,
};

/* Show one that you do not know as plain. */
enum rdt_span_style {
	RDT_SPAN_PLAIN = 0,
	RDT_SPAN_STRONG = 1,
	RDT_SPAN_FAINT = 2,
	RDT_SPAN_ACCENT = 3,
	RDT_SPAN_GOOD = 4,
	RDT_SPAN_WARNING = 5,
	RDT_SPAN_BAD = 6,
	RDT_SPAN_BAR = 7,    /* the bars at the top and the bottom */
	RDT_SPAN_CHOSEN = 8, /* under the cursor */
	RDT_SPAN_MATCH = 9,  /* found by the search */
};

#endif
