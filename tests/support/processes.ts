import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'

export const builtFubi = [process.execPath, resolve('out/main/cli.cjs')]

/** Starts the built `fubi` command, or this one. */
export function spawnFubi(args, env = {}, [program, ...first] = builtFubi) {
  const { FUBI_DATABASE_URL, FUBI_LIBRARY, ...inherited } = process.env
  return spawn(program, [...first, ...args], { env: { ...inherited, ...env } })
}

export async function runFubi(args, env, command) {
  const child = spawnFubi(args, env, command)
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')])
  return { code, stdout, stderr, json: args.includes('--json') ? JSON.parse(stdout) : undefined }
}

/** The processes of the server that a test's own library has, its first one first. Linux only. */
export function serverPids(library, root = '/') {
  const pid = parseInt(readFileSync(join(root, library, 'postgres', 'postmaster.pid'), 'latin1'))
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'latin1').match(/\d+/g) ?? []
  return [pid, ...children.map(Number)]
}

/** Signals those of these processes that are still there. */
export function signalAll(pids, signal) {
  for (const pid of pids) {
    try {
      process.kill(pid, signal)
    } catch (error) {
      if (error.code !== 'ESRCH') throw error
    }
  }
}

/** Runs `fubi serve` (or `args`) on a library until `stop`. */
export async function serveFubi(library, { args = ['serve'], env, command } = {}) {
  const child = spawnFubi(['--library', library, ...args], env, command)
  const exited = once(child, 'exit')
  const stderr = text(child.stderr)
  const [url] = await Promise.race([
    once(createInterface(child.stdout), 'line'),
    exited.then(async () => Promise.reject(new Error(await stderr))),
  ])
  return {
    url,
    stderr,
    pid: child.pid,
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
