# The lines with which test harnesses mark where a test begins and ends. Events of one name belong to
# one harness, and tests of different harnesses nest.
format: 1

events:
  - name: test.blktests
    match: '^run blktests (?<test>\S+) at \d'
    marks: test

  - name: test.xfstests
    match: '^run fstests (?<test>\S+) at \d'
    marks: test

  # run_kselftest.sh names the collection in the kernel's log, and each program on its own output.
  - name: test.kselftest-collection
    match: '^kselftest: Running tests in (?<test>\S+)'
    marks: test
  - name: test.kselftest
    match: '^(?:# )?selftests: (?<collection>[\w/.-]+): (?<program>[\w/.-]+)$'
    fields: {test: '{collection}:{program}'}
    marks: test
  - name: test.kselftest
    match: '^(?:not )?ok [\d.]+ selftests: '
    marks: test-end

  # ltp-pan, then kirk and runltp-ng, in the kernel's log; last, ltp-pan's own output.
  - name: test.ltp
    match:
      - '^LTP: starting (?<test>\S+)'
      - '(?:kirk|runltp-ng)(?:\[\d+\])?: starting test (?<test>\S+)'
      - '(?:^|\[\d+\]: )(?<test>\S+): start \(command: '
      - '^tag=(?<test>\S+) stime=\d+$'
    marks: test
  - name: test.ltp
    match:
      - '^<<<test_end>>>'
      - '(?:^|\[\d+\]: )\S+: end \(returncode: -?\d+\)'
    marks: test-end

  - name: test.beaker
    match: '^Running test \[R:\d+ T:\d+ - (?<test>.+?)(?: - Kernel: \S*)?\]'
    marks: test

  - name: test.lava-run
    match: '<LAVA_SIGNAL_STARTRUN (?<test>[^\s>]+)'
    marks: test
  - name: test.lava-run
    match: '<LAVA_SIGNAL_ENDRUN '
    marks: test-end
  - name: test.lava
    match: '<LAVA_SIGNAL_STARTTC (?<test>[^<>]+)>'
    marks: test
  - name: test.lava
    match: '<LAVA_SIGNAL_ENDTC '
    marks: test-end
