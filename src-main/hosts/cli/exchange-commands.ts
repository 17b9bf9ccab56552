import { readFile, stat } from 'node:fs/promises'
import { basename } from 'node:path'
import type { Command } from 'commander'
import { assertImportable } from '@shared/contract/exchange'
import { FubiError, messageOf } from '@shared/errors'
import { chapterTable } from './book-commands'
import type { Run } from './program'

async function readBase64(file: string): Promise<string> {
  try {
    assertImportable((await stat(file)).size)
    return await readFile(file, 'base64')
  } catch (error) {
    throw error instanceof FubiError
      ? error
      : new FubiError('invalid_input', `Cannot read ${file}: ${messageOf(error)}`)
  }
}

export function addExchangeCommands(program: Command, run: Run): void {
  program
    .command('import <file>')
    .description('import a text file as a new work')
    .option('--title <title>', "the work's title (default: the file's name)")
    .option('--dry-run', 'show the chapters, and store nothing')
    .action(async (file: string, options: { title?: string; dryRun?: boolean }) => {
      const base64 = await readBase64(file)
      return run(async ({ call, progress }) => {
        const json = await call('import.text', { fileName: basename(file), base64, ...options })
        for (const { message } of json.warnings) progress(`warning: ${message}\n`)
        const { work, chapters } = json
        return {
          json,
          text: work ? `Imported ${chapters.length} chapters as "${work.title}" (${work.id}).` : chapterTable(chapters),
        }
      })
    })
}
