/* rdmatriage collect */
#include "cli/logs.h"
#include "cli/output.h"
#include "cli/stop.h"

#include <errno.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

static const struct cli_option archive_option = {
	.name = "output",
	.letter = 'o',
	.argument = "FILE",
	.help = "the .tar.gz to write; in a folder, it is named for the host",
};

static const struct cli_option force_option = {
	.name = "force",
	.help = "replace that file if it exists",
};

static const struct cli_option timeout_option = {
	.name = "tool-timeout",
	.passing = CLI_PASS_LAST,
	.argument = "SECONDS",
	.help = "stop a tool after this long (10)",
};

/* So that one command line serves every node of a job. */
static const char *path_in(const struct cli *cli, const char *folder)
{
	const char *host = cli_value(cli, &cli_as_host_option);
	struct utsname system;

	if (cli_given(cli, &cli_redact_option))
		cli_misuse(cli, "in a folder the archive would be named for the host; with "
		                "--redact, give it a name");
	if (!host && !cli_given(cli, &cli_sysfs_option) && !uname(&system))
		host = rdt_format(cli->heap, "%.*s", (int)strcspn(system.nodename, "."),
		                  system.nodename);
	if (!host || strchr(host, '/'))
		cli_misuse(cli, "%s is a folder; name a file, or the host with --as-host", folder);
	return rdt_format(cli->heap, "%s%s%s.tar.gz", folder,
	                  rdt_ends_with(rdt_str_of(folder), "/") ? "" : "/", host);
}

static void check_target(const struct cli *cli, const char *path)
{
	struct stat target;

	if (stat(path, &target) || !rdt_atomic_file_would_replace(cli->heap, path))
		return;
	if (cli_is_operand(cli, path))
		rdt_raise(cli->heap, -EINVAL, "--output would overwrite %s, which is an input",
		          path);
	if (target.st_size && !cli_given(cli, &force_option))
		rdt_raise(cli->heap, -EEXIST,
		          "--output would overwrite %s; name another file, or give --force", path);
}

static void write_file(struct cli *cli, const char *path)
{
	check_target(cli, path);
	struct rdt_atomic_file *file = cli_file_open(cli->heap, path);
	FILE *out = rdt_atomic_file_stream(file);

	cli_check_file(cli, out, path, rdt_analysis_collect(cli->analysis, out));
	/* Another node may have been given the same name on a shared file system. */
	check_target(cli, path);
	rdt_atomic_file_commit(file);
}

static enum cli_status run_collect(struct cli *cli)
{
	const char *path = cli_value(cli, &archive_option);
	struct stat status;

	if (!path)
		cli_misuse(cli, "collect needs a file to write, as in -o node.tar.gz");
	cli_add_logs(cli);
	if (strcmp(path, "-") != 0)
		write_file(cli, !stat(path, &status) && S_ISDIR(status.st_mode) ? path_in(cli, path)
		                                                                : path);
	else if (isatty(STDOUT_FILENO))
		cli_misuse(cli, "an archive is not for a terminal; name a file, or use a pipe");
	else
		cli_check_printed(cli, NULL, rdt_analysis_collect(cli->analysis, stdout));
	return CLI_DONE;
}

static const struct cli_option *const options[] = {
	&archive_option,   &force_option,         CLI_MACHINE_OPTIONS,
	&timeout_option,   &cli_redact_option,    &cli_as_host_option,
	&cli_rules_option, &cli_no_config_option, NULL,
};

const struct cli_command cli_collect_command = {
	.name = "collect",
	.summary = "save this machine's state and logs as one archive",
	.usages = "[OPTION...] -o FILE [FILE...]",
	.description =
		"Saves what doctor reads, the FILEs, and the output of the RDMA and network tools\n"
		"that are installed, as a .tar.gz of plain files that scan and diff read. It\n"
		"changes nothing on the machine.",
	.examples = "sudo rdmatriage collect -o before.tar.gz\n"
		    "sudo rdmatriage collect --redact -o for-vendor.tar.gz job.out\n"
		    "srun rdmatriage collect -o /shared/state/",
	.options = options,
	.run = run_collect,
	.reads_machine = true,
};
