# The numbers in "detected conn error": include/scsi/iscsi_if.h.
format: 1

codes:
  iscsi-error:
    about: iSCSI connection errors.
    values:
      1001: [bad DataSN, a data PDU came out of sequence]
      1002: [bad data offset, a data PDU lies outside its command's buffer]
      1003: [bad MaxCmdSN, the target's command window is invalid]
      1004: [bad ExpCmdSN, the target expects an invalid command number]
      1005: [bad opcode, the target sent a PDU of an unexpected type]
      1006: [bad data length, a PDU's data length is invalid]
      1007: [bad header length, a PDU's additional header is too long]
      1008: [protocol error, the target broke a rule of iSCSI]
      1009: [bad LUN, a PDU names the wrong logical unit]
      1010: [bad task tag, the target answered a command that is not outstanding]
      1011: [connection failed, 'the general code for a transport failure, and in old kernels for a ping timeout']
      1012: [bad R2TSN, a request for data came out of sequence]
      1013: [session failed, the whole session was given up]
      1014: [header digest error, a header was damaged on the way]
      1015: [data digest error, data was damaged on the way]
      1016: [parameter not found, a session parameter is unknown]
      1017: [no SCSI command, the target answered a task that has no command]
      1018: [invalid host, the SCSI host is being removed]
      1019: [transmit failed, a PDU could not be sent]
      1020: [TCP connection closed, the target closed the socket]
      1021: [session reset, SCSI error handling dropped the session after commands timed out]
      1022: [ping timed out, the target did not answer a NOP-Out]
