import { execFileSync } from 'node:child_process'
import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { unzipSync } from 'fflate'
import { onTestFinished } from 'vitest'
import { temporaryFolder } from './app'
import { findProgram, lacks } from './prerequisites'

export const lacksKeyring = () =>
  lacks('gnome-keyring and dbus', findProgram('gnome-keyring-daemon') && findProgram('dbus-daemon'))

/** A session bus and an unlocked keyring of this test's own, as the environment that reaches them. */
export async function startKeyring() {
  const home = await temporaryFolder()
  const own = { HOME: home, XDG_RUNTIME_DIR: home, XDG_DATA_HOME: home }
  const options = { env: { ...process.env, ...own }, encoding: 'utf8' }
  const [address, pid] = execFileSync(
    'dbus-daemon',
    ['--session', '--fork', '--print-address=1', '--print-pid=1'],
    options,
  ).split('\n')
  // The keyring ends with its bus.
  onTestFinished(() => process.kill(Number(pid)))
  const env = { ...own, DBUS_SESSION_BUS_ADDRESS: address }
  execFileSync('gnome-keyring-daemon', ['--unlock', '--components=secrets'], {
    env: { ...process.env, ...env },
    input: 'pw',
    stdio: ['pipe', 'ignore', 'ignore'],
  })
  return env
}

/** The files under a folder that hold this text, also inside an archive and inside the compressed ledger in that. */
export async function filesHolding(folder, secret) {
  const holding = []
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue
    const bytes = await readFile(join(entry.parentPath, entry.name))
    const entries = entry.name.endsWith('.zip') ? Object.values(unzipSync(bytes)).map((each) => Buffer.from(each)) : []
    const ledger = entries.flatMap((each) => each.toString().match(/(?<=\\x)1f8b[0-9a-f]+/g) ?? [])
    const parts = [bytes, ...entries, ...ledger.map((hex) => gunzipSync(Buffer.from(hex, 'hex')))]
    if (parts.some((part) => part.includes(secret))) holding.push(entry.name)
  }
  return holding
}
