import { once } from 'node:events'
import { readdir, readFile } from 'node:fs/promises'
import { basename, join } from 'node:path'
import type { Logger } from 'pino'
import { FubiError, type ErrorCode } from '@shared/errors'

/** All that a line can hold. No field takes free text, so no key and no word of a story can reach the log. */
interface Fields {
  method?: string
  ms?: number
  version?: string
  code?: ErrorCode
  /** The class of an unexpected error, its system or SQL code, and where it was thrown. */
  fault?: { type: string; code?: string; frames: string[] }
}

function causeOf(error: unknown): Fields {
  if (error instanceof FubiError) return { code: error.code }
  if (!(error instanceof Error)) return { code: 'internal' }
  // The message comes first in a stack, and may have any number of lines.
  const stack = error.stack?.slice(error.stack.indexOf(error.message) + error.message.length) ?? ''
  const frames = Array.from(stack.matchAll(/^ +at .*?([^/\\]+:\d+):\d+\)?$/gm), ([, place = '']) => basename(place))
  const code = 'code' in error && /^[A-Z\d_]{2,30}$/.test(String(error.code)) ? String(error.code) : undefined
  return { code: 'internal', fault: { type: error.name, code, frames: frames.slice(0, 8) } }
}

const usualRotation = { size: '1m', count: 4 }

/** The app's log: JSON lines in `fubi.N.log`, rotated by size. A log that cannot be written stops nothing. */
export class Log {
  #opened: Promise<{ logger: Logger; close: () => Promise<unknown> } | undefined>

  constructor(folder: string, { size, count } = usualRotation) {
    this.#opened = Promise.all([import('pino'), import('pino-roll')])
      .then(async ([{ pino }, { default: roll }]) => {
        const limit = { count, removeOtherLogFiles: true }
        const file = await roll({ file: join(folder, 'fubi.log'), size, limit, mkdir: true })
        file.on('error', () => undefined)
        const close = () => {
          file.end()
          return once(file, 'close')
        }
        return { logger: pino({ base: null, timestamp: pino.stdTimeFunctions.isoTime }, file), close }
      })
      .catch(() => undefined)
  }

  note(event: 'opened' | 'closed' | 'slow', fields: Fields = {}): void {
    void this.#opened.then((log) => log?.logger.info(fields, event))
  }

  failure(error: unknown, fields: Fields = {}): void {
    void this.#opened.then((log) =>
      log?.logger[error instanceof FubiError ? 'warn' : 'error']({ ...fields, ...causeOf(error) }, 'failed'),
    )
  }

  async close(): Promise<void> {
    const opened = this.#opened
    // A call that ends after this has nowhere to write.
    this.#opened = Promise.resolve(undefined)
    await (await opened)?.close().catch(() => undefined)
  }
}

export async function latestLogLines(folder: string, count: number): Promise<string[]> {
  const names = (await readdir(folder).catch(() => [])).filter((name) => /^fubi\.\d+\.log$/.test(name))
  const latest = names.sort((a, b) => a.localeCompare(b, 'en', { numeric: true })).slice(-2)
  const texts = await Promise.all(latest.map((name) => readFile(join(folder, name), 'utf8')))
  return texts.join('').split('\n').filter(Boolean).slice(-count)
}
