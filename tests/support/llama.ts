import { spawn } from 'node:child_process'
import getPort from 'get-port'
import { expect, onTestFinished, vi } from 'vitest'
import { findProgram, lacks } from './prerequisites'

export const lacksLlama = () =>
  lacks('llama-server on the PATH, and a model file in FUBI_GGUF', findProgram('llama-server') && process.env.FUBI_GGUF)

/** A real llama.cpp server for this test. Returns its origin. */
export async function startLlama(contextSize) {
  const port = await getPort({ host: '127.0.0.1' })
  const options = ['--host', '127.0.0.1', '--port', port, '-c', contextSize, '--seed', 1, '--threads', 1, '--offline']
  const server = spawn('llama-server', ['-m', process.env.FUBI_GGUF, ...options.map(String)], { stdio: 'ignore' })
  onTestFinished(() => server.kill('SIGKILL'))
  const origin = `http://127.0.0.1:${port}`
  await vi.waitFor(async () => expect((await fetch(`${origin}/health`)).ok).toBe(true), {
    timeout: 60_000,
    interval: 100,
  })
  return origin
}
