# DPDK's mlx4 and mlx5 poll-mode drivers, which run on top of libibverbs.
format: 1

define:
  dpdk_mlx: '\b(?:(?:net|common|librte_pmd)_mlx[45]|mlx5_(?:net|common|pci)): (?:\S+\.c:\d+: \w+\(\): )?'

defaults:
  rdma: true

events:
  - name: verbs.no-device
    match: '{{dpdk_mlx}}(?:[Nn]o Verbs device matches|Verbs device not found|[Cc]annot list devices|[Cc]annot (?:access|use) device, )'
    fields: {library: DPDK}
    examples:
      - 'mlx5_common: No Verbs device matches PCI device 0000:5e:00.0, are kernel drivers loaded?'
  # The driver then tries the other way of mapping it.
  - name: dpdk.harmless
    match: '{{dpdk_mlx}}Failed to allocate (?:[RT]x )?DevX UAR \((?:BF|NC)\)'
    examples:
      - 'mlx5_common: Failed to allocate DevX UAR (BF)'

rules:
  - id: dpdk.library-missing
    kind: config
    severity: warning
    if_cause: error
    match: '{{dpdk_mlx}}[Cc]annot (?:load glue library|initialize (?:MLX5 common|PMD) due to missing run-time dependency)'
    title: DPDK's mlx driver could not load rdma-core
    explanation: The driver needs libibverbs and libmlx4 or libmlx5 at run time. This is harmless on a host with no such adapter.
    next: 'Install rdma-core with its providers, then check: ldconfig -p | grep -E "libibverbs|libmlx"'
    points_to: configuration
    tests:
      - fires: 'mlx5_common: Cannot load glue library: libmlx5.so.1: cannot open shared object file: No such file or directory'
      - quiet: &fine 'EAL: Probe PCI driver: mlx5_pci (15b3:101d) device: 0000:5e:00.1 (socket 0)'

  - id: dpdk.setup-failed
    kind: setup
    severity: error
    match:
      - '{{dpdk_mlx}}(?<what>[Pp]robe of PCI device {{pci}} aborted){{verbs_why}}'
      - '{{dpdk_mlx}}(?<what>Failed to (?:load driver|initialize device context|open IB device|initialize global MR|allocate (?:Tx |Rx )?DevX UAR(?! \((?:BF|NC)\))|create [\w ]+ using DevX|register umem)){{verbs_why}}'
      - '{{dpdk_mlx}}[Pp]ort \d+:? (?<what>[RT]x queue allocation failed|[RT]x queue \d+ \w+ creation failure|unable to allocate queue index|failed to set defaults flows|cannot (?:create|allocate) (?:CQ|WQ|QP) for drop queue){{verbs_why}}'
      - '{{dpdk_mlx}}(?:0x[0-9a-f]+: )?(?<what>(?:CQ|QP|WQ|MR|PD) (?:creation|allocation) failure|unable to allocate queue index){{verbs_why}}'
    title: 'DPDK''s mlx driver could not start: {what}{?: {reason}}'
    explanation: >-
      The kernel driver or the firmware refused to create something. The usual reasons are missing privileges
      (CAP_NET_RAW, CAP_NET_ADMIN, CAP_IPC_LOCK), too few huge pages, and an rdma-core or firmware older than this DPDK needs.
    next:
      - 'Look for the firmware''s reason, and check the versions: dmesg | tail; ibv_devinfo'
      - 'Log more: --log-level=pmd.*mlx*:debug'
    tests:
      - fires: 'mlx5_net: port 1 Rx queue allocation failed: Cannot allocate memory'
      - fires: 'net_mlx4: 0x5510: CQ creation failure: Cannot allocate memory'
      - fires: 'mlx5_net: Port 0 cannot allocate CQ for drop queue.'
      - fires: 'mlx5_net: Probe of PCI device 0000:5e:00.0 aborted due to proding failure of PF 1'
      - fires: 'mlx5_common: Failed to allocate DevX UAR (BF/NC)'
      - quiet: 'mlx5_pci: Failed to allocate Tx DevX UAR (BF)'
      - quiet: 'mlx5_net: port 1 cannot read device counters: No such file or directory'
      - quiet: *fine

  - id: dpdk.queue-error
    kind: completion
    severity: error
    match: 'Unexpected CQE error syndrome (?<synd>0x[0-9a-f]+) CQN = \d+'
    types: {synd: int}
    fields: {status: '{synd|syndrome-status}'}
    title: 'a DPDK mlx5 queue completed with an error: {status|wc-status or synd}'
    identity: [synd]
    explanation: The driver resets the queue and drops what was in it. A protection or length error usually means a freed, corrupt or unregistered mbuf.
    next: 'Read the dump that the driver wrote: ls /var/log/dpdk_mlx5_*'
    tests:
      - fires: 'Unexpected CQE error syndrome 0x04 CQN = 77 SQN = 310 wqe_counter = 9 wq_ci = 12 cq_ci = 3'
        title: 'a DPDK mlx5 queue completed with an error: local protection error'
      - quiet: *fine
