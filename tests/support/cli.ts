import { runCli } from '../../src-main/hosts/cli/program'
import { temporaryFolder, testPlatform } from './app'
import { createDatabase } from './database'

/** The command line, run in this process on a database of its own, or on this library. */
export async function openCli(library) {
  const { folder, databaseUrl } = library ?? { folder: await temporaryFolder(), databaseUrl: await createDatabase() }
  return async function fubi(...args) {
    let stdout = ''
    let stderr = ''
    const code = await runCli(args.map(String), {
      buildFolder: 'out',
      platform: () => testPlatform({ folder, databaseUrl }),
      out: (text) => (stdout += text),
      err: (text) => (stderr += text),
      interrupted: () => new Promise((resolve) => args[0] === 'serve' && resolve()),
    })
    return { code, stdout, stderr, json: args.includes('--json') ? JSON.parse(stdout) : undefined }
  }
}
