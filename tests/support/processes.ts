import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { resolve } from 'node:path'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'

/** Starts the built `fubi` command. */
export function spawnFubi(args, env = {}) {
  const { FUBI_DATABASE_URL, FUBI_LIBRARY, ...inherited } = process.env
  return spawn(process.execPath, [resolve('out/main/cli.cjs'), ...args], { env: { ...inherited, ...env } })
}

export async function runFubi(args, env) {
  const child = spawnFubi(args, env)
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')])
  return { code, stdout, stderr, json: args.includes('--json') ? JSON.parse(stdout) : undefined }
}

/** Runs `fubi serve` (or `args`) on a library until `stop`. */
export async function serveFubi(library, { args = ['serve'], env } = {}) {
  const child = spawnFubi(['--library', library, ...args], env)
  const exited = once(child, 'exit')
  const stderr = text(child.stderr)
  const [url] = await Promise.race([
    once(createInterface(child.stdout), 'line'),
    exited.then(async () => Promise.reject(new Error(await stderr))),
  ])
  return {
    url,
    stderr,
    async call(method, input = {}) {
      const reply = await (await fetch(`${url}call/${method}`, { method: 'POST', body: JSON.stringify(input) })).json()
      if (reply.error) throw Object.assign(new Error(reply.error.message), reply.error)
      return reply.value
    },
    async stop(signal = 'SIGTERM') {
      child.kill(signal)
      return (await exited)[0]
    },
  }
}
