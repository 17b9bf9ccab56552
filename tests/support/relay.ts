import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { onTestFinished } from 'vitest'

/** A network on loopback between Fubi and a database of this test's, which can fail as real ones do. */
export async function startRelay(databaseUrl) {
  const target = new URL(databaseUrl)
  const pairs = new Set()
  let down = false
  let cutAtCommit = false

  const server = createServer((near) => {
    if (down) return near.destroy()
    const pair = { near, far: connect(target.port, target.hostname), silent: false }
    pairs.add(pair)
    near.on('data', (bytes) => {
      if (pair.silent) return
      pair.far.write(bytes)
      if (!cutAtCommit || !bytes.includes('commit\0')) return
      cutAtCommit = false
      near.destroy()
    })
    pair.far.on('data', (bytes) => pair.silent || near.write(bytes))
    for (const [one, other] of [
      [near, pair.far],
      [pair.far, near],
    ])
      one.on('error', () => undefined).on('close', () => pair.silent || other.end())
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const cut = () => pairs.forEach(({ near, far }) => [near.destroy(), far.destroy()])
  onTestFinished(() => [server.close(), cut()])

  return {
    url: Object.assign(new URL(databaseUrl), { port: server.address().port }).href,
    goDown() {
      down = true
      cut()
    },
    comeBack: () => (down = false),
    /** As after a sleep: neither end is told that the connections which were open are dead. */
    forget: () => pairs.forEach((pair) => (pair.silent = true)),
    /** The next commit is made, and its answer is lost. */
    loseAnAnswer: () => (cutAtCommit = true),
  }
}
