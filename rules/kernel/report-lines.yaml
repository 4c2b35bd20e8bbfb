# The kernel's reports of crashes and hangs, apart from their headlines and frames.
format: 1

kinds:
  # A waiver of what may have set a crash off does not cover the crash.
  crash: {bug: true}

stacks:
  # The starts of lines that belong to an open report and add nothing to it.
  filler: [
    '"echo 0 > /proc/sys/kernel/hung_task', 'Blocked by coredump.',
    'Modules linked in:', 'Hardware name:', 'Code: ', '#PF: ', '<TASK',
    # x86 registers.
    'RSP: ', 'RAX: ', 'RDX: ', 'RBP: ', 'R10: ', 'R13: ', 'FS: ', 'CS: ', 'CR2: ', 'DR0: ', 'DR3: ',
    'PKRU: ',
    # Those of powerpc, s390 and arm64.
    'GPR', 'Krnl ', 'pstate: ', 'sp : ',
  ]
