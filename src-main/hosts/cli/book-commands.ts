import type { Command } from 'commander'
import type { z } from 'zod'
import type { chapterSummary } from '@shared/contract/chapters'
import { position } from './arguments'
import type { Run } from './program'
import { table } from './terminal'

export const chapterTable = (chapters: z.infer<typeof chapterSummary>[]) =>
  table(
    chapters.map(({ position, number, kind, volume, title, length }) => [
      position,
      number ?? kind,
      volume,
      title,
      length,
    ]),
    'No chapters.',
  )

export function addBookCommands(program: Command, run: Run): void {
  program
    .command('works')
    .description('list the works')
    .action(() =>
      run(async ({ call }) => {
        const works = (await call('works.list', {}))
          .filter(({ trashed }) => !trashed)
          .map(({ id, title }) => ({ id, title }))
        const rows = works.map(({ id, title }) => [id, title])
        return { json: works, text: table(rows, 'No works yet.') }
      }),
    )

  program
    .command('chapters <work>')
    .description("list a work's chapters")
    .action((work: string) =>
      run(async (terminal) => {
        const json = await terminal.call('chapters.list', { workId: await terminal.work(work) })
        return { json, text: chapterTable(json) }
      }),
    )

  program
    .command('threads <work>')
    .description('show the foreshadow board')
    .option('--as-of <pos>', 'as it stands after this chapter', position)
    .action((work: string, options: { asOf?: number }) =>
      run(async (terminal) => {
        const workId = await terminal.work(work)
        const asOf = options.asOf ? (await terminal.chapterOrNext(workId, options.asOf))?.id : undefined
        const json = await terminal.call('threads.board', { workId, asOf })
        const rows = json.map(({ code, status, title }) => [code, status, title])
        return { json, text: table(rows, 'No threads.') }
      }),
    )
}
