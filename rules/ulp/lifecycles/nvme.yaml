# The life of NVMe over RDMA connections: drivers/nvme/host/rdma.c and drivers/nvme/target/rdma.c.
# The lines about a controller come from code that the other fabrics share.
format: 1

transports:
  nvme:
    label: NVMe
    active: host
    passive: target
    queues: true
    ports: 4420

events:
  # The host. Its CM lines are debug lines; the rest are always on.
  - name: nvme.cm
    match: '^nvme (?<ctrl>nvme\d+): [a-z ]+\((?<event>\d+)\): status (?<status>-?\d+|{{errname}}) id (?<id>{{ptr}})$'
    types: {event: int, status: int}
    cm: {transport: nvme, side: active, do: event}

  - name: nvme.queues
    match: '^nvme (?<ctrl>nvme\d+): creating (?<count>\d+) I/O queues'
    types: {count: int}
    cm: {transport: nvme, side: active, do: queues}

  - name: nvme.mapped
    match: '^nvme (?<ctrl>nvme\d+): mapped \d+/\d+/\d+ default/read/poll queues'
    cm: {transport: nvme, side: active, do: queues-up}
    examples:
      - 'nvme nvme0: mapped 8/0/2 default/read/poll queues.'

  - name: nvme.connected
    match: '^nvme (?<ctrl>nvme\d+): new ctrl: NQN "(?<nqn>[^"]*)"(?:, addr (?<address>[^\s,]+))?'
    cm: {transport: nvme, side: active, do: up}

  - name: nvme.reconnected
    match: '^nvme (?<ctrl>nvme\d+): Successfully reconnected'
    cm: {transport: nvme, side: active, do: up}

  # Before Linux 5.9 these start error recovery without a word.
  - name: nvme.troubled
    match:
      - '^nvme (?<ctrl>nvme\d+): I/O (?:tag )?\d+ .*QID \d+ timeout$'
      - '^nvme (?<ctrl>nvme\d+): \w+ for CQE 0x\S+ failed with status '
    cm: {transport: nvme, side: active, do: troubled}

  - name: nvme.recovering
    match: '^nvme (?<ctrl>nvme\d+): starting error recovery'
    cm: {transport: nvme, side: active, do: recovering}

  - name: nvme.reconnecting
    match: '^nvme (?<ctrl>nvme\d+): [Rr]econnecting in (?<seconds>\d+) seconds'
    types: {seconds: int}
    cm: {transport: nvme, side: active, do: reconnecting}

  - name: nvme.resetting
    match: '^nvme (?<ctrl>nvme\d+): resetting controller'
    cm: {transport: nvme, side: active, do: resetting}
    examples:
      - 'nvme nvme0: resetting controller due to AER'

  - name: nvme.removing
    match: '^nvme (?<ctrl>nvme\d+): Removing ctrl: NQN "(?<nqn>[^"]*)'
    cm: {transport: nvme, side: active, do: removing}

  # The host closes a queue whose Connect command failed before it prints "failed to connect
  # queue", so the command's own message must end the attempt.
  - name: nvme.attempt-failed
    match:
      - '^nvme (?<ctrl>nvme\d+): rdma connection establishment failed'
      - '^nvme (?<ctrl>nvme\d+): rdma_resolve_addr wait failed'
      - '^nvme (?<ctrl>nvme\d+): failed to connect queue: \d+'
      - '^nvme (?<ctrl>nvme\d+): Connect command failed'
      - '^nvme (?<ctrl>nvme\d+): Connect Invalid (?:Data|SQE) Parameter'
      - '^nvme (?<ctrl>nvme\d+): Connect for subsystem \S+ is not allowed'
    cm: {transport: nvme, side: active, do: failed}

  # The target.
  - name: nvmet.cm
    match: '^nvmet_rdma: [a-z ]+\((?<event>\d+)\): status (?<status>-?\d+|{{errname}}) id (?<id>{{ptr}})$'
    types: {event: int, status: int}
    cm: {transport: nvme, side: passive, do: event}

  - name: nvmet.closing
    match: '^nvmet_rdma: cm_id= ?(?<id>{{ptr}}) queue->state= \d'
    cm: {transport: nvme, side: passive, do: closing}
    examples:
      - 'nvmet_rdma: cm_id= 00000000a1b2c3d4 queue->state= 1'

  - name: nvmet.rejecting
    match: '^nvmet_rdma: rejecting connect request: '
    cm: {transport: nvme, side: passive, do: failed}

  - name: nvmet.created
    match:
      - '^nvmet: creating (?:\w+ )?controller (?<cntlid>\d+) for '
      - '^nvmet: Created (?:\w+ )?controller (?<cntlid>\d+) for '
    cm: {transport: nvme, side: passive, do: created, controller: cntlid}
    examples:
      - 'nvmet: creating nvm controller 3 for subsystem nqn.2014-08.org.example:disk1 for NQN nqn.2014-08.org.example:host1.'
      - 'nvmet: Created nvm controller 3 for subsystem nqn.2014-08.org.example:disk1 for NQN nqn.2014-08.org.example:host1.'

  - name: nvmet.expired
    match: '^nvmet: ctrl (?<cntlid>\d+) keep-alive timer \((?<seconds>\d+) seconds\) expired'
    types: {seconds: int}
    cm: {transport: nvme, side: passive, do: expired, controller: cntlid}

  - name: nvmet.stopped
    match: '^nvmet: ctrl (?<cntlid>\d+) stop keep-alive'
    cm: {transport: nvme, side: passive, do: stopped, controller: cntlid}
    examples:
      - 'nvmet: ctrl 3 stop keep-alive'
