# What to make of a line that no rule or event knows. The greater its weight, the more it looks like
# a failure, and it is then listed as unexplained. Weight 0 is for lines that are known to be ordinary.
format: 1

define:
  # A word that is not part of a path, a name or a setting, and is not denied or counted as zero.
  failurestart: '(?<![\w/.=-])(?<!\b0\s)(?<!\b[Nn]o\s)(?<!\b[Nn]ot\s)(?<!\bwithout\s)(?<!\ds\s)'
  failureend: '(?![\w/-])(?!\.\w)(?!=[a-z])(?!\s?[=:]?\s?\(?(?:0x)?0+(?![\w:.]))'
  graveword: >-
    {{failurestart}}(?i:fatal|corrupt(?:ed|ion)?|halted|unrecoverable|uncorrect(?:able|ed)|crashed|deadlock|(?:is|was|are)\s(?:dead|stuck|hung|wedged)|not\sresponding|giving\sup|fallen\soff|segfault\sat|segmentation\sfault|core\sdumped|assertion\b.{0,200}?\bfailed|out\sof\smemory){{failureend}}
  failureword: >-
    {{failurestart}}(?:(?i:fail(?:ed|ure|s|ing)?|errors?|(?<!page\s)fault(?!\sinjection)|unable\sto|cannot|can't|couldn't|could\snot|timed\sout|aborted|aborting|refused|denied|rejected|unreachable|invalid|unexpected|mismatch|overflow|overrun|stalled|no\sresponse){{failureend}}(?!\s(?i:handling|reporting|counters?|count|correction|injection|record|source)\b)|(?i:timeout){{failureend}}(?!\s?[=:(]?\s?\d|\s(?:is|of|to|set|value)\b)|[A-Z]\w{1,40}(?:Error|Exception):\s)
  # The words above are found quickly only by one of these, which are long enough.
  gravephrase: >-
    .*?(?:FATAL: |FATAL E| FATAL |\[FATAL\]|Fatal: |Fatal e|Fatal E| Fatal |fatal: |fatal e| fatal |: fatal|corrupt|Corrupt|CORRUPT| halted| HALTED|nrecoverable|ncorrect|crashed|eadlock|is dead|was dead|is stuck|is hung| wedged|ot responding|iving up|fallen off|segfault at|egmentation fault|core dumped|ssertion|ut of memory)
  failurephrase: >-
    .*?(?: failed|failed |failed:|failed,|Failed |Failed:| Failed| FAILED|FAILED |failure|Failure|FAILURE|fail to|Fail to| fails |failing| error |error: | error:| error,| error=| error\.| errors|error -|: error|d error|e error|g error|l error|n error|p error|r error|s error|t error|y error|O error|A error|C error|Q error| Error |Error: | Error:|: Error| ERROR |ERROR: | ERROR:|: ERROR|\[ERROR\]|\*ERROR\*)
  troublephrase: >-
    .*?(?:Exception: |nable to| cannot|cannot |Cannot | can't |Can't a|Can't f|Can't g|Can't o|Can't r|Can't c|ouldn't|ould not|imed out|timeout|Timeout|TIMEOUT|aborted|Aborted|borting|refused| denied|ejected|nreachable|invalid|Invalid|nexpected|ismatch|verflow|overrun|stalled|o response| fault | fault:| fault,|r fault|e fault|l fault|n fault|t fault)
  anydevice: '[\w-]+ [0-9a-f]{4,5}:[0-9a-f]{2}:[0-9a-f]{2}\.[0-7]'

lines:
  - weight: 3
    match:
      - '\A(?=.*?{{graveword}}){{gravephrase}}'
      - '^NVRM: Xid \('
      - ': SXid \(PCI:'
  - weight: 2
    match:
      - '\A(?={{anydevice}})(?=.*?{{failureword}}){{failurephrase}}'
      - '\A(?={{anydevice}})(?=.*?{{failureword}}){{troublephrase}}'
  - weight: 1
    match:
      - '\A(?=.*?{{failureword}}){{failurephrase}}'
      - '\A(?=.*?{{failureword}}){{troublephrase}}'
      - '\bTraceback \(most recent call last\)'

  # A job's output has no prefix to show that it is a log.
  - weight: 0
    match:
      - ' NCCL INFO '
      - ' UCX  (?:INFO |DIAG |DEBUG|TRACE) '
      - ': \*NOTICE\*: '
      - '^Starting SPDK v\d'
      - '^#bytes +#iterations '
      - '^# OSU MPI'
      - '^#.* +algbw +busbw '
      - '<stdout>:# +size +count '

  # Healthy machines say these at boot, of their firmware or of hardware that they lack.
  - weight: 0
    match:
      - '^ACPI BIOS (?:Warning|Error) \(bug\): '
      - '^ACPI (?:Error|Warning|Exception): '
      - '_OSC(?: failed|: platform does not| request failed)'
      - '\] could not be reserved$'
      - 'can''t disable ASPM; '
      - ': (?:can''t claim|failed to assign|can''t assign; no space|CLS mismatch )'
      - '^tsc: (?:Unable to calibrate|Fast TSC calibration failed)'
      - '^calibrate_delay_direct\(\) '
      - '^Failed to register legacy timer'
      - 'Scanning (?:\d+ areas )?for low memory corruption'
      - '^HEST: Enabling Firmware First'
      - '^ERST: Failed to get Error Log'
      - '^pmd_set_huge: Cannot satisfy'
      - 'unable to reset NO_REBOOT flag'
      - '^Secure boot could not be determined'
      - '^secureboot: Secure boot could not'
      - '^integrity: Unable to open file: '
      - '^pstore: ignoring unexpected backend'
      - '^zswap: pool creation failed'
      - ' cannot be used without z/VM$'
      - '(?:load|firmware load for) regulatory\.db'
      - '^i8042: (?:Can''t read CTR|probe of i8042 failed|Failed to (?:dis|en)able AUX)'
      - ': invalid new link \d+ on slave'
      - '^Couldn''t move remaining userspace processes'
      - 'Could not set session\d+ priority'
