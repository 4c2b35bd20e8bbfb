# Faults in the life of a connection, on any transport. The events come from the CM tracker and
# are described in docs/reference/connections.md.
format: 1

defaults:
  rdma: true
  subject: '{ctrl or label}{? to {address}}'

codes:
  cm-unpaired:
    about: The ways in which a disconnect lacks its counterpart.
    values:
      expired:
        - &unseen never saw the disconnect of
        - One side closed the connection, and the other had logged no disconnect when its keep-alive timer ran out
      ended:
        - *unseen
        - One side closed the connection, and the other had logged no disconnect when it ended the connection itself
      reused:
        - *unseen
        - One side closed the connection, and the other had logged no disconnect when the controller connected again
      silence:
        - *unseen
        - One side closed the connection, and the other, whose CM events are in the log, logged no disconnect in time
      timeout:
        - got no reply to the disconnect of
        - This side sent a disconnect request, and its retries ran out
      never-established:
        - saw a disconnect, but no finished connect, for
        - The log holds the whole connect of this controller, and this id was never established in it

# No event has a field named `absent`: it leaves out the part of a template that it stands in.
rules:
  # ---- Closing ----

  - id: cm.unpaired-disconnect
    kind: lost
    severity: error
    event: cm.unpaired
    fields:
      fault: "{why in ['timeout', 'never-established'] ? why : 'unseen'}"
    identity: [transport, side, fault]
    # When one disconnect times out they all do, each on a line of its own.
    subject: "{ctrl or label}{? to {address}}{? queue {fault == 'timeout' ? absent : qid}}"
    title: >-
      the {who} {why|cm-unpaired}
      {?{queues > 1 ? queues : absent} queues of }{ctrl or label}{? to {address}}{? queue {fault == 'timeout' ? absent : qid}}
    fold_across: [queues]
    explanation: >-
      {why|cm-unpaired.meaning}. A CM message was lost, or a CM handler did not run. A side that is
      not told of a disconnect keeps the queue pair and its memory until something else frees them.
    next:
      - 'See what is left over, on both machines: rdma resource show cm_id; rdma resource show qp'
      - &cm_counters >-
        Compare what the connection manager sent and received on the two machines:
        grep . /sys/class/infiniband/*/ports/*/cm_{{tx,rx}}_*/*
      - &trace 'Trace the next attempt on both machines: trace-cmd record -e rdma_cma -e ib_cma'
    outcome: unknown
    withdrawn_by: {event: cm.late, when: "awaited == 'disconnect' and in_time", same: [transport, address, ctrl, qid]}
    recovered_by: {event: cm.late, when: "awaited == 'disconnect'", same: [transport, address, ctrl, qid]}
    joins: {rules: cm.unpaired-disconnect, within: 15s}
    tests:
      - fires: |
          [ 40.100000] nvme nvme3: address resolved (0): status 0 id 00000000aaaa0001
          [ 40.101000] nvme nvme3: route resolved  (2): status 0 id 00000000aaaa0001
          [ 40.102000] nvmet_rdma: connect request (4): status 0 id 00000000bbbb0001
          [ 40.103000] nvme nvme3: established (9): status 0 id 00000000aaaa0001
          [ 40.104000] nvmet_rdma: established (9): status 0 id 00000000bbbb0001
          [ 41.000000] nvme nvme3: Removing ctrl: NQN "nqn.2025-03.org.example:scratch"
          [ 55.000000] loop4: detected capacity change from 0 to 8192
        title: the target never saw the disconnect of nvme3 queue 0
        fields: {qid: 0, why: silence}
      - fires: 'nvme nvme3: disconnected (10): status -110 id 00000000aaaa0001'
        title: the host got no reply to the disconnect of nvme3
      - fires: |
          nvme nvme3: address resolved (0): status 0 id 00000000aaaa0001
          nvme nvme3: route resolved  (2): status 0 id 00000000aaaa0001
          nvme nvme3: established (9): status 0 id 00000000aaaa0001
          nvme nvme3: creating 1 I/O queues.
          nvme nvme3: disconnected (10): status 0 id 00000000aaaa0007
        fields: {why: never-established}
      - quiet: |
          [ 40.100000] nvme nvme3: address resolved (0): status 0 id 00000000aaaa0001
          [ 40.101000] nvme nvme3: route resolved  (2): status 0 id 00000000aaaa0001
          [ 40.102000] nvmet_rdma: connect request (4): status 0 id 00000000bbbb0001
          [ 40.103000] nvme nvme3: established (9): status 0 id 00000000aaaa0001
          [ 40.104000] nvmet_rdma: established (9): status 0 id 00000000bbbb0001
          [ 41.000000] nvme nvme3: Removing ctrl: NQN "nqn.2025-03.org.example:scratch"
      - quiet: 'nvme nvme3: disconnected (10): status 0 id 00000000aaaa0007'

  - id: cm.disconnect-unconfirmed
    severity: info
    event: cm.unconfirmed
    identity: [transport, side]
    subject: '{ctrl or label}{? to {address}}{? queue {qid}}'
    title: >-
      the {who} closed {?{queues > 1 ? queues : absent} queues of }{ctrl or label}{? to {address}}{? queue {qid}}
      without waiting for the reply
    fold_across: [queues]
    explanation: >-
      This is normal. The side that starts a disconnect logs it only if the reply arrives before it
      has destroyed the id, and the driver does not wait.
    next:
      - Nothing needs doing.
    tests:
      - fires: |
          [ 40.100000] nvme nvme3: address resolved (0): status 0 id 00000000aaaa0001
          [ 40.101000] nvme nvme3: route resolved  (2): status 0 id 00000000aaaa0001
          [ 40.103000] nvme nvme3: established (9): status 0 id 00000000aaaa0001
          [ 41.000000] nvme nvme3: Removing ctrl: NQN "nqn.2025-03.org.example:scratch"
          [ 55.000000] loop4: detected capacity change from 0 to 8192
        subject: nvme3 queue 0
      - quiet: |
          [ 40.103000] nvme nvme3: established (9): status 0 id 00000000aaaa0001
          [ 41.000000] nvme nvme3: Removing ctrl: NQN "nqn.2025-03.org.example:scratch"
          [ 41.050000] nvme nvme3: disconnected (10): status 0 id 00000000aaaa0001
          [ 55.000000] loop4: detected capacity change from 0 to 8192

  - id: cm.unexpected-disconnect
    kind: lost
    severity: error
    event: cm.dropped
    identity: [transport]
    title: >-
      the {peer} closed the connection of {ctrl or label}{? to {address}}
      {connecting ? 'while it was being set up' : 'while it was in use'}
    points_to: peer
    explanation: >-
      A disconnect arrived that the {who} had not asked for, and the {who} had to give up the
      connection. The {peer} was stopped or reconfigured, or it ended the session after an error or
      a timeout of its own.
    next:
      - Read the {peer}'s log at this time for a restart, a removed port or an expired keep-alive.
    recovered_by: &up {event: cm.up, same: [transport, address, ctrl]}
    gave_up_by: &removed {event: nvme.removing, fields: {transport: nvme}, same: [transport, ctrl]}
    tests:
      - fires: |
          nvme nvme3: disconnected (10): status 0 id 00000000aaaa0001
          nvme nvme3: starting error recovery
          nvme nvme3: Successfully reconnected (1 attempts)
        title: the target closed the connection of nvme3 while it was in use
        outcome: recovered
      - fires: |
          CIFS: VFS: RDMA transport established
          CIFS: VFS: smbd_conn_upcall:190 event=10 status=0
          CIFS: VFS: smbd_reconnect:1390 reconnecting rdma session
      # A reset through sysfs.
      - quiet: |
          nvme nvme3: disconnected (10): status 0 id 00000000aaaa0001
          nvme nvme3: address resolved (0): status 0 id 00000000aaaa0002
      - quiet: |
          nvme nvme3: starting error recovery
          nvme nvme3: disconnected (10): status 0 id 00000000aaaa0001
          nvme nvme3: Reconnecting in 10 seconds...

  - id: cm.teardown-stalled
    kind: hang
    severity: error
    event: cm.stuck
    identity: [transport, phase]
    title: 'closing a connection of {ctrl or label}{? to {address}} stalled at "{phase}"'
    explanation: >-
      The {who} announced this step and logged no other for {seconds} s. The steps wait without a
      time limit for the {peer}'s reply, or for the adapter to hand back posted work.
    next:
      - 'See where it waits: echo w > /proc/sysrq-trigger'
      - 'Check the link and the queue pair''s state: rdma link; rdma resource show qp'
    follows: {rules: [link, lost, completion, adapter], within: 5m}
    causes: {rules: [hang, io], within: 5m, inferred: true}
    withdrawn_by: {event: cm.late, when: "awaited == 'step' and in_time", same: [endpoint]}
    recovered_by: {event: cm.late, when: "awaited == 'step'", same: [endpoint]}
    tests:
      - fires: |
          [ 70.000000] CIFS: VFS: smbd_destroy:1300 destroying rdma session
          [ 70.001000] CIFS: VFS: smbd_destroy:1310 destroying qp
          [ 95.000000] loop4: detected capacity change from 0 to 8192
        title: closing a connection of SMB Direct stalled at "destroying qp"
      - quiet: |
          [ 70.000000] CIFS: VFS: smbd_destroy:1300 destroying rdma session
          [ 70.001000] CIFS: VFS: smbd_destroy:1310 destroying qp
          [ 70.020000] CIFS: VFS: smbd_destroy:1370 rdma session destroyed
          [ 95.000000] loop4: detected capacity change from 0 to 8192

  # ---- Connecting ----

  - id: cm.connect-rejected
    kind: refused
    severity: error
    event: cm.failure
    when: event == 8
    identity: [transport, side, status]
    title: >-
      the {peer} rejected the connection of {ctrl or label}{? to {address}}:
      {(status < 0 ? status|errno : status|cm-reject) or status}
    points_to: peer
    explanation: >-
      The {peer}'s machine is reachable, and refused{?:
      {status < 0 ? status|errno.meaning : status|cm-reject.meaning}}.
    next:
      - &listening 'On the side that listens, check the address and port: rdma resource show cm_id'
      - >-
        {ctrl like 'nvme*' and status == 8 ?
        'A port listens only while it has a subsystem: ls /sys/kernel/config/nvmet/ports/*/subsystems' :
        'Read the log of the other end for the reason.'}
    recovered_by: *up
    gave_up_by: *removed
    tests:
      - fires: 'nvme nvme3: rejected (8): status 8 id 00000000aaaa0001'
        title: 'the target rejected the connection of nvme3: invalid service id'
      - quiet: 'CIFS: VFS: smbd_conn_upcall:190 event=8 status=8'

  - id: cm.peer-unreachable
    kind: unreachable
    severity: error
    event: cm.failure
    when: event in [1, 3, 7]
    identity: [transport, side, event, connecting]
    title: >-
      {ctrl or label}{? to {address}} {connecting ? 'cannot reach' : 'can no longer reach'} the {peer}:
      {event == 1 ? 'its address does not resolve' : event == 3 ? 'no route' : 'no answer'}{? ({status|errno})}
    explanation: >-
      The connection manager reported "{event|cm-event}"{?: {event|cm-event.meaning}}.
      {connecting ? 'No connection was made.' : 'The connection was established, so the path or the peer has failed since.'}
    next:
      - 'Check the link and the route on both machines: rdma link; ip route get ADDRESS; ip neigh'
      - If ping works, check that UDP port 4791 passes for RoCE, and that the MTU and VLAN agree.
      - 'Test RDMA by itself: rping -s on one machine, and rping -c -a ADDRESS -C 1 on the other.'
    causes:
      # The verdict on a request that got no answer comes up to two minutes after it.
      - {rules: cm.connect-stalled, within: 1s, before: 3m, when: cause.connecting}
      - {rules: [timeout, lost, flush, io], within: 30s, when: not cause.connecting}
    recovered_by: *up
    gave_up_by: *removed
    tests:
      - fires: 'nvme nvme3: address error (1): status -113 id 00000000aaaa0001'
        title: 'nvme3 cannot reach the target: its address does not resolve (EHOSTUNREACH)'
      - fires: |
          nvme nvme3: established (9): status 0 id 00000000aaaa0001
          nvme nvme3: unreachable (7): status -110 id 00000000aaaa0001
        title: 'nvme3 can no longer reach the target: no answer (ETIMEDOUT)'
      - quiet: 'nvme nvme3: address resolved (0): status 0 id 00000000aaaa0001'

  - id: cm.connect-failed
    kind: connect
    severity: error
    event: cm.failure
    when: event == 6
    identity: [transport, side, status]
    title: 'the handshake of {ctrl or label}{? to {address}} with the {peer} failed: {status|errno or status}'
    explanation: >-
      The two sides had begun to connect, and a later step failed, such as moving the queue pair to
      its ready state or sending the last message of the handshake.
    next:
      - Look just before this for an error from the adapter's driver, and read the {peer}'s log.
      - *trace
    recovered_by: *up
    gave_up_by: *removed
    tests:
      - fires: 'nvme nvme3: connect error (6): status -22 id 00000000aaaa0001'
        title: 'the handshake of nvme3 with the target failed: EINVAL'
      - quiet: 'nvme nvme3: established (9): status 0 id 00000000aaaa0001'

  - id: cm.connect-stalled
    kind: connect
    severity: error
    event: cm.stall
    identity: [transport, resolved]
    title: >-
      {ctrl or label}{? to {address}}{? queue {qid}} got no
      {resolved ? 'answer to its connect request' : 'route to its peer'}{? for {seconds} s}
    fold_across: [qid, seconds]
    explanation: >-
      The address resolved, and then the connect went no further. A healthy one takes milliseconds.
      The connection manager repeats a request for more than a minute before it gives up.
    next:
      - Check that UDP port 4791 passes for RoCE, and on InfiniBand that a subnet manager runs.
      - *cm_counters
      - *listening
    causes: {rules: [connect, reconnect], within: 3m}
    withdrawn_by: {event: cm.late, when: "awaited == 'answer' and in_time", same: [endpoint]}
    recovered_by: [{event: cm.late, when: "awaited == 'answer'", same: [endpoint]}, *up]
    gave_up_by: *removed
    tests:
      - fires: |
          [ 40.100000] nvme nvme3: address resolved (0): status 0 id 00000000aaaa0001
          [ 40.101000] nvme nvme3: route resolved  (2): status 0 id 00000000aaaa0001
          [ 55.000000] loop4: detected capacity change from 0 to 8192
        title: nvme3 queue 0 got no answer to its connect request for 10 s
      - quiet: |
          [ 40.100000] nvme nvme3: address resolved (0): status 0 id 00000000aaaa0001
          [ 40.101000] nvme nvme3: route resolved  (2): status 0 id 00000000aaaa0001
          [ 45.000000] loop4: detected capacity change from 0 to 8192
      - fires: |
          [ 40.100000] nvme nvme3: address resolved (0): status 0 id 00000000aaaa0001
          [ 40.101000] nvme nvme3: route resolved  (2): status 0 id 00000000aaaa0001
          [ 55.000000] nvme nvme3: established (9): status 0 id 00000000aaaa0001
          [ 55.100000] nvme nvme3: creating 2 I/O queues.
          [ 55.200000] nvme nvme3: address resolved (0): status 0 id 00000000aaaa0002
          [ 55.201000] nvme nvme3: route resolved  (2): status 0 id 00000000aaaa0002
          [ 70.000000] loop4: detected capacity change from 0 to 8192
        title: nvme3 got no answer to its connect request for 10 s
        count: 2

  # ---- The device ----

  - id: cm.device-removal
    kind: lost
    severity: error
    event: cm.failure
    when: event == 11
    identity: [transport, side]
    title: the RDMA device under {ctrl or label}{? to {address}} was removed
    points_to: host
    explanation: >-
      The device went away while it had connections, and they went with it. Its driver was unloaded
      or reset the adapter, or the device was unplugged or deleted.
    next:
      - 'See which devices are left: rdma link'
      - Look just before this for a firmware or PCIe error, and for who unloaded the driver.
    recovered_by: *up
    gave_up_by: *removed
    tests:
      - fires: 'nvmet_rdma: device removal (11): status 0 id 00000000bbbb0001'
      - fires: 'CIFS: VFS: smbd_conn_upcall:190 event=11 status=0'
      - quiet: 'nvmet_rdma: timewait exit (15): status 0 id 00000000bbbb0001'
