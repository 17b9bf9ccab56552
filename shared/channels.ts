/** The only two IPC channels. */
export const channels = { call: 'fubi:call', event: 'fubi:event' } as const
