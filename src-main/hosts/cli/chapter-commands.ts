import type { Command } from 'commander'
import { position, readText } from './arguments'
import type { Run } from './program'
import type { Result, Terminal } from './terminal'

export function addChapterCommands(program: Command, run: Run): void {
  const chapter = program.command('chapter').description('show, change or move one chapter')
  const command = (name: string, description: string) =>
    chapter.command(`${name} <work>`).argument('<pos>', 'its position, from 1', position).description(description)

  type Ref = Record<'workId' | 'chapterId', string>
  const onChapter = (
    work: string,
    at: number,
    use: (terminal: Terminal, ref: Ref, found: { title: string; status: string }) => Promise<Result>,
  ) =>
    run(async (terminal) => {
      const workId = await terminal.work(work)
      const found = await terminal.chapter(workId, at)
      return use(terminal, { workId, chapterId: found.id }, found)
    })

  command('show', 'print a chapter').action((work: string, at: number) =>
    onChapter(work, at, async ({ call }, ref, { title, status }) => {
      const { plain } = await call('chapters.text', ref)
      return { json: { title, status, text: plain }, text: `${title}\n\n${plain}`.trim() }
    }),
  )

  command('set', 'replace its text, as your own edit; one past the end adds a chapter')
    .argument('<file>', 'a text file')
    .action(async (work: string, at: number, file: string) => {
      const text = await readText(file)
      return run(async (terminal) => {
        const { call } = terminal
        const workId = await terminal.work(work)
        const { id } = (await terminal.chapterOrNext(workId, at)) ?? (await call('chapters.create', { workId }))
        await call('chapters.setText', { workId, chapterId: id, text })
        const flagged = (await call('memory.flagged', { workId })).filter((line) => line.position === at)
        return {
          json: { id, flagged },
          text: ['Saved.', ...flagged.map((line) => `${line.state}: ${line.text}`)].join('\n'),
        }
      })
    })

  command('insert', 'add an empty chapter at this position')
    .requiredOption('--title <title>')
    .action((work: string, at: number, { title }: { title: string }) =>
      run(async (terminal) => {
        const json = await terminal.call('structure.insert', { workId: await terminal.work(work), position: at, title })
        return { json, text: `Inserted "${title}" at ${at}.` }
      }),
    )

  command('move', 'move a chapter, and list the memory that this puts out of order')
    .argument('<to>', 'its new position', position)
    .action((work: string, at: number, to: number) =>
      onChapter(work, at, async ({ call }, ref) => {
        const json = await call('structure.move', { ...ref, position: to })
        return {
          json,
          text: [`Moved to ${to}.`, ...json.outOfOrder.map(({ text }) => `out of order: ${text}`)].join('\n'),
        }
      }),
    )

  command('delete', 'move a chapter to the trash').action((work: string, at: number) =>
    onChapter(work, at, async ({ call }, ref, { title }) => {
      await call('structure.delete', ref)
      return { json: { id: ref.chapterId }, text: `"${title}" is in the trash.` }
    }),
  )
}
