import { once } from 'node:events'
import { createServer } from 'node:http'
import { MessageChannel } from 'node:worker_threads'
import { expect, onTestFinished, test } from 'vitest'
import { answerFetch, relayedFetch } from './relayed-fetch'

const relayed = relayedFetch((request) => {
  const { port1, port2 } = new MessageChannel()
  void answerFetch(fetch, structuredClone(request), port2)
  return port1
})

async function serve(answer) {
  const server = createServer(answer).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return { server, url: `http://127.0.0.1:${server.address().port}/` }
}

test('a request and its response cross whole, with a body or without', async () => {
  const { url } = await serve((request, response) => {
    if (request.method === 'GET') response.writeHead(204).end()
    else request.pipe(response.writeHead(429, { 'retry-after': request.headers.authorization }))
  })
  const body = '潮'.repeat(100_000)
  const response = await relayed(url, { method: 'POST', headers: new Headers({ authorization: '7' }), body })
  expect([response.status, response.headers.get('retry-after'), await response.text()]).toEqual([429, '7', body])
  expect((await relayed(url)).status).toBe(204)
})

test('what came before a stream broke is read before the fault, however late', async () => {
  const { url } = await serve((_, response) => {
    response.write('付过钱的字')
    setTimeout(() => response.destroy(), 50)
  })
  const reader = (await relayed(url)).body.getReader()
  await new Promise((resolve) => setTimeout(resolve, 300))
  expect(Buffer.from((await reader.read()).value).toString()).toBe('付过钱的字')
  await expect(reader.read()).rejects.toThrow('terminated')
})

test('an abort gives its reason and hangs up on the server, before the head or after', async () => {
  const { server, url } = await serve(() => undefined)
  for (const answered of [false, true]) {
    const controller = new AbortController()
    const asking = relayed(url, { signal: controller.signal })
    const [, response] = await once(server, 'request')
    if (answered) response.write('一')
    const reading = answered ? (await asking).text() : asking
    const reason = new Error('stopped')
    controller.abort(reason)
    await expect(reading).rejects.toBe(reason)
    await once(response, 'close')
  }
})
