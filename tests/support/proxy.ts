import { once } from 'node:events'
import { createServer, request } from 'node:http'
import { connect } from 'node:net'
import { pipeline } from 'node:stream'

/** An HTTP proxy that reaches only 127.0.0.1. `hosts` lists where it was asked to go. */
export async function startProxy() {
  const hosts = []
  const server = createServer((incoming, response) => {
    const { host, hostname } = new URL(incoming.url)
    if (hostname !== '127.0.0.1') return response.destroy()
    hosts.push(host)
    const onward = request(incoming.url, { method: incoming.method, headers: incoming.headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    )
    pipeline(incoming, onward, () => undefined)
  })
  server.on('connect', ({ url }, client) => {
    const [hostname, port] = url.split(':')
    if (hostname !== '127.0.0.1') return client.destroy()
    hosts.push(url)
    client.write('HTTP/1.1 200 OK\r\n\r\n')
    pipeline(client, connect(port, hostname), client, () => undefined)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return { url: `http://127.0.0.1:${server.address().port}`, hosts, close: () => server.close() }
}
