#include "cli/tui/rescue.h"

#include <signal.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#define STACK_BYTES (128 * 1024)

static const int fatal[] = { SIGINT,  SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU,
	                     SIGSEGV, SIGBUS,  SIGFPE, SIGILL,  SIGABRT, SIGTRAP, SIGSYS };

static struct sigaction former[RDT_COUNT(fatal)];
static stack_t former_stack;
static struct termios modes;
static const char *_Atomic armed;

static void restore_actions(void)
{
	for (size_t i = 0; i < RDT_COUNT(fatal); i++)
		sigaction(fatal[i], &former[i], NULL);
}

static void rescue(int number)
{
	const char *codes = armed;
	pid_t foreground = tcgetpgrp(STDOUT_FILENO);

	/* In the background, the terminal is somebody else's. */
	if (codes && (foreground < 0 || foreground == getpgrp())) {
		tcsetattr(STDOUT_FILENO, TCSANOW, &modes);
		if (write(STDOUT_FILENO, codes, strlen(codes)) >= 0)
			armed = NULL;
	}
	restore_actions();
	raise(number);
}

static void uninstall(void *unused)
{
	(void)unused;
	armed = NULL;
	restore_actions();
	sigaltstack(&former_stack, NULL);
}

void tui_rescue_install(struct rdt_heap *heap)
{
	/* Its own stack, since the crash may be that the other ran out. */
	stack_t stack = { .ss_sp = rdt_alloc(heap, STACK_BYTES), .ss_size = STACK_BYTES };
	struct sigaction action = { .sa_handler = rescue, .sa_flags = SA_ONSTACK };

	tcgetattr(STDOUT_FILENO, &modes);
	sigaltstack(&stack, &former_stack);
	sigfillset(&action.sa_mask);
	for (size_t i = 0; i < RDT_COUNT(fatal); i++) {
		sigaction(fatal[i], NULL, &former[i]);
		if (former[i].sa_handler != SIG_IGN)
			sigaction(fatal[i], &action, NULL);
	}
	rdt_defer(heap, uninstall, NULL);
}

void tui_rescue_arm(const char *codes)
{
	armed = codes;
}
