import type { Command } from 'commander'
import { parseJson, readText } from './arguments'
import type { Run } from './program'

export function addBibleCommands(program: Command, run: Run): void {
  const bible = program.command('bible').description("read and write a work's bible")

  bible
    .command('import <work> <file>')
    .description('add what a JSON file has and the work does not')
    .action(async (work: string, path: string) => {
      const file = parseJson(await readText(path), path)
      return run(async (terminal) => {
        const json = await terminal.call('bible.import', { workId: await terminal.work(work), file })
        for (const warning of json.warnings) terminal.progress(`warning: ${warning}\n`)
        return { json, text: `Added ${json.entities} entities, ${json.facts} facts and ${json.threads} threads.` }
      })
    })

  bible
    .command('export <work>')
    .description('print the bible as JSON')
    .action((work: string) =>
      run(async (terminal) => {
        const json = await terminal.call('bible.export', { workId: await terminal.work(work) })
        return { json, text: JSON.stringify(json, null, 2) }
      }),
    )
}
