/** The only two IPC channels. */
export const channels = { call: 'fubi:call', event: 'fubi:event' } as const

/**
 * A browser keeps six connections to a server, for all its tabs together. So a tab's call that takes a while is answered
 * with 202, and its reply follows on the tab's WebSocket. The call's ticket, in this header, is `TAB/NUMBER`.
 */
export const ticketHeader = 'fubi-ticket'
