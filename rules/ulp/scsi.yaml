# What a transport's fault causes above it: iSCSI, the SRP transport class, SCSI, the block layer,
# multipath and file systems. TCP and local disks print the same, so only the SRP lines say `rdma`.
format: 1

define:
  iscsiconn: 'connection(?<session>\d+):\d+'
  iscsid: '(?:iscsid(?:\[\d+\])?: )?'
  scsidev: '(?:sd|scsi) (?<device>(?<hostno>\d+):\d+:\d+:\d+): (?:\[(?<disk>\w+)\] )?(?:tag#\d+ )?'
  # Not floppies, optical drives or loop devices, whose errors are part of a healthy boot.
  scsidisk: '(?<disk>sd[a-z]+|dm-\d+|md\d+|rnbd\d+)(?:p?\d+)?'

rules:
  # ---- The iSCSI initiator ----

  - id: iscsi.ping-timeout
    kind: timeout
    severity: error
    match:
      - '^{{iscsiconn}}: ping timeout of (?<seconds>\d+) secs expired'
      - '^{{iscsid}}Nop-out timedout after (?<seconds>\d+) seconds on connection (?<session>\d+):'
    types: {seconds: int}
    fields: &session {ctrl: 'session{session}'}
    title: the target of iSCSI {ctrl} did not answer a ping{? for {seconds} s}
    subject: '{ctrl}'
    fold_across: [seconds]
    lasted: seconds
    explanation: >-
      The target or the path to it is gone, or too busy to answer, so the initiator drops the
      connection. Only iscsid logs a recovery: the kernel does not.
    next:
      - &state 'See the transport, the portal and whether it logged in again: iscsiadm -m session -P 1'
      - Read the target's log for the seconds before this; if it has nothing, suspect the path.
    joins: {rules: iscsi.ping-timeout, within: 10s, same: [dev]}
    outcome: unknown
    recovered_by: &back {event: iscsi.recovered, same: [ctrl]}
    tests:
      - fires: |
          connection6:0: ping timeout of 10 secs expired, recv timeout 10, last rx 100, last ping 200, now 300
          iscsid: connection6:0 is operational after recovery (3 attempts)
        outcome: recovered
      - quiet: 'iscsid: connection6:0 is operational now'
      - fires: |
          connection6:0: ping timeout of 10 secs expired, recv timeout 10, last rx 100, last ping 200, now 300
          connection6:0: ping timeout of 5 secs expired, recv timeout 5, last rx 400, last ping 500, now 600
        count: 2
      - fires: 'iscsid: Nop-out timedout after 5 seconds on connection 3:0 state (3). Dropping session.'

  - id: iscsi.connection-error
    kind: lost
    severity: error
    match: &connerror
      - '^{{iscsiconn}}: (?:iscsi: )?detected conn error \((?<code>\d+)\)'
      - '^{{iscsid}}Kernel reported iSCSI connection (?<session>\d+):\d+ error \((?<code>\d+)'
    types: &code {code: int}
    fields: *session
    when: not (code in [1018, 1020])
    title: 'the connection of iSCSI {ctrl} broke: {code|iscsi-error or code}'
    subject: '{ctrl}'
    identity: [code]
    explanation: 'The error is {code}{?: {code|iscsi-error.meaning}}. I/O waits while iscsid logs in again.'
    next: [*state, 'See why a new login fails: journalctl -u iscsid']
    joins: {rules: iscsi.connection-error, within: 10s, same: [dev]}
    outcome: unknown
    recovered_by: *back
    tests:
      - fires: 'connection6:0: detected conn error (1021)'
        title: 'the connection of iSCSI session6 broke: session reset'
      - quiet: &closed 'connection6:0: detected conn error (1020)'
      - fires: 'iscsid: Kernel reported iSCSI connection 3:0 error (1011 - ISCSI_ERR_CONN_FAILED: iSCSI connection failed) state (3)'

  - id: iscsi.connection-closed
    kind: lost
    severity: info
    if_cause: error
    match: *connerror
    types: *code
    fields: *session
    when: code in [1018, 1020]
    title: 'the connection of iSCSI {ctrl} ended: {code|iscsi-error}'
    subject: '{ctrl}'
    identity: [code]
    explanation: Logouts and login redirects end this way too, so it matters only if I/O then fails.
    next: *state
    recovered_by: *back
    tests:
      - fires: *closed
      - quiet: 'connection6:0: detected conn error (1011)'

  - id: iscsi.recovery-timeout
    kind: io
    severity: error
    match: '^session(?<session>\d+): (?:iscsi: )?session recovery timed out after (?<seconds>\d+) secs'
    types: {seconds: int}
    fields: *session
    title: iSCSI {ctrl} stayed down{? for {seconds} s}, and its I/O now fails
    subject: '{ctrl}'
    fold_across: [seconds]
    lasted: seconds
    explanation: The session's replacement_timeout ran out, so waiting commands fail, or multipath moves them. Logins go on.
    next: *state
    follows: {rules: [iscsi.connection-*, iscsi.ping-timeout], within: 10m}
    recovered_by: *back
    tests:
      - fires: 'session6: session recovery timed out after 15 secs'
      - quiet: 'iscsid: connection6:0 is operational after recovery (1 attempts)'

  - id: iscsi.login-failed
    kind: connect
    severity: error
    match:
      - match: '^iscsiadm: Could not login to \[iface: (?<iface>[^,]+), target: (?<target>[^,]+)'
        then: '^iscsiadm: initiator reported error \((?<problem>[^)]+)\)'
      - '^{{iscsid}}(?:conn \d+|connection\d+:\d+|session \d+) login rejected: (?<problem>.+)'
    when: not (problem like '15 - *')  # The session is there already.
    title: 'an iSCSI login{? to {target}} failed{?: {problem}}'
    subject: '{target}'
    identity: [problem]
    rdma: iface like '*iser*'
    explanation: The initiator got no session. Over iSER, error 8 or 11 often means that the portal or the route has no RDMA.
    next:
      - Read the target's log for the reason.
      - 'Check the transport and portal of the record: iscsiadm -m node -P 1'
    tests:
      - fires: |
          iscsiadm: Could not login to [iface: iser, target: iqn.2025-01.org.example:t, portal: 198.51.100.4,3260].
          iscsiadm: initiator reported error (8 - connection timed out)
        fields: {problem: 8 - connection timed out}
      - quiet: |
          iscsiadm: Could not login to [iface: iser, target: iqn.2025-01.org.example:t, portal: 198.51.100.4,3260].
          iscsiadm: initiator reported error (15 - session exists)
      - fires: 'iscsid: connection6:0 login rejected: initiator failed authorization with target'
      - fires: 'iscsid: session 6 login rejected: Initiator failed authentication with target'

  # ---- The iSCSI target ----

  - id: iscsi.target-login-timeout
    kind: timeout
    severity: error
    match: '^iSCSI Login timeout on Network Portal(?: (?<portal>\S+))?'
    title: an iSCSI login{? on {portal}} timed out
    subject: '{portal}'
    explanation: An initiator connected and did not finish its login in time, or the target's login thread is stuck behind an older session.
    next: 'Look for blocked iscsi_np and iscsi_trx threads: echo w > /proc/sysrq-trigger'
    causes: {rules: iscsi.target-login-failed, within: 5s}
    tests:
      - fires: 'iSCSI Login timeout on Network Portal 198.51.100.4:3260'
      - quiet: 'iSCSI Login negotiation failed.'

  - id: iscsi.target-ping-timeout
    kind: timeout
    severity: error
    match:
      - '^Did not receive response to NOPIN on CID'
      - '^Unable to recover from DataOut timeout'
      - '^Time2Retain timer expired for SID'
    title: an iSCSI initiator stopped answering the target
    explanation: The target waited in vain for a ping's answer, write data or a new login, and closes the session.
    next: Read the initiator's log for the same moment, and see whether it rebooted.
    tests:
      - fires: 'Did not receive response to NOPIN on CID: 0, failing connection for I_T Nexus iqn.2025-01.org.example:a'
      - quiet: 'iSCSI Login timeout on Network Portal 198.51.100.4:3260'
      - fires: 'Unable to recover from DataOut timeout while in ERL=0, closing iSCSI connection for I_T Nexus iqn.2014-08.org.example:host1,i,0x00023d000001,iqn.2014-08.org.example:disk1,t,0x03'
      - fires: 'Time2Retain timer expired for SID: 3, cleaning up iSCSI session.'

  - id: scsi.target-abort
    kind: io
    severity: warning
    match: '^ABORT_TASK: Found referenced (?<fabric>\S+) task_tag'
    title: an initiator aborted a command on the {fabric} target
    identity: [fabric]
    explanation: The command was still running when the initiator's timer ran out. The disk behind the target is slow, or a transfer stalled.
    next: 'Watch the latency of the backing disks: iostat -x 1'
    tests:
      - fires: 'ABORT_TASK: Found referenced iSCSI task_tag: 77'
      - quiet: 'ABORT_TASK: Sending TMR_TASK_DOES_NOT_EXIST for ref_tag: 77'

  - id: iscsi.target-login-refused
    kind: refused
    severity: error
    match:
      - '^iSCSI Initiator Node: (?<name>\S+) is (?<problem>not authorized)'
      - '^(?<problem>Unable to locate Target (?:IQN|Portal Group))(?::| on) (?<name>\S+)'
      - '^Initiator .*Target is (?<problem>enforcing iSCSI Authentication)'
      - '^(?<problem>CHAP user or password not set|Security negotiation failed)'
    title: 'the iSCSI target refused a login: {problem}{? ({name})}'
    identity: [problem]
    points_to: configuration
    explanation: The initiator's name, the target's name or the CHAP settings do not match the target's configuration.
    next: 'Compare them with the ACLs and portal groups: targetcli ls /iscsi'
    tests:
      - fires: 'iSCSI Initiator Node: iqn.2025-01.org.example:a is not authorized to access iSCSI target portal group: 1.'
      - quiet: 'iSCSI Login negotiation failed.'
      - fires: 'Unable to locate Target Portal Group on iqn.2014-08.org.example:disk1'
      - fires: 'Initiator sent AuthMethod=None but Target is enforcing iSCSI Authentication, login failed.'
      - fires: 'Security negotiation failed.'

  - id: iscsi.target-login-failed
    kind: connect
    severity: warning
    match: '^iSCSI Login negotiation failed'
    title: a login to the iSCSI target failed
    explanation: The target ends every failed login with this line, even a port scanner's.
    next: Read the line before it for the reason.
    tests:
      - fires: 'iSCSI Login negotiation failed.'
      - quiet: 'scsi host3: iSCSI Initiator over iSER'

  # ---- The SRP transport class ----

  - id: scsi.srp-reconnect-failed
    kind: reconnect
    severity: error
    match:
      - '^{{srphost}}reconnect attempt \d+ failed \((?<status>-?\d+|{{errname}})\)'
      - '^{{srp}}reconnect failed(?: \((?<status>-?\d+|{{errname}})\))?'
    types: {status: int}
    title: '{ctrl} could not reconnect to its SRP target{? ({status|errno})}'
    subject: '{ctrl}'
    rdma: true
    explanation: The initiator tries again, less and less often, until dev_loss_tmo. Kernels before 3.13 remove the target at once.
    next: &timers 'See the state and the timers: grep . /sys/class/srp_remote_ports/*/{{state,*_tmo,reconnect_delay}}'
    recovered_by: &reconnected {event: srp.reconnected, same: [ctrl]}
    gave_up_by: &removed {event: srp.removed, same: [ctrl]}
    tests:
      - fires: 'scsi host9: reconnect attempt 4 failed (-104)'
      - quiet: 'scsi host9: ib_srp: reconnect succeeded'
      - fires: 'scsi host7: ib_srp: reconnect failed (-110), removing target port.'

  - id: scsi.srp-timer-expired
    kind: io
    severity: error
    match: '^(?<timer>fast_io_fail_tmo|dev_loss_tmo) expired for SRP \S+ / (?<ctrl>host\d+)'
    title: "{ctrl} stayed down past {timer}, so {timer == 'dev_loss_tmo' ? 'its disks are removed' : 'its I/O now fails'}"
    subject: '{ctrl}'
    identity: [timer]
    rdma: true
    explanation: The SRP connection did not return in time. After dev_loss_tmo only a new login brings the disks back.
    next: *timers
    recovered_by: *reconnected
    gave_up_by: *removed
    tests:
      - fires: 'fast_io_fail_tmo expired for SRP port-9:1 / host9.'
      - quiet: 'scsi host9: ib_srp: connection closed'

  # ---- Disks and file systems ----

  - id: scsi.device-offline
    kind: io
    severity: error
    match: '^{{scsidev}}Device offlined'
    fields: &host {ctrl: 'host{hostno}'}
    title: SCSI error handling gave up on {device}
    subject: '{device}'
    explanation: >-
      The device did not recover in time, so it is set offline and refuses all I/O. A successful SRP
      reconnect sets it running again. Over iSCSI and iSER it stays offline even once its path is back.
    next: 'If it is still offline once the path is mended, bring it back: echo running > /sys/class/scsi_device/{device}/device/state'
    follows: &transport
      - {rules: [timeout, lost], within: 5m}
      # No line ties a session's number to its SCSI host's.
      - &sessions {rules: [iscsi.recovery-timeout, iscsi.connection-*], within: 5m, same: [dev], inferred: true}
    recovered_by: *reconnected
    tests:
      - fires: 'sd 9:0:0:2: Device offlined - not ready after error recovery'
      - quiet: 'sd 9:0:0:2: [sdf] Attached SCSI disk'
      - fires: |
          sd 9:0:0:2: Device offlined - not ready after error recovery
          scsi host9: ib_srp: reconnect succeeded
        outcome: recovered
      - quiet: 'sd 9:0:0:2: [sdf] tag#7 timing out command, waited 180s'

  - id: scsi.command-expired
    kind: io
    severity: error
    match: '^{{scsidev}}timing out command, waited'
    fields: *host
    title: a command to {device} ran out of time
    subject: '{device}'
    explanation: >-
      The command was put back for another try until the time for all its tries had passed, and now
      fails. The device is not set offline, and other commands may still succeed.
    next:
      - 'See which transport the disk uses, and look for its error just before: lsblk -S'
      - 'See the state of the device: cat /sys/class/scsi_device/{device}/device/state'
    follows: *transport
    outcome: unknown
    recovered_by: *reconnected
    tests:
      - fires: 'sd 9:0:0:2: [sdf] tag#7 timing out command, waited 180s'
        title: a command to 9:0:0:2 ran out of time
      - quiet: 'sd 9:0:0:2: Device offlined - not ready after error recovery'

  - id: scsi.io-error
    kind: io
    severity: info
    match:
      - '^(?:I/O|recoverable transport|critical \w+|critical space allocation|protection|timeout|device offline) error, dev {{scsidisk}}, sector'
      - '^Buffer I/O error on dev(?:ice)? {{scsidisk}}, logical'
      - '^{{scsidev}}(?:FAILED |Synchronize Cache\(10\) failed: )?Result: hostbyte=(?!DID_OK|0x00)'
      - '^{{scsidev}}rejecting I/O to (?:offline|dead) device'
    fields: *host
    follows: *sessions
    title: I/O to {disk or device} failed
    subject: '{disk or device}'
    explanation: An error went up to multipath, a file system or a program. Probes and unplugged disks cause these too.
    next: 'See which transport the disk uses, and look for its error just before: lsblk -S'
    tests:
      - fires: 'blk_update_request: I/O error, dev sdf, sector 4096 op 0x1:(WRITE) flags 0x0'
      - fires: 'sd 9:0:0:2: [sdf] tag#7 FAILED Result: hostbyte=DID_TRANSPORT_FAILFAST driverbyte=DRIVER_OK'
      - quiet: 'blk_update_request: I/O error, dev fd0, sector 0'
      - fires: 'protection error, dev sdf, sector 4096 op 0x0:(READ) flags 0x0 phys_seg 1 prio class 0'
      - fires: 'Buffer I/O error on dev sdc1, logical block 2048, lost async page write'
      - fires: 'sd 7:0:0:1: rejecting I/O to offline device'

  - id: scsi.path-failed
    kind: io
    severity: warning
    match: '^device-mapper: multipath: (?:\d+:\d+: )?Failing path (?<path>\d+:\d+)'
    title: multipath stopped using path {path}
    subject: '{path}'
    explanation: I/O on the path failed, and goes to the others. With none left it waits or fails, as no_path_retry says.
    next: 'See which paths are left: multipath -ll'
    recovered_by:
      match: '^device-mapper: multipath: (?:\d+:\d+: )?Reinstating path (?<path>\d+:\d+)'
      same: [path]
    tests:
      - fires: |
          device-mapper: multipath: 253:4: Failing path 8:80.
          device-mapper: multipath: 253:4: Reinstating path 8:80.
        outcome: recovered
      - quiet: 'device-mapper: multipath: 253:4: Reinstating path 8:80.'

  - id: scsi.filesystem-stopped
    kind: io
    severity: error
    match:
      - '^Aborting journal on device (?<disk>dm-\d+|\w+)'
      - '^EXT[34]-fs \((?<disk>[\w-]+)\): (?:error: )?[Rr]emounting filesystem read-only'
      - '^XFS \((?<disk>[\w-]+)\): (?:Log I/O Error|I/O Error Detected|(?:Metadata I/O Error|Block device removal) .*Shutting down|Filesystem has been shut down)'
      - '^BTRFS info \(device (?<disk>[\w-]+)[^)]*\): forced readonly'
    # XFS words a shutdown that was asked for, as tests do, like one after an error.
    not_preceded_by: {match: '^XFS \((?<disk>[\w-]+)\): User initiated shutdown received', same: [disk], within: 5s}
    title: the file system on {disk} stopped taking writes
    subject: '{disk}'
    explanation: It met an error that it cannot work round, usually a failed write. It stays so even if the disk returns.
    next: Mend the path to {disk}, then unmount the file system and check it.
    tests:
      - fires: 'Aborting journal on device dm-7-8.'
        subject: dm-7
      - quiet: 'EXT4-fs (sdf1): re-mounted. Opts: errors=remount-ro'
      - fires: 'XFS (sdf1): Block device removal (0x20) detected at fs_bdev_mark_dead+0x4a/0x80 (fs/xfs/xfs_super.c:1180).  Shutting down filesystem.'
      - quiet: |
          XFS (sdf1): User initiated shutdown received.
          XFS (sdf1): Log I/O Error (0x6) detected at xfs_fs_goingdown+0x5c/0xb0 (fs/xfs/xfs_fsops.c:458).  Shutting down filesystem.
      - fires: 'EXT4-fs (sdc1): Remounting filesystem read-only'
      - fires: 'BTRFS info (device sdc1 state E): forced readonly'

events:
  - name: iscsi.recovered
    match: '^{{iscsid}}{{iscsiconn}} is operational after recovery'
    fields: *session

  - name: srp.removed
    match:
      - '^dev_loss_tmo expired for SRP \S+ / (?<ctrl>host\d+)'
      - '^{{srp}}reconnect failed.*removing target port'
    examples:
      - 'dev_loss_tmo expired for SRP port-7:1 / host7.'
      - 'scsi host7: ib_srp: reconnect failed (-110), removing target port.'
