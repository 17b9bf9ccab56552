import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'

export interface ChatRequest {
  messages: { role: string; content: string }[]
  response_format?: { json_schema?: { name: string } }
}

/** A provider on loopback that answers at once, so that what is timed is Fubi. */
export async function startInstantProvider(answer: (request: ChatRequest) => string) {
  const server = createServer((incoming, response) => {
    void json(incoming).then((request) => {
      const pieces = answer(request as ChatRequest).match(/[^]{1,100}/gu) ?? []
      const chunks = [...pieces.map((content) => ({ delta: { content } })), { delta: {}, finish_reason: 'stop' }]
      const events = chunks.map((choice) => `data: ${JSON.stringify({ choices: [choice] })}\n\n`)
      response.writeHead(200, { 'content-type': 'text/event-stream' }).end(events.join(''))
    })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    close() {
      server.close()
      server.closeAllConnections()
    },
  }
}
