# Soft-RoCE: drivers/infiniband/sw/rxe. Its port state is in port.yaml.
format: 1

define:
  # Up to 6.1 the module's name and perhaps a function; later the device, an object and a function.
  rxe: '(?:rdma_rxe: |rxe: |(?:infiniband )?(?<dev>(?=[\w.-]*?rxe)[\w.-]+): )(?:qp#(?<qp>\d+) |[a-z]{2,3}#\d+ )?(?:\w+: +)?'
  # A device can have any name, but then the object or the function gives rxe away.
  rxeobject: '(?:infiniband )?(?<dev>[\w.-]+): (?:qp#(?<qp>\d+) |[a-z]{2,3}#\d+ |(?=rxe_))(?:\w+: +)?'

defaults:
  subject: "{dev or 'rxe'}"
  rdma: true

events:
  # The wording of old kernels.
  - name: port.active
    match: '^rdma_rxe: set (?<dev>\S+) active$'
    examples:
      - 'rdma_rxe: set rxe0 active'
  - name: port.lost
    match: '^rdma_rxe: set (?<dev>\S+) down$'
    examples:
      - 'rdma_rxe: set rxe0 down'
  - name: rxe.harmless
    match:
      - '^rdma_rxe: (?:loaded|unloaded|added \S+ to |ignoring netdev event|\S+ changed mtu)'
      - '^rdma_rxe: IPv6 is not supported'
      - '^infiniband \S+: added \S+$'
      # Packets still in flight when a queue pair is destroyed.
      - '^{{rxe}}no qp matches qpn'
    examples:
      - 'rdma_rxe: unloaded'
      - 'rdma_rxe: IPv6 is not supported, can not create a UDPv6 socket'
      - 'infiniband rxe0: added eth2'
      - 'rdma_rxe: no qp matches qpn 0x19c'

rules:
  - id: rxe.bad-key
    kind: protocol
    severity: error
    match:
      - '^{{rxe}}(?<problem>no M[RW] matches rkey|No M[RW] for (?:r?key))\s+(?<key>\w+)'
      - '^{{rxe}}(?:wr key|key =) \(?(?<key>\w+)\)? (?<problem>doesn''t match|has wrong index)'
      - '^{{rxe}}mr->lkey = (?<key>\w+) (?<problem>not free)'
      - '^{{rxe}}(?<problem>mr not in valid state|range violation|crosses page boundary|MW doesn''t have an MR|Attempt to invalidate an MR while bound|qp->pd and mr->pd don''t match|mr->type \(\d+\) is wrong type)'
    title: 'rxe refused a memory key{? {key}}: {problem or shape}'
    fold_across: [key, problem]
    fields: {shape: '{problem|shape}'}
    identity: [shape]
    explanation: >-
      A request named a key that is unknown, stale or does not cover the access. The queue pair goes
      into error, and a remote requester sees a remote access error.
    next:
      - Check whether the region was invalidated or freed while a request still used it.
      - Try the same test over siw; if it passes there, suspect rxe's key handling in this kernel.
      - &debug 'Log each check: echo ''module rdma_rxe +p'' > /sys/kernel/debug/dynamic_debug/control'
    tests:
      - fires: 'rdma_rxe: check_rkey: no MR matches rkey 0x4c21'
      - fires: 'rdma_rxe: rxe_invalidate_mr: No MR for key 0x77a'
      - fires: 'rxe0: mr#4 rxe_reg_fast_mr: mr->lkey = 0x4c21 not free'
      - fires: |
          rdma_rxe: check_rkey: no MR matches rkey 0x4c21
          rdma_rxe: check_rkey: no MR matches rkey 0x4d22
        count: 2
        title: 'rxe refused a memory key: no MR matches rkey'
      - quiet: 'rdma_rxe: loaded'
      - fires: 'rxe0: mr#17 rxe_reg_fast_mr: key = 0x3 has wrong index mr->lkey = 0x8'
      - fires: 'rxe0: mr#17 rxe_invalidate_mr: Attempt to invalidate an MR while bound to MWs'

  # Old kernels also print this when a connection is closed in the ordinary way.
  - id: rxe.qp-error
    kind: async
    severity: info
    match: '^{{rxe}}moved to error state'
    title: 'rxe put a queue pair{? ({qp})} in error'
    fold_across: [qp]
    explanation: The queue pair's remaining work is flushed. The reason, if there is one, comes just before.
    next: [*debug]
    tests:
      - fires: 'rdma_rxe: qp#23 moved to error state'
      - fires: |
          rdma_rxe: qp#23 moved to error state
          rdma_rxe: qp#24 moved to error state
        count: 2
      - quiet: 'rdma_rxe: unloaded'

  - id: rxe.completion-error
    kind: completion
    severity: error
    match: '^{{rxeobject}}non-flush error status = (?<status>\d+)'
    types: {status: int}
    title: 'a work request on {dev} failed: {status|wc-status or status}'
    identity: [status]
    explanation: 'It completed with status {status}{?: {status|wc-status.meaning}}.'
    next:
      - 'Look for retries and sequence errors on both ends: rdma statistic show'
      - *debug
    tests:
      - fires: 'infiniband soft0: qp#31 make_send_cqe: non-flush error status = 12'
        fields: {qp: 31, dev: soft0}
      - quiet: 'infiniband soft0: added eth3'

  - id: rxe.request-failed
    kind: protocol
    severity: error
    match:
      - '^{{rxeobject}}(?<problem>(?:send )?queue full|bad wr opcode|unsupported wr opcode|num_sge > max_sge|message length too long|atomic length != 8|misaligned atomic address|opcode doesn''t support inline data|inline length too big|qp not ready to send|qp has been destroyed)'
      - '^rdma_rxe: (?:qp#(?<qp>\d+) |\w+: )?(?<problem>[Uu]nexpected (?:nak|opcode|send wqe opcode)|Failed (?:no address vector|allocating skb|sending \w+)|invalid num_sge|invalid sgid index|invalid network type|Unable to find AH|PDs don''t match|failed crc calculation|state -> SQE)'
    title: 'rxe could not carry out a request: {problem}'
    identity: [problem]
    explanation: >-
      A work request broke a limit of its queue, or a packet for it could not be built or sent. A full
      queue means that more was posted than its owner had sized it for.
    next:
      - 'See the queue pair''s state and owner: rdma resource show qp'
      - *debug
    tests:
      - fires: 'infiniband rxe2: cq#4 rxe_cq_post: queue full'
      - fires: 'rdma_rxe: Failed sending ack'
      - quiet: 'rdma_rxe: no qp matches qpn 0x2c'

  - id: rxe.packet-dropped
    severity: warning
    match:
      - '^{{rxe}}(?<problem>bad ICRC) from (?<peer>\S+)'
      - '^{{rxe}}(?<problem>no route to)'
      - '^rdma_rxe: (?<problem>bad [pq]key|(?:bad|unsupported) qp type|bad tver|no grh for mcast|(?:(?:source|dst) addr|port) \S+ != qp)'
    title: 'rxe dropped a packet{? from {peer}}: {problem or shape}'
    fold_across: [peer, problem]
    fields: {shape: '{problem|shape}'}
    identity: [shape]
    explanation: >-
      The packet failed a check or had no route. A bad ICRC means that its headers or data changed on
      the way, as they do through NAT.
    next: ['Look at the packets on both ends: tcpdump -nv udp port 4791']
    causes: {rules: [completion, timeout, unreachable], inferred: true}
    tests:
      - fires: 'rdma_rxe: bad ICRC from 192.0.2.8'
      - fires: 'rdma_rxe: source addr 192.0.2.8 != qp dst addr 192.0.2.9'
      - fires: 'rxe0: qp#17 rxe_find_route4: no route to 192.0.2.8'
      - fires: |
          rdma_rxe: bad ICRC from 192.0.2.8
          rdma_rxe: bad ICRC from 192.0.2.9
        count: 2
      - quiet: 'rdma_rxe: no qp matches qpn 0x2c'

  - id: rxe.create-failed
    kind: resource
    severity: error
    match:
      - '^{{rxeobject}}(?<problem>[Uu]nable to (?:allocate|create) [\w ]+|do_mmap_info failed|malformed udata|(?:access|flags) (?:= )?\w+ not supported)'
      - '^rdma_rxe: (?:\w+: )?(?<problem>[Uu]nable to (?:pin memory|allocate|create|get virtual|find pending mmap)[a-z ]*?)(?: err = (?<error>-?\d+|{{errname}}))?$'
      - '^rdma_rxe: (?<problem>(?:cqe|max_wr|max_sge|srq_limit) ?\(-?\d+\) [<>].*|invalid (?:send|recv) (?:wr|sge) = .*|invalid max inline data.*|err (?:-?\d+|{{errname}}) from \w+|mmap region is larger.*|mr type .* not supported)'
    types: {error: int}
    title: 'rxe could not create an object: {problem or shape}{? ({error|errno})}'
    fold_across: [problem]
    fields: {shape: '{problem|shape}'}
    identity: [shape]
    joins: {rules: rxe.create-failed}
    explanation: The caller asked for more than rxe allows, or memory for it could not be had or pinned.
    next:
      - 'Compare the request with the device''s limits: ibv_devinfo -v'
      - 'Check the limit on locked memory: ulimit -l'
    tests:
      - fires: 'rdma_rxe: rxe_mr_init_user: Unable to pin memory region err = -12'
      - quiet: 'rdma_rxe: loaded'
      - fires: 'rxe0: mr#17 rxe_bind_mw: access 0x3 not supported'
      - fires: 'rdma_rxe: invalid max inline data = 1024 > 512'

  - id: rxe.setup-failed
    kind: setup
    severity: error
    match:
      - '^rdma_rxe: (?:\w+: )?(?<problem>[Ff]ailed to (?:add \S+|create .*(?:tunnel|socket)|register netdev notifier|init crc32 algorithm|allocate crc algorithm)|rxe creation allowed on top of a real device only)'
      - '^rdma_rxe: (?<problem>rxe_register_device failed) with error (?<error>-?\d+|{{errname}})'
    types: {error: int}
    title: 'rxe could not be set up: {problem or shape}{? ({error|errno})}'
    fold_across: [problem]
    fields: {shape: '{problem|shape}'}
    identity: [shape]
    points_to: configuration
    subject: rxe
    joins: {rules: rxe.setup-failed}
    explanation: >-
      rxe needs UDP port 4791, an unused device name, and an interface that is not a VLAN. For a VLAN,
      add it on the parent interface.
    next:
      - 'See what exists already: rdma link show; ss -uln sport = :4791'
    tests:
      - fires: 'rdma_rxe: rxe_newlink: failed to add eth7'
      - quiet: 'rdma_rxe: IPv6 is not supported, can not create a UDPv6 socket'
      - fires: 'rdma_rxe: rxe_register_device failed with error -22'

  - id: rxe.already-configured
    severity: info
    match:
      # In this order, or the function's name is taken for the device's.
      - '^{{rxeobject}}already configured on (?<netdev>\S+)'
      - '^{{rxe}}already configured on (?<netdev>\S+)'
    title: '{netdev} already has an rxe device'
    explanation: A second device on one interface is refused. The first goes on working.
    next: ['Find its name: rdma link show']
    tests:
      - fires: 'rdma_rxe: already configured on eth7'
      - fires: 'soft0: rxe_newlink: already configured on eth7'
        fields: {dev: soft0}
      - quiet: 'infiniband rxe1: added eth7'

  - id: rxe.objects-leaked
    severity: warning
    match: '^rdma_rxe: (?:rxe-)?(?<object>\w+) pool destroyed with unfree''d elem'
    title: rxe was removed with objects still in use
    collect: {objects: '{object}'}
    points_to: kernel
    explanation: >-
      A reference to each ({objects}) was never dropped. Their memory is lost, and anything that still
      uses them can crash the kernel.
    next: ['Before removing the device, see what is left on it: rdma resource show']
    outcome: unknown
    subject: rxe
    tests:
      - fires: "rdma_rxe: rxe-mr pool destroyed with unfree'd elem"
      - quiet: 'rdma_rxe: unloaded'
