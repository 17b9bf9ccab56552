import { randomBytes, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import type { Bridge } from '@shared/contract'
import { importLimits } from '@shared/contract/exchange'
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

/** Serves the renderer and the contract on 127.0.0.1: `POST call/<method>`, and `GET events` as a stream. */
export async function serveInBrowser(app: Bridge, buildFolder: string, port = 0): Promise<BrowserHost> {
  const prefix = `/${randomBytes(24).toString('base64url')}/`
  const hasToken = (path: string) => {
    const given = Buffer.from(path.slice(0, prefix.length))
    return given.length === prefix.length && timingSafeEqual(given, Buffer.from(prefix))
  }

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { host, origin, 'content-length': length } = request.headers
    const ownHost = `127.0.0.1:${request.socket.localPort ?? ''}`
    if (host !== ownHost || (origin && origin !== `http://${ownHost}`))
      return refuse(response, 403, 'Foreign host or origin')
    const [path = ''] = (request.url ?? '').split('?')
    if (!hasToken(path)) return refuse(response, 401, 'Open the whole address that Fubi printed when it started.')
    const route = path.slice(prefix.length)

    if (request.method === 'POST' && route.startsWith('call/')) {
      if (!(Number(length) <= largestBody)) return refuse(response, 413, 'The request is too large, or has no length')
      const reply = await app.call(route.slice('call/'.length), await json(request))
      response.writeHead(200, { ...securityHeaders, 'content-type': 'application/json' }).end(JSON.stringify(reply))
    } else if (route === 'events') {
      response.writeHead(200, { ...securityHeaders, 'content-type': 'text/event-stream' }).write(':\n\n')
      const unsubscribe = app.subscribe((event) => response.write(`data: ${JSON.stringify(event)}\n\n`))
      response.on('close', unsubscribe)
    } else {
      const file = await rendererFile(buildFolder, route)
      response.writeHead(file.status, Object.fromEntries(file.headers)).end(Buffer.from(await file.arrayBuffer()))
    }
  }

  const server = createServer((request, response) => {
    answer(request, response).catch((error: unknown) => refuse(response, 400, messageOf(error)))
  })
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error: unknown) => {
    throw misuse(`Port ${port} cannot be used: ${messageOf(error)}`)
  })
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${prefix}`,
    close() {
      server.close()
      server.closeAllConnections()
    },
  }
}
