import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { promisify } from 'node:util'

const downloadLimitMs = 5 * 60_000
/** An Electron that fails this soon never showed its window. */
const startPeriodMs = 10_000

/** Loading the `electron` package gives its binary's path, and downloads it first if need be: hence a process. */
async function electronBinary(root: string): Promise<string | null> {
  try {
    const entry = createRequire(join(root, 'package.json')).resolve('electron')
    const script = 'console.log("\\n" + require(process.argv[1]))'
    const { stdout } = await promisify(execFile)(process.execPath, ['-e', script, entry], { timeout: downloadLimitMs })
    const binary = stdout.trim().split('\n').at(-1) ?? ''
    return existsSync(binary) ? binary : null
  } catch {
    return null
  }
}

/** Runs the desktop app until it quits. Returns why it could not be opened, or null if it was. */
export async function runDesktop(buildFolder: string, library: string): Promise<string | null> {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) return 'There is no display'
  const root = join(buildFolder, '..')
  const binary = await electronBinary(root)
  if (!binary) return 'Electron could not be downloaded'

  const { ELECTRON_RUN_AS_NODE, ...env } = process.env
  // Chromium will not start as root with its sandbox on.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : []
  const began = performance.now()
  const child = spawn(binary, [root, ...flags], { stdio: 'inherit', env: { ...env, FUBI_LIBRARY: library } })
  const stop = () => child.kill()
  process.once('SIGTERM', stop)
  const [code] = (await once(child, 'exit').catch(() => [1])) as [number | null]
  process.off('SIGTERM', stop)
  return code !== 0 && !child.killed && performance.now() - began < startPeriodMs ? 'Electron did not start' : null
}
