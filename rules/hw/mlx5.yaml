# ConnectX-4 and later: mlx5_core, mlx5_ib, mlx5e, and the CQE dumps of libmlx5 and DPDK.
format: 1

define:
  mlx5at: '\w+:\d+:\(pid \d+\): ?'
  # After the driver's or device's name, the place is known without the pid, which people trim.
  mlx5place: '\w+:\d+:(?:\(pid \d+\):)? ?'
  # The functions of one card share a PCI bus, and one firmware.
  mlx5card: '(?=(?<card>[0-9a-f]+:[0-9a-f]{2}):)'
  # mlx5_core names the PCI function and mlx5_ib the RDMA device; old kernels leave out the blanks.
  mlx5: '(?:mlx5_core\S* (?:{{mlx5card}}{{pci}}|\S+): (?:{{mlx5place}})?|(?:infiniband |mlx5_(?:warn|err):)?(?<dev>[a-z][\w.-]*): ?{{mlx5at}}|(?:infiniband |(?=mlx5_\d))(?<dev>[a-z][\w.-]*): ?{{mlx5place}}|(?:infiniband \S+ |\S+:)?{{mlx5at}})'
  mlx5net: 'mlx5_core\S* (?:{{pci}}|\S+) (?<netdev>[^\s:]+): '
  mlx5cmd: '(?<command>\w+|unknown command opcode)\(0\S+\)'
  # The last 12 bytes of an error CQE, as words or as bytes.
  mlx5tail: '(?i:(?:[0-9a-f]{2} ?){2}(?<vendor_syndrome>[0-9a-f]{2}) ?(?<syndrome>[0-9a-f]{2}) (?<opcode>[0-9a-f]{2}) ?(?<qpn>[0-9a-f]{2} ?[0-9a-f]{2} ?[0-9a-f]{2}) (?:[0-9a-f]{2} ?){3}(?<kind>[0-9a-f])[0-9a-f])\b'
  # Rows of words have no offsets, so the last is known by its syndrome and its side.
  mlx5lastwords: '[0-9a-f]{8} [0-9a-f]{6}(?!00)[0-9a-f]{2} [0-9a-f]{8} [0-9a-f]{6}[de][0-9a-f]$'
  mlx5words: '(?!{{mlx5lastwords}})[0-9a-f]{8}(?: [0-9a-f]{8}){3}$'

defaults:
  subject: "{dev or pci or 'mlx5'}"
  rdma: true

events:
  - name: netdev.down
    match: '^{{mlx5net}}Link down$'
    marks: device
    examples:
      - 'mlx5_core 0000:5e:00.0 eth2: Link down'
  - name: netdev.up
    match: '^{{mlx5net}}Link up$'
    marks: device
  - name: mlx5.renamed
    match: '^{{mlx5net}}renamed from '
    marks: device
    examples:
      - 'mlx5_core 0000:5e:00.0 ens2f0np0: renamed from eth0'
  - name: mlx5.recovered
    match:
      - '^{{mlx5}}health recovery succeeded'
      - '^{{mlx5}}mlx5_pci_resume .*(?:Done, err = 0|[Dd]evice recovered)'
      - '^{{mlx5}}mlx5_pci_slot_reset .*Exit, err = 0,'
    examples:
      - 'mlx5_core 0000:5e:00.0: mlx5_pci_resume Device state = 1 health sensors: 0 pci_status: 1. Done, err = 0, device recovered'
  - name: mlx5.abandoned
    match:
      - '^{{mlx5}}health recovery (?:flow aborted|failed)'
      - '^{{mlx5}}reset reload flow aborted'
      - '^{{mlx5}}mlx5_pci_slot_reset .*Exit, err = (?:-\d|{{errname}})'
      - '^{{mlx5}}mlx5_pci_resume .*Done, err = (?:-\d|{{errname}})'
      - '^{{mlx5}}Driver is in error state\. (?<unloading>Unloading)'
    examples:
      - 'mlx5_core 0000:5e:00.0: mlx5_fw_reset_complete_reload:246:(pid 2817): reset reload flow aborted, PCI reads still not working'
      - 'mlx5_core 0000:5e:00.0: mlx5_pci_slot_reset Device state = 2 pci_status: 0. Exit, err = -110, result = 4, disconnect'

  # A report may begin at any of these lines: versions differ, and people trim what they paste.
  - name: mlx5.health-report
    match:
      - '^{{mlx5}}device''s health compromised'
      - '^{{mlx5}}Fatal error (?:(?<sensor>\d+) )?(?<fatal>detected)'
      - &observed '^{{mlx5}}Health issue observed, (?<problem>.+), severity\((?<level>\d+)\)'
      - &var0 '^{{mlx5}}assert_var\[0\] 0x'
      - &synd '^{{mlx5}}synd 0x(?<syndrome>[0-9a-f]+): '
      - &gone '^{{mlx5}}PCI slot (?:\d+ )?is (?<gone>unavailable)'
    then:
      - *gone
      - *observed
      - *var0
      - &var '^{{mlx5}}assert_var\[[1-9]\] 0x'
      - *var
      - *var
      - *var
      - *var
      - '^{{mlx5}}assert_exit_ptr 0x'
      - '^{{mlx5}}assert_callra 0x'
      - '^{{mlx5}}fw_ver (?<firmware>\S+)'
      - '^{{mlx5}}time \d+$'
      - '^{{mlx5}}hw_id 0x'
      - '^{{mlx5}}rfr \d'
      - '^{{mlx5}}crr \d'
      - '^{{mlx5}}severity \d'
      - '^{{mlx5}}irisc_index \d'
      - *synd
      - '^{{mlx5}}ext_synd (?<ext_syndrome>0x[0-9a-f]+)'
      - '^{{mlx5}}raw fw_ver 0x'
    types: {syndrome: hex, sensor: int, level: int}
    fields:
      state: >-
        {gone or sensor in [1, 2] or syndrome == 255 ? 'gone' :
        syndrome == 16 or problem == 'High temperature' ? 'hot' :
        fatal ? 'fatal' : level >= 4 ? 'minor' : 'sick'}
    examples:
      - 'mlx5_core 0000:5e:00.0: print_health_info:425:(pid 2817): PCI slot is unavailable'
      - |
        mlx5_core 0000:5e:00.0: print_health_info:431:(pid 0): Health issue observed, firmware internal error, severity(3) ERROR:
        mlx5_core 0000:5e:00.0: print_health_info:435:(pid 0): assert_var[0] 0x00000000
        mlx5_core 0000:5e:00.0: print_health_info:435:(pid 0): assert_var[1] 0x00000008
        mlx5_core 0000:5e:00.0: print_health_info:438:(pid 0): assert_exit_ptr 0x20a3c71c
        mlx5_core 0000:5e:00.0: print_health_info:439:(pid 0): assert_callra 0x20a3d9f0
        mlx5_core 0000:5e:00.0: print_health_info:440:(pid 0): fw_ver 22.39.1002
        mlx5_core 0000:5e:00.0: print_health_info:442:(pid 0): time 0
        mlx5_core 0000:5e:00.0: print_health_info:443:(pid 0): hw_id 0x00000212
        mlx5_core 0000:5e:00.0: print_health_info:444:(pid 0): rfr 0
        mlx5_core 0000:5e:00.0: print_health_info:445:(pid 0): crr 0
        mlx5_core 0000:5e:00.0: print_health_info:446:(pid 0): severity 3 (ERROR)
        mlx5_core 0000:5e:00.0: print_health_info:447:(pid 0): irisc_index 2
        mlx5_core 0000:5e:00.0: print_health_info:448:(pid 0): synd 0x1: firmware internal error
        mlx5_core 0000:5e:00.0: print_health_info:449:(pid 0): ext_synd 0x8a02
        mlx5_core 0000:5e:00.0: print_health_info:450:(pid 0): raw fw_ver 0x162703ea

  - name: mlx5.command-status
    match:
      - '^{{mlx5}}{{mlx5cmd}} op_mod\((?<modifier>\w+)\) (?:uid\(\d+\) )?failed, status [^(]*\(0x(?<status>[0-9a-f]+)\)(?:, syndrome \((?<syndrome>0x[0-9a-f]+)\))?'
      - '^(?:{{mlx5}}|mlx5_core: )?command failed, status [^(]*\(0x(?<status>[0-9a-f]+)\), syndrome (?<syndrome>0x[0-9a-f]+)'
    types: {status: hex, modifier: int}
    fields:
      # ACCESS_REG reads with modifier 1. A restricted function answers a read with "bad resource".
      # The driver also writes optional registers, such as the firmware's clock, and ignores a refusal.
      routine: >-
        {command like 'QUERY_*' or (command == 'ACCESS_REG' and modifier == 1) ? status in [2, 3, 4, 5] :
        command in ['ACCESS_REG', 'SET_DRIVER_VERSION'] and status in [2, 3, 4]}
    examples:
      - 'command failed, status bad parameter(0x3), syndrome 0x5a3c71'

  - name: mlx5.harmless
    match:
      - '^{{mlx5}}Port module event: module \d+, Cable plugged'
      - '^{{mlx5}}PCIe slot (?:advertised sufficient power|power capability was not advertised)'
      - '^{{mlx5}}(?:Skipping wait for vf pages|Missing SyncE capability|log_max_qp value in current profile)'
      - '^{{mlx5}}(?:\w+: )?interface is (?:down|up), NOP'
      - '^{{mlx5}}(?:Query ISSI is not supported|Flow counters bulk query buffer|Waiting for FW )'
      - '^{{mlx5}}E-Switch: (?:Total vports|Enable:|Disable:|Unload vfs|cleanup)'
      - '^{{mlx5}}(?:FWTracer: Ownership|device is being removed, stop waiting)'
      - '^{{mlx5}}cmd\[\d+\]: (?:start dump|end dump|dump command)'
      - '^{{mlx5}}PCI Sync FW Update Reset Ack\. '
      - '^{{mlx5net}}Disabling rxhash'
      # The driver carries on without these.
      - '^{{mlx5}}Warning: couldn''t set 64-bit '
      - '^{{mlx5}}(?:FWTracer: |Failed to (?:init|reload|recreate|re-initialize) FW tracer|Failed to init Resource dump)'
      - '^{{mlx5}}(?:mlx5_crdump_enable|mlx5_hwmon_dev_register|ptp_clock_register) failed'
      - '^{{mlx5}}(?:[Ff]ailed to register devcom|Failed to create fw (?:fatal )?reporter)'
      - '^{{mlx5}}teardown with (?:force|fast) mode failed'
      - '^{{mlx5}}(?:mcqs: can''t |fw query failed|failed to query (?:running|pending) )'
      # Something asked for the contents of a cable that is absent or of an unknown kind.
      - '^{{mlx5}}(?:query_mcia_reg failed|Module ID not recognized)'
      - '^{{mlx5net}}mlx5e_get_module_\w+: mlx5_query_(?:module_)?eeprom\w* failed'
      # A reader of settings or counters passes on a refusal, which is judged by the firmware's status.
      - '^{{mlx5net}}mlx5e_(?:ethtool_)?get_\w+: (?:query port ptys|mlx5_query_port_pause) failed: ?(?:-22|-95|-EINVAL|-EOPNOTSUPP|0xffffffea)$'
      - '^(?:{{mlx5net}})?(?:vport \d+ error (?:-22|-EINVAL) reading stats|failed reading stats on vport \d+, error (?:-22|-EINVAL))$'
    examples:
      - 'mlx5_core 0000:5e:00.0: Port module event: module 0, Cable plugged'
      - 'mlx5_core 0000:5e:00.0: PCIe slot power capability was not advertised.'
      - 'mlx5_core 0000:5e:00.0: handle_hca_cap:601:(pid 2817): log_max_qp value in current profile is 18, changing it to HCA capability limit (17)'
      - 'mlx5_core 0000:5e:00.0: mlx5_uninit_one:1551:(pid 2817): mlx5_uninit_one: interface is down, NOP'
      - 'mlx5_core 0000:5e:00.0: mlx5_core_set_issi:872:(pid 2817): Query ISSI is not supported by FW, ISSI is 0'
      - 'mlx5_core 0000:5e:00.0: E-Switch: Unload vfs: mode(LEGACY), nvfs(3), active vports(8)'
      - 'mlx5_core 0000:5e:00.0: mlx5_health_wait_pci_up:321:(pid 2817): device is being removed, stop waiting for PCI'
      - 'mlx5_core 0000:5e:00.0: dump_command:888:(pid 2817): cmd[3]: dump command CREATE_MKEY(0x200) INPUT'
      - 'mlx5_core 0000:5e:00.0: mlx5_sync_reset_request_event:509:(pid 2817): PCI Sync FW Update Reset Ack. Device reset is expected.'
      - 'mlx5_core 0000:5e:00.0 eth2: Disabling rxhash, not supported when CQE compress is active'
      - "mlx5_core 0000:5e:00.0: Warning: couldn't set 64-bit PCI DMA mask"
      - 'mlx5_core 0000:5e:00.0: mlx5_fw_tracer_reload:1228:(pid 2817): Failed to re-initialize FW tracer'
      - 'mlx5_core 0000:5e:00.0: mlx5_init_clock:1172:(pid 2817): ptp_clock_register failed -22'
      - 'mlx5_core 0000:5e:00.0: mlx5_fw_reporters_create:711:(pid 2817): Failed to create fw fatal reporter, err = -22'
      - 'mlx5_core 0000:5e:00.0: mlx5_cmd_fast_teardown_hca:366:(pid 2817): teardown with fast mode failed'
      - 'mlx5_core 0000:5e:00.0: mlx5_fw_version_query:844:(pid 2817): failed to query pending image, err -22'
      - 'mlx5_core 0000:5e:00.0: mlx5_query_module_eeprom:434:(pid 2817): Module ID not recognized: 0x3'
      - 'mlx5_core 0000:5e:00.0 eth2: mlx5e_get_module_eeprom: mlx5_query_eeprom failed:0x1000'
      - 'mlx5_core 0000:5e:00.0 eth2: mlx5e_ethtool_get_link_ksettings: query port ptys failed: -22'
      - 'mlx5_core 0000:5e:00.0 eth2: failed reading stats on vport 3, error -22'
      - 'vport 3 error -22 reading stats'

rules:
  # ---- Work requests, queue pairs and memory ----

  - id: mlx5.error-cqe
    kind: completion
    severity: error
    match:
      - match: '^{{mlx5}}WC error: (?<status>\d+), [Mm]essage'
        then:
          - &dump '^{{mlx5}}dump error cqe'
          - &row0 '^(?:00000000: [0-9a-fA-F]{2} |{{mlx5words}})'
          - &row1 '^(?:00000010: [0-9a-fA-F]{2} |{{mlx5words}})'
          - &row2 '^(?:00000020: [0-9a-fA-F]{2} |{{mlx5words}})'
          - &row3 '^(?:00000030: (?:[0-9a-fA-F]{2} ){4}|(?={{mlx5lastwords}})\w{8} ){{mlx5tail}}'
      - match: [*dump, '^mlx5: \S+ got completion with error', 'MLX5 Error CQE: at ']
        then: [*row0, *row1, *row2, *row3]
      - match: '^cqe_dump: 00000000: '
        then: [*row1, *row2, *row3]
    types: {status: int, syndrome: hex, vendor_syndrome: hex, opcode: hex, kind: hex}
    fields:
      qp: '{qpn|unhex}'
      side: "{kind == 13 ? 'requester' : kind == 14 ? 'responder' : null}"
      # A responder's opcode byte is left over from something else.
      opcode: '{kind == 13 ? opcode : null}'
      operation: "{kind == 14 ? 'RECV' : opcode|mlx5-opcode}"
      problem: '{syndrome|mlx5-syndrome or status|wc-status}'
    title: >-
      {operation or 'a work request'} failed{? on QP {qp|hex}}{? at {dev}}{?: {problem}}{? (syndrome
      0x{syndrome|hex2}, vendor syndrome 0x{vendor_syndrome|hex2})}
    fold_across: [qp]
    identity: [problem, syndrome, vendor_syndrome, operation]
    points_to: >-
      {syndrome in [16, 18, 19, 20, 22, 34] or status in [7, 9, 10, 11, 13] ? 'peer' :
      syndrome in [2, 4, 6] or status in [2, 4, 6] ? 'host' : ''}
    explanation: >-
      The adapter completed a work request in error{?: {syndrome|mlx5-syndrome.meaning or status|wc-status.meaning}}.
      The queue pair is now in error, and its other requests are flushed. The vendor syndrome has no
      public meaning.
    next:
      - >-
        {syndrome in [18, 19, 20, 21, 22] or status in [9, 10, 11, 12, 13] ?
        'Read the log of the peer for the same moment: the key or buffer may have been freed, or the connection closed.' :
        'Check that the buffer was still registered and mapped, with the right key, length and rights; look for an IOMMU fault just above.'}
      - 'Find who owns the queue pair, while it exists: rdma resource show qp{? lqpn {qp}}'
      - 'Compare the error counters of both ends: rdma statistic show'
    outcome: unknown
    tests:
      - fires: |
          mlx5_3:dump_cqe:262:(pid 0): dump error cqe
          00000000 00000000 00000000 00000000
          00000000 00000000 00000000 00000000
          usb 1-1: new device
          00000000 00000000 00000000 00000000
          00000000 0f007806 25000b17 00c411d0
        title: 'UMR failed on QP 0xb17 at mlx5_3: memory bind error (syndrome 0x06, vendor syndrome 0x78)'
        fields: {qp: 2839, side: requester, opcode: 37}
      - fires: |
          infiniband mlx5_2: mlx5_handle_error_cqe:333:(pid 0): WC error: 1, Message: local length error
          infiniband mlx5_2: dump_cqe:272:(pid 0): dump error cqe
          00000030: 00 00 00 00 00 00 d7 01 08 00 00 41 00 07 3c e2
        count: 1
        fields: {qp: 65, side: responder, operation: RECV, syndrome: 1}
      - fires: |
          infiniband rocep7s0: dump_cqe:277:(pid 0): WC error: 10, Message: remote access error
          cqe_dump: 00000000: 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00
          cqe_dump: 00000030: 00 00 00 00 00 00 88 13 10 00 02 00 00 07 3c d2
        count: 1
        fields: {qp: 512, operation: RDMA_READ, dev: rocep7s0}
      - fires: |
          mlx5: node7: got completion with error:
          00000000 00008914 08000031 000377d2
        fields: {problem: remote operation error}
      - fires: |
          MLX5 Error CQE: at [0x7f00aa001040], len=64
          00000030: 00 00 00 00 00 00 68 02 29 00 0A 1C 00 03 11 D2 | ......h.).......
        fields: {qp: 2588, syndrome: 2}
      - fires: |
          mlx5_warn:mlx5_3:dump_cqe:257:(pid 0): dump error cqe
          mlx5_warn:mlx5_3:dump_cqe:257:(pid 0): dump error cqe
          00000000 00008813 08000051 000377d2
          00000000 00008813 08000052 000411d2
        count: 2
      - fires: 'mlx5_3:dump_cqe:262:(pid 0): dump error cqe'
        title: a work request failed at mlx5_3
      - quiet: '00000030: 00 00 00 00 00 00 88 13 10 00 02 00 00 07 3c d2'
      - fires: |
          cqe_dump: 00000000: 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00
          cqe_dump: 00000010: 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00
          cqe_dump: 00000020: 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00
          cqe_dump: 00000030: 00 00 00 00 00 00 88 13 10 00 01 9c 00 07 3c d2
        fields: {qp: 412, operation: RDMA_READ}

  - id: mlx5.ethernet-cqe
    kind: completion
    severity: error
    match: '^{{mlx5net}}Error cqe on cqn \S+ ci \S+ s?qn (?<ring>0x\w+), (?:opcode \S+ )?syndrome 0x(?<syndrome>\w+)(?:, vendor syndrome 0x(?<vendor_syndrome>\w+))?'
    then: ['^00000000: \w\w ', '^00000010: \w\w ', '^00000020: \w\w ', '^00000030: \w\w ']
    types: {syndrome: hex, vendor_syndrome: hex}
    title: >-
      {ring ? 'queue' : 'a queue'}{? {ring}} of {netdev} failed: {syndrome|mlx5-syndrome or syndrome|hex}{? (vendor
      syndrome {vendor_syndrome|hex})}
    fold_across: [ring]
    subject: '{netdev}'
    identity: [syndrome, vendor_syndrome]
    rdma: false
    explanation: >-
      A queue of the network interface got an error completion{?: {syndrome|mlx5-syndrome.meaning}}.
      The driver resets that queue, and its packets are lost. The vendor syndrome has no public meaning.
    next:
      - 'See whether the queue recovered: devlink health show'
      - 'If it repeats, turn off offloads one at a time: ethtool -k {netdev}'
    outcome: unknown
    tests:
      - fires: 'mlx5_core 0000:5e:00.1 ens2: Error cqe on cqn 0x41b, ci 0x7, qn 0x10c2, opcode 0xd, syndrome 0x2, vendor syndrome 0x68'
        title: 'queue 0x10c2 of ens2 failed: local qp operation error (vendor syndrome 0x68)'
      - fires: |
          mlx5_core 0000:5e:00.1 ens2: Error cqe on cqn 0x41b, ci 0x7, qn 0x10c2, opcode 0xd, syndrome 0x2, vendor syndrome 0x68
          mlx5_core 0000:5e:00.1 ens2: Error cqe on cqn 0x41b, ci 0x7, qn 0x10c7, opcode 0xd, syndrome 0x2, vendor syndrome 0x68
        title: 'a queue of ens2 failed: local qp operation error (vendor syndrome 0x68)'
        count: 2
      - quiet: &up 'mlx5_core 0000:5e:00.1 ens2: Link up'
      - fires: |
          mlx5_core 0000:5e:00.1 ens2: Error cqe on cqn 0x41b, ci 0x7, qn 0x10c2, opcode 0xd, syndrome 0x2, vendor syndrome 0x68
          00000000: 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00
          00000010: 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00
          00000020: 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00
          00000030: 00 00 00 00 00 00 68 02 0a 00 10 c2 00 07 3c d2

  - id: mlx5.qp-error
    kind: async
    severity: error
    match: '^(?<dev>[\w.-]+)/\d+: QP (?<qp>\d+) error: (?<problem>.+) \((?<vendor_syndrome>0x\w+) 0x\w+ 0x\w+\)'
    title: "{qp ? 'QP' : 'a QP'}{? {qp|hex}} of {dev} failed: {problem} (vendor syndrome {vendor_syndrome})"
    fold_across: [qp]
    identity: [problem, vendor_syndrome]
    subject: '{dev}'
    explanation: >-
      The adapter put the queue pair in error with no work request to report it on: it failed by itself,
      or refused a peer's read or write. The vendor syndrome has no public meaning.
    next:
      - Look for a remote access or remote operation error in the peer's log at the same moment.
      - 'Find who owns the queue pair, while it exists: rdma resource show qp lqpn {qp}'
    outcome: unknown
    tests:
      - fires: 'mlx5_1/1: QP 4411 error: local protection error (0x3b 0x0 0x9d)'
        fields: {qp: 4411, dev: mlx5_1}
      - fires: |
          mlx5_1/1: QP 4411 error: local protection error (0x3b 0x0 0x9d)
          mlx5_1/1: QP 4412 error: local protection error (0x3b 0x0 0x9d)
        count: 2
        title: 'a QP of mlx5_1 failed: local protection error (vendor syndrome 0x3b)'
      - quiet: *up
      - quiet: 'mlx5_ib: Unexpected event type 9 on QP 00113b'

  - id: mlx5.unknown-event
    severity: warning
    match: '^(?:{{mlx5}}|mlx5_ib: )Unexpected event type (?<event>\d+) on (?<object>QP|WQ|CQ|SRQ) '
    title: 'the driver dropped event {event} on a {object}'
    identity: [event, object]
    explanation: >-
      The driver does not know this type of event. It does not tell the queue's owner, and neither reads
      nor changes the queue's state.
    next: ['See whether the queue still works, and try a newer kernel if it does not: rdma resource show qp']
    tests:
      - fires: 'mlx5_ib: Unexpected event type 9 on QP 00113b'
        title: the driver dropped event 9 on a QP
      - fires: 'infiniband mlx5_1: mlx5_ib_wq_event:5172:(pid 0): Unexpected event type 9 on WQ 00113b'
      - quiet: *up

  - id: mlx5.cq-error
    kind: async
    severity: error
    match: '^{{mlx5}}CQ error on CQN (?<cq>0x\w+), syndrome 0x(?<syndrome>\w+)'
    types: {syndrome: hex}
    title: >-
      {cq ? 'completion' : 'a completion'} queue{? {cq}} failed:
      {syndrome == 1 ? 'overrun' : syndrome == 2 ? 'access violation' : syndrome|hex}
    fold_across: [cq]
    identity: [syndrome]
    explanation: >-
      The adapter could not write a completion: in an overrun the queue was full, and in an access
      violation its memory could not be reached. Queue pairs that use the queue stop.
    next:
      - 'Find its owner and size, which must cover all requests that can be outstanding: rdma resource show cq'
    outcome: unknown
    tests:
      - fires: 'mlx5_core 0000:5e:00.1: cq_err_event_notifier:538:(pid 0): CQ error on CQN 0x4a1, syndrome 0x1'
        title: 'completion queue 0x4a1 failed: overrun'
      - fires: |
          mlx5_core 0000:5e:00.1: cq_err_event_notifier:538:(pid 0): CQ error on CQN 0x4a1, syndrome 0x1
          mlx5_core 0000:5e:00.1: cq_err_event_notifier:538:(pid 0): CQ error on CQN 0x4a2, syndrome 0x1
        count: 2
        title: 'a completion queue failed: overrun'
      - quiet: *up

  - id: mlx5.registration-failed
    kind: resource
    severity: error
    match:
      - '^{{mlx5}}async reg mr failed\. status (?<status>-?\d+|{{errname}})'
      - '^{{mlx5}}create mkey failed(?: (?<status>-\d+|{{errname}}))?'
      - '^{{mlx5}}(?:add keys command failed|UMR post send failed|couldn''t recover UMR), err (?<status>-?\d+|{{errname}})'
      - '^{{mlx5}}(?:umem get failed|ib_umem_get failed) \(?(?<status>-\d+|{{errname}})'
      - '^{{mlx5}}(?:reg umr failed|unable to map DMA during XLT|UMR recovery |Couldn''t modify UMR QP)'
    types: &status {status: int}
    title: 'registering memory failed{?: {status|errno or status}}'
    identity: [status]
    explanation: >-
      The driver could not create or fill a memory key. ENOMEM can mean host memory, the memlock limit
      or the adapter's own keys; EAGAIN means that firmware commands are backed up.
    next:
      - 'Look for a process that holds very many regions: rdma resource show'
      - 'Check the limits of the process: ulimit -l; sysctl vm.max_map_count'
    follows: {rules: mlx5.error-cqe, within: 5s}
    outcome: unknown
    tests:
      - fires: 'infiniband mlx5_4: create_mkey_callback:140:(pid 77): async reg mr failed. status -121'
        fields: {status: -121}
      - quiet: *up
      - fires: 'mlx5_core 0000:5e:00.0: mlx5e_create_mdev_resources:162:(pid 2817): create mkey failed, -22'
      - fires: 'infiniband mlx5_0: __cache_work_func:574:(pid 2817): add keys command failed, err -22'
      - fires: 'infiniband mlx5_0: mr_umem_get:769:(pid 2817): umem get failed (-22)'
      - fires: 'infiniband mlx5_0: mlx5r_umr_create_xlt:580:(pid 2817): unable to map DMA during XLT update.'

  - id: mlx5.page-fault
    kind: async
    severity: error
    match:
      - '^{{mlx5}}(?<problem>Failed to resolve the page fault|Failed reading a WQE following page fault|Failed to update mkey page tables|Unable to read the complete WQE|Got WQE with zero DS)'
      - '^{{mlx5}}(?<problem>Couldn''t read all of the receive WQE|ODP fault with WQE signatures|wqe page fault for unsupported type|Invalid page fault event|Unsupported page fault event|Error allocating memory for IO page fault)'
    title: 'on-demand paging failed: {problem}'
    identity: [problem]
    explanation: >-
      The adapter touched a page of an on-demand region and the driver could not supply it, so the
      request stalls or its queue pair fails.
    next:
      - Check that the program does not unmap a buffer or destroy a queue pair that has work outstanding.
      - 'See the faults of each region: rdma statistic show mr'
    outcome: unknown
    tests:
      - fires: 'infiniband mlx5_4: mlx5_ib_page_fault_resume:430:(pid 9): Failed to resolve the page fault on WQ 0x51 err -22'
      - quiet: *up
      - fires: 'infiniband mlx5_0: mlx5_ib_mr_wqe_pfault_handler:1371:(pid 2817): wqe page fault for unsupported type 3'

  - id: mlx5.verb-failed
    kind: setup
    severity: error
    match:
      - '^{{mlx5}}(?<problem>Create QP type \d+ failed|failed to destroy (?:QP|DCT|mem psv|wire psv)|modify cq \S+ failed|invalid mtu \d+|wrong entries number .*|Modify DCT: Invalid transition.*|sgid_index \(\d+\) too large)'
      - '^{{mlx5}}(?:mlx5_ib: )?(?<problem>modify QP \S+ to RESET failed)'
      - '^{{mlx5}}(?<problem>failed (?:attaching|detaching) QPN|UAR alloc failed)'
    fields: &shape {what: '{problem|shape}'}
    title: 'a verb failed: {problem or what}'
    fold_across: [problem]
    identity: [what]
    explanation: >-
      The driver could not create, change or destroy an RDMA object. If the firmware refused, the
      command's status is just above.
    next:
      - 'Compare what is in use with the limits: rdma resource show; ibv_devinfo -v'
      - &debug "Log the driver's reasons: echo 'module mlx5_ib +p' > /sys/kernel/debug/dynamic_debug/control"
    outcome: unknown
    tests:
      - fires: 'infiniband mlx5_4: create_qp:3001:(pid 88): Create QP type 4 failed'
      - fires: 'infiniband mlx5_4: create_qp:3001: Create QP type 4 failed'
        subject: 'mlx5_4'
      - fires: |
          infiniband mlx5_4: destroy_qp_common:2698:(pid 88): mlx5_ib: modify QP 0x00012a to RESET failed
          infiniband mlx5_4: destroy_qp_common:2698:(pid 88): mlx5_ib: modify QP 0x00012b to RESET failed
        count: 2
        title: 'a verb failed: modify QP N to RESET failed'
      - quiet: *up
      - quiet: 'acme: setup:31: invalid mtu 9'
      - fires: 'mlx5_core 0000:5e:00.0: mlx5i_attach_mcast:671:(pid 2817): failed attaching QPN 0x19c, MGID fe80:0000:0000:0000:0002:c903:00a1:b2c1'

  # ---- Firmware commands ----

  - id: mlx5.command-failed
    kind: command
    severity: error
    event: mlx5.command-status
    when: not routine
    title: "the firmware refused {command or 'a command'}: {status|mlx5-command-status or status|hex}{? (syndrome {syndrome})}"
    identity: [command, status, syndrome]
    explanation: >-
      The command ended with status {status|hex}{?: {status|mlx5-command-status.meaning}}. The syndrome
      marks the check in the firmware that failed; it has no public meaning, but the vendor can look it up.
    next:
      - >-
        {status in [5, 8, 15] ? 'Compare what is in use with the limits: rdma resource show; ibv_devinfo -v' :
        status in [6, 9] ? 'Find what was being changed or removed just then; an object was used in the wrong order.' :
        command like '*FLOW*' ? 'Find the steering rule that was being added: tc -s filter show dev INTERFACE ingress; ethtool -n INTERFACE' :
        command == 'SET_ROCE_ADDRESS' ? 'Check that RoCE is on and that the function has a MAC address: devlink dev param show; ip link' :
        'Check that the feature is turned on in the firmware: mstconfig query'}
      - &firmware 'Read the firmware version, and compare it with the release that this driver asks for: devlink dev info{? pci/{pci}}'
    outcome: unknown
    tests:
      - fires: 'mlx5_core 0000:5e:00.1: mlx5_cmd_check:810:(pid 51): CREATE_MKEY(0x200) op_mod(0x0) failed, status limits exceeded(0x8), syndrome (0x1a2b3c)'
        title: 'the firmware refused CREATE_MKEY: limits exceeded (syndrome 0x1a2b3c)'
      - fires: 'mlx5_core 0000:5e:00.1: mlx5_cmd_out_err:810:(pid 51): ACCESS_REG(0x805) op_mod(0x0) failed, status bad resource(0x5), syndrome (0x4d5e6f), err(-22)'
      - fires: 'mlx5_core 0000:5e:00.1: mlx5_cmd_out_err:810:(pid 51): QUERY_Q_COUNTER(0x773) op_mod(0x0) failed, status internal error(0x1), syndrome (0x4d5e6f), err(-5)'
      - quiet: &query 'mlx5_core 0000:5e:00.1: mlx5_cmd_out_err:810:(pid 51): ACCESS_REG(0x805) op_mod(0x1) failed, status bad parameter(0x3), syndrome (0x4d5e6f), err(-22)'

  - id: mlx5.query-refused
    kind: command
    severity: info
    event: mlx5.command-status
    when: routine
    title: 'the firmware declined {command}: {status|mlx5-command-status}'
    identity: [command, status, syndrome]
    explanation: >-
      The driver and monitoring tools ask for registers and counters that not every adapter, function or
      module has, or that a restricted function may not read. It matters only if a tool or setting
      failed at that moment.
    next: [*firmware]
    tests:
      - fires: *query
      - fires: 'mlx5_core 0000:5e:00.1: mlx5_cmd_out_err:810:(pid 51): ACCESS_REG(0x805) op_mod(0x1) failed, status bad resource(0x5), syndrome (0x4d5e6f), err(-22)'
        title: 'the firmware declined ACCESS_REG: bad resource'
      - fires: 'mlx5_core 0000:5e:00.1: mlx5_cmd_out_err:810:(pid 51): QUERY_VPORT_COUNTER(0x770) op_mod(0x0) failed, status bad resource(0x5), syndrome (0x4d5e6f), err(-22)'
      - quiet: *up

  - id: mlx5.command-timeout
    kind: adapter
    severity: error
    match:
      - '^{{mlx5}}(?:cmd\S+ )?{{mlx5cmd}} (?:Async, )?timeout\. Will cause'
      - '^{{mlx5}}(?:cmd\S+ )?{{mlx5cmd}} No done completion'
      - '^{{mlx5}}{{mlx5cmd}} (?:canceled on out of queue timeout|timeout while waiting for command|timed out while waiting for a slot)'
      - '^{{mlx5}}Command completion arrived after timeout'
    title: "the firmware did not answer {command or 'a command'} in time"
    fold_across: [command]
    collect: {commands: '{command}'}
    points_to: adapter
    explanation: >-
      The firmware is stuck or overloaded, or the adapter cannot be reached. Each such command keeps one
      of the few command slots, so later ones may fail too.
    next:
      - &health 'Read the firmware''s health reports: devlink health show'
      - *firmware
    recovered_by: &recovered {event: mlx5.recovered, same: [pci]}
    gave_up_by: &abandoned {event: mlx5.abandoned, same: [pci]}
    joins: &card
      rules: [mlx5.command-timeout, mlx5.health, mlx5.fatal, mlx5.off-bus, mlx5.pci-error, mlx5.recovery,
              mlx5.firmware-not-ready, mlx5.hot, mlx5.overheated]
      same: [card]
    # It is logged only after a minute's wait, by when connections have begun to fail.
    causes: {rules: [timeout, lost], before: 65s, inferred: true}
    tests:
      - fires: 'mlx5_core 0000:5e:00.1: wait_func:990:(pid 6): 2RST_QP(0x50a) timeout. Will cause a leak of a command resource'
        title: the firmware did not answer 2RST_QP in time
      - fires: |
          mlx5_core 0000:5e:00.1: wait_func:990:(pid 6): 2RST_QP(0x50a) timeout. Will cause a leak of a command resource
          mlx5_core 0000:5e:00.1: wait_func:990:(pid 6): DESTROY_CQ(0x401) timeout. Will cause a leak of a command resource
        count: 2
        title: 'the firmware did not answer a command in time'
      - quiet: &late 'mlx5_core 0000:5e:00.1: wait_func_handle_exec_timeout:1070:(pid 6): cmd[2]: CREATE_CQ(0x400) recovered after timeout'
      - fires: 'mlx5_core 0000:5e:00.0: wait_func_handle_exec_timeout:1156:(pid 2817): cmd[3]: CREATE_MKEY(0x200) No done completion'
      - fires: 'mlx5_core 0000:5e:00.0: cmd_work_handler:993:(pid 2817): CREATE_MKEY(0x200) timed out while waiting for a slot.'
      - fires: 'mlx5_core 0000:5e:00.0: mlx5_cmd_comp_handler:1706:(pid 2817): Command completion arrived after timeout (entry idx = 3).'

  - id: mlx5.command-slots
    kind: command
    severity: error
    match: '^{{mlx5}}failed to allocate command entry'
    title: the driver had no free slot for a firmware command
    explanation: >-
      Every slot was taken, so the command failed with EAGAIN. Commands that timed out keep their slots;
      with no timeout before this, suspect the driver's own accounting.
    next: [Look for command timeouts earlier in this boot; if there are none try another kernel., *health]
    outcome: unknown
    tests:
      - fires: 'mlx5_core 0000:5e:00.1: cmd_work_handler:901:(pid 12): failed to allocate command entry'
      - quiet: *late

  - id: mlx5.lost-interrupt
    kind: command
    severity: error
    match:
      - '^{{mlx5}}Recovered [1-9]\d* EQEs on cmd_eq'
      - '^{{mlx5}}(?:cmd\S+ )?{{mlx5cmd}} (?:Async, )?recovered after timeout'
      - '^{{mlx5net}}Recovered [1-9]\d* eqes on EQ'
    title: an interrupt of the adapter was lost
    points_to: host
    explanation: >-
      After a timeout the driver polled the event queue, and the work was then done. If it recovered
      events, the firmware is answering but its interrupts do not reach a CPU; if not, the firmware may
      only have been slow.
    next:
      - 'See whether the counts rise, and on CPUs that are online: grep mlx5 /proc/interrupts'
      - Look for interrupt remapping faults from the IOMMU; in a guest, read the hypervisor's log.
    causes: {rules: [mlx5.queue-timeout, platform.transmit-timeout], within: 5s, before: 5s}
    tests:
      - fires: *late
      - quiet: *up
      - fires: 'mlx5_core 0000:5e:00.0: mlx5_cmd_eq_recover:248:(pid 2817): Recovered 3 EQEs on cmd_eq'
      - fires: 'mlx5_core 0000:5e:00.0 eth2: Recovered 3 eqes on EQ 0x8'

  - id: mlx5.firmware-pages
    kind: command
    severity: error
    match:
      - '^{{mlx5}}(?<problem>FW did not return all pages|failed reclaiming pages|failed to allocate page\b|failed dma mapping page|page notify failed|reclaim_pages err|aborting while there are \d+ pending pages)'
      - '^{{mlx5}}(?<problem>reclaim fail|give fail) (?:-\d+|{{errname}})'
    fields: *shape
    title: 'passing host memory to or from the firmware failed: {problem or what}'
    fold_across: [problem]
    identity: [what]
    explanation: >-
      The firmware keeps its tables in pages that the host lends it. If it gets none, creating objects
      fails; if it returns none, they leak.
    next: ['Check free memory: free -m', *health]
    outcome: unknown
    tests:
      - fires: 'mlx5_core 0000:5e:00.1: mlx5_reclaim_startup_pages:560:(pid 3): FW did not return all pages. giving up...'
      - fires: 'mlx5_core 0000:5e:00.1: pages_work_handler:603:(pid 3): give fail -ENOMEM'
      - quiet: 'mlx5_core 0000:5e:00.1: mlx5_wait_for_pages:700:(pid 3): Skipping wait for vf pages stage'

  # ---- The adapter's health ----

  - id: mlx5.health
    kind: adapter
    severity: error
    event: mlx5.health-report
    when: state == 'sick'
    title: "the firmware reported a fault{?: {syndrome|mlx5-health or problem or syndrome|hex}}{? (extended syndrome {ext_syndrome})}"
    identity: [syndrome, ext_syndrome]
    points_to: adapter
    explanation: >-
      The firmware's heartbeat stopped or it filed a health report{?: {syndrome|mlx5-health.meaning}}.
      The adapter may keep working. The extended syndrome and the assert values have no public meaning.
    next: &dumps
      - 'Save the report for the vendor before a reboot: devlink health dump show pci/{pci} reporter fw'
      - *firmware
    recovered_by: *recovered
    gave_up_by: *abandoned
    joins: *card
    tests:
      - fires: |
          mlx5_core 0000:5e:00.1: poll_health:800:(pid 0): device's health compromised - reached miss count
          mlx5_core 0000:5e:00.1: print_health_info:430:(pid 0): assert_var[0] 0x00000004
          mlx5_core 0000:5e:00.1: print_health_info:441:(pid 0): synd 0x7: irisc not responding
          mlx5_core 0000:5e:00.1: print_health_info:442:(pid 0): ext_synd 0x40c1
        title: 'the firmware reported a fault: irisc not responding (extended syndrome 0x40c1)'
        count: 1
      - fires: 'mlx5_core 0000:5e:00.1: poll_health:800: device''s health compromised - reached miss count'
        subject: '0000:5e:00.1'
      - quiet: &ones 'mlx5_core 0000:5e:00.1: print_health_info:441:(pid 0): synd 0xff: unrecognized error'

  - id: mlx5.health-notice
    kind: adapter
    severity: warning
    event: mlx5.health-report
    when: state == 'minor'
    title: 'the firmware reported a minor fault: {problem}{? (extended syndrome {ext_syndrome})}'
    identity: [syndrome, ext_syndrome]
    explanation: The firmware itself rates this below an error. The extended syndrome has no public meaning.
    next: *dumps
    tests:
      - fires: 'mlx5_core 0000:5e:00.1: print_health_info:420:(pid 0): Health issue observed, firmware internal error, severity(4) WARNING:'
      - quiet: *ones

  - id: mlx5.fatal
    kind: adapter
    severity: critical
    event: mlx5.health-report
    when: state == 'fatal'
    title: 'the adapter stopped{?: {syndrome|mlx5-health or sensor|mlx5-sensor}}'
    identity: [sensor, syndrome, ext_syndrome]
    points_to: adapter
    explanation: >-
      The driver found the adapter unusable{?: {sensor|mlx5-sensor.meaning}}. It fails every queue pair
      and command, and then tries a reset.
    next:
      - 'Save the crash dump for the vendor: devlink health dump show pci/{pci} reporter fw_fatal'
      - *firmware
    recovered_by: *recovered
    gave_up_by: *abandoned
    joins: *card
    tests:
      - fires: |
          [  10.000000] mlx5_core 0000:5e:00.1: poll_health:790:(pid 0): Fatal error 3 detected
          [  19.000000] mlx5_core 0000:5e:00.1: mlx5_health_try_recover:350:(pid 8): health recovery succeeded
        title: 'the adapter stopped: adapter disabled'
        outcome: recovered
      - quiet: *ones

  - id: mlx5.off-bus
    kind: adapter
    severity: critical
    event: mlx5.health-report
    when: state == 'gone'
    title: the adapter no longer answers on PCIe
    explanation: >-
      Its registers read all ones or its PCIe channel is offline, so the values in the health report mean
      nothing. Heat, power, a PCIe error or removal of the device can each do this.
    next:
      - &lspci 'See whether it is still there, and its link and error status: lspci -vvv{? -s {pci}}'
      - 'Look for heat, power and PCIe events in the BMC: ipmitool sel elist'
    recovered_by: *recovered
    gave_up_by: *abandoned
    joins: *card
    tests:
      - fires: *ones
      - quiet: 'mlx5_core 0000:5e:00.1: poll_health:790:(pid 0): Fatal error 5 detected'

  - id: mlx5.pci-error
    kind: adapter
    severity: error
    match: '^{{mlx5}}mlx5_pci_err_detected\b'
    title: the driver shut the adapter down to handle an error
    explanation: >-
      The driver's PCI error handler ran, which ends every connection on the function. Older kernels also
      call it after a firmware failure; the cause is in the lines before.
    next: [*lspci, *health]
    recovered_by: *recovered
    gave_up_by: *abandoned
    joins: *card
    tests:
      - fires: |
          mlx5_core 0000:5e:00.1: mlx5_pci_err_detected Device state = 2 pci_status: 0. Exit, result = 3, need reset
          mlx5_core 0000:5e:00.1: mlx5_pci_slot_reset Device state = 2 pci_status: 1. Exit, err = 0, result = 5, recovered
        outcome: recovered
      - fires: 'mlx5_core 0000:5e:00.1: mlx5_pci_err_detected was called'
      - quiet: *up

  - id: mlx5.recovery
    kind: adapter
    severity: warning
    match:
      - '^{{mlx5}}(?:handling bad device here|starting health recovery flow|Issuing FW Reset|Not issuing FW reset|NIC SW reset in progress)'
      - '^{{mlx5}}(?:Expected to see disabled NIC|PCI channel offline, stop waiting|NIC mode: |NIC IFC still |crdump: failed to lock|Failed to lock SW reset)'
      - '^mlx5_core {{pci}}: (?:mlx5_error_sw_reset|mlx5_enter_error_state):\d+:\(pid \d+\): start'
    title: the driver is resetting the adapter
    explanation: The driver takes the function down and loads it again. Its RDMA device and connections go away meanwhile.
    next: [Look for a health report or PCIe error before this., *health]
    recovered_by: *recovered
    gave_up_by: *abandoned
    joins: *card
    tests:
      - fires: 'mlx5_core 0000:5e:00.1: mlx5_health_try_recover:330:(pid 8): handling bad device here'
      - quiet: *up
      - fires: 'mlx5_core 0000:5e:00.0: mlx5_cmd_fast_teardown_hca:378:(pid 2817): PCI channel offline, stop waiting for NIC IFC'
      - fires: 'mlx5_core 0000:5e:00.0: mlx5_error_sw_reset:231:(pid 2817): start'

  - id: mlx5.recovery-failed
    kind: adapter
    severity: critical
    event: mlx5.abandoned
    title: "{unloading ? 'the driver shut the adapter down without trying a reset' : 'the adapter did not come back after a reset'}"
    explanation: >-
      The driver has given up, and the function stays down. It tries no reset for a failure that comes
      soon after the last one.
    next: [*lspci, Power the machine off and on; a warm reboot may not reset the adapter.]
    outcome: gave-up
    recovered_by: *recovered
    tests:
      - fires: 'mlx5_core 0000:5e:00.1: mlx5_health_try_recover:345:(pid 8): health recovery failed'
      - fires: 'mlx5_core 0000:5e:00.1: mlx5_fw_fatal_reporter_err_work:657:(pid 8): Driver is in error state. Unloading'
        title: 'the driver shut the adapter down without trying a reset'
      - fires: 'mlx5_core 0000:5e:00.1: mlx5_pci_resume Device state = 2 health sensors: 1 pci_status: 1. Done, err = -5, device Failed'
      - quiet: 'mlx5_core 0000:5e:00.1: mlx5_health_try_recover:350:(pid 8): health recovery succeeded'

  - id: mlx5.firmware-not-ready
    kind: adapter
    severity: error
    match:
      - '^{{mlx5}}Firmware over \d+ MS in \S+ state'
      - '^{{mlx5}}(?:Firmware is not responsive|PCI link not ready|FW sync reset timeout|Sync reset did not complete|PCI Sync FW Update Reset Timeout)'
      - '^{{mlx5}}\w+: wait.vital failed'
    title: the firmware did not finish starting
    points_to: adapter
    explanation: The driver waited for the firmware after power-on or a reset, and gave up.
    next:
      - Power the machine off and on, above all after a firmware update or a change of its settings.
      - 'Check the image: mstflint -d {pci} verify'
    recovered_by: *recovered
    joins: *card
    tests:
      - fires: 'mlx5_core 0000:5e:00.1: mlx5_function_setup:1100:(pid 5): Firmware over 120000 MS in pre-initializing state, aborting'
      - quiet: *up
      - fires: 'mlx5_core 0000:5e:00.0: mlx5_sync_reset_timeout_work:786:(pid 2817): PCI Sync FW Update Reset Timeout.'
      - fires: 'mlx5_core 0000:5e:00.0: mlx5_pci_slot_reset:2119:(pid 2817): mlx5_pci_slot_reset: wait vital failed with error code: -22'

  - id: mlx5.probe-failed
    kind: setup
    severity: error
    match:
      - '^{{mlx5}}(?<step>mlx5_(?:init|load)_one|mlx5_pci_init) failed with error code:? (?<status>-\d+|{{errname}})'
      - '^{{mlx5}}_?(?<step>mlx5e_\w+|alloc (?:td|tises|pd)|alloc bfreg) failed, (?:err=)?(?<status>-\d+|{{errname}})'
      - '^{{mlx5}}(?<step>enable hca|init hca|query hca|set_hca_cap|set_hca_ctrl|handle_hca_cap\w*|sw objs init) failed'
      - '^{{mlx5}}[Ff]ailed (?:to )?(?<step>(?:allocate (?:boot|init) pages|alloc IRQs|create (?:async |completion )?EQs|init flow steering|init eswitch|set issi|initializing command interface|mapping initialization segment))'
      - '^{{mlx5}}(?:error |Cannot |Missing )(?<step>requesting BARs|enable PCI device|registers BAR)'
      - '^{{mlx5}}[Ff]ailed to (?<step>initialize (?:irq table|eq|events)|init (?:l2 table|sriov|rate limiting)|alloc flow steering|set hca defaults|query ISSI|request irq)\b'
      - '^{{mlx5}}(?<step>query board id|register_netdev|create (?:rx resources|flow steering|underlay QP|tis)|mlx5e_nic_profile init) failed(?:, (?<status>-\d+|{{errname}}))?'
      - '^{{mlx5}}Couldn''t (?<step>(?:allocate|create) [\w ]+) for res init, err=(?<status>-\d+|{{errname}})'
      - '^{{mlx5}}unable to (?<step>create (?:send CQ for|hardware) GSI QP)\. error (?<status>-\d+|{{errname}})'
      - '^{{mlx5}}(?:Failed|Couldn''t|Can''t) (?<step>allocating (?:uar|bfreg)|initializing cmdif SW structs|get PCI resources|set PCI DMA mask)\b'
      - '^{{mlx5}}(?<step>mlx5e_create_netdev) failed$'
      - '^{{mlx5}}Driver (?<step>cmdif rev)\(\d+\) differs from firmware'
      - '^mlx5_(?:core|ib)\S*: (?<step>probe) of (?:{{pci}}|\S+) failed with error (?<status>-\d+|{{errname}})'
      - '^mlx5_(?:core|ib)\S* (?:{{pci}}|\S+): (?<step>probe) with driver \S+ failed with error (?<status>-\d+|{{errname}})'
    types: *status
    title: 'setting up the adapter failed at "{step}"{?: {status|errno or status}}'
    identity: [step, status]
    explanation: >-
      The function, or its network or RDMA part, is not available. A failed firmware command just above
      gives the reason, if there is one.
    next:
      - 'Check that it has its memory regions and MSI-X vectors: lspci -vvv{? -s {pci}}'
      - *firmware
    outcome: gave-up
    replaces: platform.probe-failed
    tests:
      - fires: 'mlx5_core: probe of 0000:5e:00.1 failed with error -110'
        fields: {pci: '0000:5e:00.1', status: -110}
      - fires: 'mlx5_core 0000:5e:00.1: _mlx5e_probe:6461:(pid 5): _mlx5e_resume failed, -12'
        fields: {step: mlx5e_resume, status: -12}
      - fires: 'mlx5_core 0000:5e:00.1: mlx5_load:1326:(pid 5): Failed allocating bfreg, -12'
      - fires: 'mlx5_core 0000:5e:00.1: _mlx5e_probe:6439:(pid 5): mlx5e_create_netdev failed'
      - fires: 'infiniband mlx5_0: mlx5_ib_dev_res_cq_init:3054:(pid 812): Couldn''t allocate PD for res init, err=-ENOMEM'
        fields: {status: -12}
      - fires: 'infiniband mlx5_0: mlx5_ib_dev_res_srq_init:3181:(pid 812): Couldn''t create SRQ 1 for res init, err=-ENOMEM'
        fields: {status: -12}
      - fires: 'infiniband mlx5_0: mlx5_ib_create_gsi:134:(pid 812): unable to create send CQ for GSI QP. error -ENOMEM'
        fields: {status: -12}
      - fires: 'infiniband mlx5_0: mlx5_ib_create_gsi:151:(pid 812): unable to create hardware GSI QP. error -ENOMEM'
        fields: {status: -12}
      - quiet: 'mlx5_core 0000:5e:00.1: firmware version: 16.35.2000'
      - fires: 'mlx5_core 0000:5e:00.0: probe_one:1986:(pid 2817): mlx5_pci_init failed with error code -22'
      - fires: 'mlx5_core 0000:5e:00.0: set_hca_cap:759:(pid 2817): handle_hca_cap failed'
      - fires: 'mlx5_core 0000:5e:00.0: mlx5_pci_init:940:(pid 2817): Failed mapping initialization segment, aborting'
      - fires: 'mlx5_core 0000:5e:00.0: Cannot enable PCI device, err=-22'
      - fires: 'mlx5_core 0000:5e:00.0: mlx5_init_once:1011:(pid 2817): failed to initialize irq table'
      - fires: 'mlx5_core 0000:5e:00.0: _mlx5e_probe:6455:(pid 2817): mlx5e_nic_profile init failed, -22'
      - fires: "mlx5_core 0000:5e:00.0: mlx5_cmd_enable:2353:(pid 2817): Driver cmdif rev(5) differs from firmware's(6)"
      - fires: 'mlx5_core 0000:5e:00.0: probe with driver mlx5_core failed with error -110'

  # ---- Heat, power, slot and cable ----

  - id: mlx5.hot
    kind: bus
    severity: warning
    if_cause: error
    match: '^{{mlx5}}High temperature on sensors'
    title: the adapter or a module is too hot
    points_to: host
    explanation: A sensor passed its warning threshold. If it gets hotter, the firmware shuts the adapter down.
    next: &cooling
      - 'Read the temperature: sensors; mget_temp -d {pci}'
      - Check the fans and the airflow over the card; its heat sink needs forced air.
    joins: *card
    tests:
      - fires: 'mlx5_core 0000:5e:00.1: temp_warn:171:(pid 0): High temperature on sensors with bit set 0 4'
      - quiet: *ones

  - id: mlx5.overheated
    kind: bus
    severity: critical
    event: mlx5.health-report
    when: state == 'hot'
    title: the adapter overheated
    points_to: host
    explanation: The firmware reported that the adapter is past its temperature limit. It may drop off the bus until power is cycled.
    next: *cooling
    recovered_by: *recovered
    gave_up_by: *abandoned
    joins: *card
    tests:
      - fires: 'mlx5_core 0000:5e:00.1: print_health_info:441:(pid 0): synd 0x10: High temperature'
      - quiet: *ones

  # Every function says this at probe, also on servers that work, so a boot has one finding.
  - id: mlx5.slot-power
    severity: info
    if_cause: warning
    match: &power '^{{mlx5}}Detected insufficient power on the PCIe slot \((?<watts>\d+)W\)'
    title: 'a slot offers less power than its adapter asks for{? ({watts} W)}'
    subject: mlx5
    fold_across: [watts]
    collect: {functions: '{pci}'}
    points_to: configuration
    explanation: >-
      The firmware may keep modules or ports off. Some boards advertise less than they supply, and then
      the adapter works.{? Reported by {functions}.}
    next: ['Read SlotPowerLimit, and try a 75 W slot if a port stays down: lspci -vvv{? -s {pci}}']
    causes:
      rules: [mlx5.module-error, mlx5.probe-failed]
      before: 2s
      same: [dev]
      when: cause.functions has effect.pci
    tests:
      - fires: &weak 'mlx5_core 0000:5e:00.1: mlx5_pcie_event:300:(pid 9): Detected insufficient power on the PCIe slot (27W).'
        title: a slot offers less power than its adapter asks for (27 W)
        severity: info
      - quiet: 'mlx5_core 0000:5e:00.1: mlx5_pcie_event:296:(pid 9): PCIe slot advertised sufficient power (75W).'

  - id: mlx5.poor-slot
    severity: warning
    match: *power
    preceded_by: {event: platform.slowest-link, same: [pci], within: 1m}
    replaces: mlx5.slot-power
    title: the slot of {pci} also offers only {watts} W
    points_to: host
    explanation: >-
      The slot gives both less power and a slower link than the adapter asks for. That suggests a riser,
      or a slot that is not meant for such a card.
    next: [Move the card to a full-width slot that supplies 75 W.]
    joins: {rules: platform.link-degraded, within: 1m}
    causes: {rules: [mlx5.module-error, mlx5.probe-failed]}
    tests:
      - fires: |
          mlx5_core 0000:5e:00.1: 16.000 Gb/s available PCIe bandwidth, limited by 2.5 GT/s PCIe x8 link at 0000:5d:00.0 (capable of 126.016 Gb/s with 8.0 GT/s PCIe x16 link)
          mlx5_core 0000:5e:00.1: mlx5_pcie_event:300:(pid 9): Detected insufficient power on the PCIe slot (27W).
      - quiet: *weak

  - id: mlx5.module-error
    kind: link
    severity: error
    match: '^{{mlx5}}Port module event ?\[error\]: module (?<module>\d+), (?:Cable error, )?(?<problem>.+)'
    title: 'module {module} cannot be used: {problem}'
    identity: [problem]
    explanation: The firmware turned off the cable or transceiver in this port, so the link stays down.
    next: ['Read the module''s type, power class and temperature: mlxlink -d {pci} -m', Try a cable that the adapter's firmware supports.]
    recovered_by: &plugged {match: '^{{mlx5}}Port module event: module \d+, Cable plugged', same: [pci]}
    tests:
      - fires: 'mlx5_core 0000:5e:00.1: port_module:250:(pid 0): Port module event[error]: module 1, Cable error, Power budget exceeded'
        title: 'module 1 cannot be used: Power budget exceeded'
      - quiet: &unplugged 'mlx5_core 0000:5e:00.1: Port module event: module 1, Cable unplugged'
      - fires: |
          mlx5_core 0000:5e:00.1: port_module:250:(pid 0): Port module event[error]: module 1, Cable error, Power budget exceeded
          mlx5_core 0000:5e:00.1: Port module event: module 1, Cable plugged
        outcome: recovered

  - id: mlx5.cable-unplugged
    kind: link
    severity: info
    match: '^{{mlx5}}Port module event: module (?<module>\d+), Cable unplugged'
    title: module {module} has no cable
    explanation: The cable was pulled, or the port has none. A port that is not used says this at each boot.
    next: [If the port should be in use seat the cable again.]
    recovered_by: *plugged
    tests:
      - fires: *unplugged
      - quiet: *up

  - id: mlx5.queue-timeout
    kind: timeout
    severity: error
    match:
      - '^{{mlx5net}}(?:TX timeout (?:detected|on queue)|RX timeout on channel|Failed to get min RX wqes)'
      - '^{{mlx5net}}Wait for (?:ICO)?SQ \S+ flush timeout'
    title: a queue of {netdev} stopped moving
    subject: '{netdev}'
    rdma: false
    explanation: >-
      The adapter completed nothing on an Ethernet queue for seconds. A lost interrupt, unending pause
      frames from the switch, or stuck firmware can each do this.
    next: ['Look for pause frames: ethtool -S {netdev} | grep pause', *health]
    outcome: unknown
    tests:
      - fires: 'mlx5_core 0000:5e:00.1 ens2: TX timeout detected'
      - quiet: *up
      - fires: 'mlx5_core 0000:5e:00.0 eth2: Wait for SQ 0x3 flush timeout (sq cc = 0x8, sq pc = 0x2)'
