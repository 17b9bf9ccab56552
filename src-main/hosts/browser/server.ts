import { randomBytes, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { WebSocketServer, type WebSocket } from 'ws'
import { ticketHeader } from '@shared/channels'
import type { Bridge, LateReply } from '@shared/contract'
import { importLimits } from '@shared/contract/files'
import { messageOf, misuse } from '@shared/errors'
import { rendererFile, securityHeaders } from '../renderer-files'

export interface BrowserHost {
  /** The address to open. Its path is the token, without which nothing is served. */
  url: string
  close: () => void
}

/** The largest import, as base64, with room to spare. */
const largestBody = importLimits.bytes * 1.5

function refuse(response: ServerResponse, status: number, reason: string): void {
  response.writeHead(status, { ...securityHeaders, 'content-type': 'text/plain' }).end(reason)
}

/** A call that has not ended by then gives its connection back. */
const patienceMs = 150

/** Serves the renderer and the contract on 127.0.0.1: `POST call/<method>`, and `events` as a WebSocket. */
export async function serveInBrowser(app: Bridge, buildFolder: string, port = 0): Promise<BrowserHost> {
  const prefix = `/${randomBytes(24).toString('base64url')}/`
  const hasToken = (path: string) => {
    const given = Buffer.from(path.slice(0, prefix.length))
    return given.length === prefix.length && timingSafeEqual(given, Buffer.from(prefix))
  }
  const tabs = new Map<string, WebSocket>()

  function refusalOf({ headers: { host, origin }, socket, url = '' }: IncomingMessage): [number, string] | undefined {
    const ownHost = `127.0.0.1:${socket.localPort ?? ''}`
    if (host !== ownHost || (origin && origin !== `http://${ownHost}`)) return [403, 'Foreign host or origin']
    return hasToken(url) ? undefined : [401, 'Open the whole address that Fubi printed when it started.']
  }

  async function answerCall(method: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (!(Number(request.headers['content-length']) <= largestBody))
      return refuse(response, 413, 'The request is too large, or has no length')
    const ticket = String(request.headers[ticketHeader])
    const tab = tabs.get(ticket.split('/')[0] ?? '')
    const input = await json(request)
    const timer = tab && setTimeout(() => response.writeHead(202, securityHeaders).end(), patienceMs)
    const reply = await app.call(method, input)
    clearTimeout(timer)
    if (response.headersSent) tab?.send(JSON.stringify({ type: 'reply', ticket, reply } satisfies LateReply))
    else response.writeHead(200, { ...securityHeaders, 'content-type': 'application/json' }).end(JSON.stringify(reply))
  }

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const refusal = refusalOf(request)
    if (refusal) return refuse(response, ...refusal)
    const [route = ''] = (request.url ?? '').slice(prefix.length).split('?')
    if (request.method === 'POST' && route.startsWith('call/'))
      return answerCall(route.slice('call/'.length), request, response)
    const file = await rendererFile(buildFolder, route)
    response.writeHead(file.status, Object.fromEntries(file.headers)).end(Buffer.from(await file.arrayBuffer()))
  }

  function follow(socket: WebSocket, { url = '' }: IncomingMessage): void {
    const tab = new URLSearchParams(url.split('?')[1]).get('tab') ?? ''
    tabs.set(tab, socket)
    const unsubscribe = app.subscribe((event) => socket.send(JSON.stringify(event)))
    socket.on('error', () => socket.terminate())
    socket.on('close', () => {
      unsubscribe()
      if (tabs.get(tab) === socket) tabs.delete(tab)
    })
  }

  const server = createServer((request, response) => {
    answer(request, response).catch((error: unknown) => refuse(response, 400, messageOf(error)))
  })
  // A tab sends nothing on its socket.
  const sockets = new WebSocketServer({ noServer: true, path: `${prefix}events`, maxPayload: 1024 })
  server.on('upgrade', (request, socket, head) => {
    const refusal = refusalOf(request)
    if (refusal) socket.on('error', () => undefined).end(`HTTP/1.1 ${refusal.join(' ')}\r\n\r\n`)
    else sockets.handleUpgrade(request, socket, head, follow)
  })
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error: unknown) => {
    throw misuse(`Port ${port} cannot be used: ${messageOf(error)}`)
  })
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${prefix}`,
    close() {
      server.close()
      server.closeAllConnections()
      for (const socket of sockets.clients) socket.terminate()
    },
  }
}
