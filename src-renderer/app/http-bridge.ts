import { nanoid } from 'nanoid'
import { create } from 'zustand'
import { ticketHeader } from '@shared/channels'
import type { AppEvent, Bridge, LateReply, Reply } from '@shared/contract'
import { messageOf } from '@shared/errors'

/**
 * The state of this tab's connection. `reconnections` counts the gaps in which events may have been missed. `ended` is
 * for good: the next server has another token, and this tab's address does not open it.
 */
export const useConnection = create(() => ({ reconnections: 0, ended: false }))

const attempts = 3
const pauseMs = 400

const unreachable = (message: string): Reply => ({ error: { code: 'unreachable', message } })
const ended: Reply = { error: { code: 'server_ended', message: 'The Fubi that served this tab has stopped.' } }

/** The browser host. Its token is the page's own path, so relative addresses carry it. */
export function overHttp(): Bridge {
  const tab = nanoid()
  const address = new URL(`events?tab=${tab}`, location.href.replace(/^http/, 'ws'))
  const listeners = new Set<(event: AppEvent) => void>()
  const waiting = new Map<string, (reply: Reply) => void>()
  let sent = 0

  function onMessage({ data }: MessageEvent<string>): void {
    const message = JSON.parse(data) as AppEvent | LateReply
    if (message.type === 'reply') waiting.get(message.ticket)?.(message.reply)
    else for (const listener of listeners) listener(message)
  }

  function reconnect(): void {
    for (const answer of waiting.values()) answer(unreachable('The connection was lost.'))
    connected = connect()
    void connected.then((open) => open && useConnection.setState((old) => ({ reconnections: old.reconnections + 1 })))
  }

  async function connect(): Promise<boolean> {
    for (let attempt = 1; attempt <= attempts; attempt++) {
      const socket = new WebSocket(address)
      socket.addEventListener('message', onMessage)
      const opened = await new Promise<boolean>((resolve) => {
        socket.addEventListener('open', () => resolve(true))
        socket.addEventListener('close', () => resolve(false))
      })
      if (opened) {
        socket.addEventListener('close', reconnect)
        return true
      }
      await new Promise((resolve) => setTimeout(resolve, pauseMs))
    }
    useConnection.setState({ ended: true })
    return false
  }
  let connected = connect()

  return {
    async call(method, input) {
      if (!(await connected)) return ended
      const ticket = `${tab}/${++sent}`
      const late = new Promise<Reply>((resolve) => waiting.set(ticket, resolve))
      try {
        const request = { method: 'POST', headers: { [ticketHeader]: ticket }, body: JSON.stringify(input) }
        const response = await fetch(`call/${method}`, request)
        if (!response.ok) throw new Error(await response.text())
        return await (response.status === 202 ? late : (response.json() as Promise<Reply>))
      } catch (error) {
        return unreachable(messageOf(error))
      } finally {
        waiting.delete(ticket)
      }
    },
    subscribe(listener) {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
  }
}
