import { execFile } from 'node:child_process'
import { readFile, realpath } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'

export const pidFileOf = (cluster: string): string => join(cluster, 'postmaster.pid')

/** What the cluster's pid file claims, with NaN for what it does not say; null if there is no such file. */
export async function readPidFile(cluster: string): Promise<{ pid: number; port: number; ready: boolean } | null> {
  const text = await readFile(pidFileOf(cluster), 'latin1').catch(() => null)
  if (text === null) return null
  const [pid = '', , , port = '', , , , status = ''] = text.split('\n')
  return { pid: parseInt(pid), port: parseInt(port), ready: status.trim() === 'ready' }
}

/** Whether a live process could be this cluster's server. After a crash or a reboot its pid may be anyone's. */
export async function couldBeServer(pid: number, cluster: string): Promise<boolean> {
  if (!(pid > 0)) return false
  try {
    // The server works in its cluster's folder, and a zombie has none.
    if (process.platform === 'linux') return (await realpath(`/proc/${pid}/cwd`)) === (await realpath(cluster))
    const { stdout } = await (process.platform === 'win32'
      ? promisify(execFile)('tasklist', ['/FI', `PID eq ${pid}`, '/NH'], { windowsHide: true })
      : promisify(execFile)('ps', ['-p', String(pid), '-o', 'ucomm=']))
    return stdout.includes('postgres')
  } catch {
    return false
  }
}
