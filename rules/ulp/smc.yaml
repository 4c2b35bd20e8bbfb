# SMC-R: net/smc. It logs routine changes at warning level, and does not say why a link went away.
format: 1

define:
  smc-group: 'smc: SMC-R lg (?<group>\S+) (?:net \d+ )?'

defaults:
  subject: 'link group {group}'
  rdma: true

events:
  - name: smc.redundant
    match: '^{{smc-group}}state changed: (?:SYMMETRIC|ASYMMETRIC)'
  - name: smc.harmless
    match:
      - '^{{smc-group}}(?:link (?:added|removed): |state changed: |dropped parallel LLC msg)'
      - '^(?:smc: adding|smc: removing) (?:ib|smcd|net) device '
      - '^smc: +(?:ib|smcd|net) device .* pnetid\b'
    examples:
      - 'smc: removing smcd device 0000:00:00.0'
      - 'smc: smcd device 0000:00:00.0 erased user defined pnetid NET1'

rules:
  - id: smc.redundancy-lost
    kind: lost
    severity: warning
    match: '^{{smc-group}}state changed: SINGLE'
    preceded_by: {event: smc.redundant, same: [group]}
    title: 'SMC-R link group {group} is down to one link'
    explanation: It had a second link, which failed or was taken away. Its connections go on, but will not survive the loss of this one.
    next: ['See the links and their ports: smcr -d linkgroup link-show; smcr device']
    recovered_by: {event: smc.redundant, same: [group]}
    tests:
      - fires: |
          smc: SMC-R lg 00000300 net 1 state changed: SYMMETRIC, pnetid NETA
          smc: SMC-R lg 00000300 net 1 state changed: SINGLE, pnetid NETA
      - quiet: &single 'smc: SMC-R lg 00000300 state changed: SINGLE, pnetid NETA'

  - id: smc.protocol-violation
    kind: protocol
    severity: error
    match: '^{{smc-group}}LLC protocol violation: llc_type (?<type>\d+)'
    title: 'the peer of SMC-R link group {group} sent a control message of unknown type {type}'
    identity: [type]
    points_to: peer
    explanation: The link group is terminated, and its connections with it.
    next: ['Compare the SMC versions of both ends: smcr info']
    tests:
      - fires: 'smc: SMC-R lg 00000300 net 1 LLC protocol violation: llc_type 77'
      - quiet: *single

  - id: smc.unexpected-message
    kind: protocol
    severity: warning
    match: '^{{smc-group}}dropped unexpected LLC msg: msg (?<type>\d+) exp (?<expected>\d+)'
    title: 'SMC-R link group {group} got control message {type} while it waited for {expected}'
    identity: [type, expected]
    explanation: The message was dropped, so adding a link or confirming a key may have failed. This is logged only once.
    next: ['See whether links are missing or sockets fell back to TCP: smcr linkgroup link-show; smcss -a']
    tests:
      - fires: 'smc: SMC-R lg 00000300 net 1 dropped unexpected LLC msg: msg 4 exp 2 flow 2 role 0 flags 0'
      - quiet: *single

  - id: smc.init-failed
    kind: setup
    severity: error
    match: '^(?:smc_init|smc_inet_init): (?<what>.+) fails with (?<error>-?\d+|{{errname}})'
    title: 'the smc module could not start: {what} failed with {error|errno or error}'
    subject: smc
    identity: [what]
    rdma: what == 'ib_register'
    explanation: SMC sockets cannot be made until the module loads.
    next: ['Try again and read the error: modprobe -v smc']
    tests:
      - fires: 'smc: smc_init: ib_register fails with -12'
      - quiet: 'smc: adding ib device mlx5_1 with port count 1'
