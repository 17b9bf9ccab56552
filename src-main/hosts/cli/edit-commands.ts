import type { Command } from 'commander'
import type { Input } from '@shared/contract'
import type { Left } from '@shared/contract/edits'
import { FubiError, misuse } from '@shared/errors'
import type { Run } from './program'
import { table, type Result, type Terminal } from './terminal'

interface Choosing {
  tick?: string[]
  untick?: string[]
  dryRun?: boolean
}

const reasons: Record<Left['why'], string> = {
  edited: 'edited since',
  published: 'published; unlock it first',
  trashed: 'in the trash; restore it first',
  moved: 'the order has changed since',
  reshaped: 'split or merged since; undo that first',
  name_taken: 'another entry has the old name',
}

const withChoices = (command: Command): Command =>
  command
    .option('--tick <word...>', 'also change the places with these surrounding words')
    .option('--untick <word...>', 'leave the places with these surrounding words')
    .option('--dry-run', 'list the surrounding words, and change nothing')

/** Lists the words, and unless this is a dry run makes the change. */
async function changePlaces(
  { call }: Terminal,
  { workId, sought }: Pick<Input<'search.places'>, 'workId' | 'sought'>,
  { tick: ticked = [], untick: unticked = [], dryRun }: Choosing,
  change: (choices: Record<'ticked' | 'unticked', string[]>) => Promise<{ count: number; editId?: string }>,
): Promise<Result> {
  const found = await call('search.places', { workId, sought, ticked, unticked, limit: 0 })
  const unknown = [...ticked, ...unticked].find((word) => !found.words.some((group) => group.word === word))
  if (unknown) throw misuse(`No place has the surrounding word "${unknown}". --dry-run lists them.`)
  const { count, editId = null } = dryRun ? { count: found.count } : await change({ ticked, unticked })
  const words = found.words.map(({ word, ticked, total, example: { before, match, after } }) => {
    return { word, ticked, total, example: before + match + after }
  })
  const rows = words.map(({ word, ticked, total, example }) => [ticked ? '[x]' : '[ ]', word, total, example])
  const summary = `${dryRun ? 'Would change' : 'Changed'}: ${count}.${editId ? ' `fubi undo` takes it back.' : ''}`
  return { json: { count, editId, words }, text: table([...rows, [summary]], '') }
}

export function addEditCommands(program: Command, run: Run): void {
  withChoices(program.command('rename <work> <name> <new-name>'))
    .description('rename an entry of the bible, in the text, the plans and the memory')
    .action((work: string, old: string, name: string, choosing: Choosing) =>
      run(async (terminal) => {
        const workId = await terminal.work(work)
        const entry = (await terminal.call('bible.entries', { workId, search: old })).find((each) => each.name === old)
        if (!entry) throw new FubiError('not_found', `The bible has no entry named "${old}".`)
        const entityId = entry.id
        return changePlaces(terminal, { workId, sought: { entityId } }, choosing, (choices) =>
          terminal.call('entities.rename', { workId, entityId, name, ...choices }),
        )
      }),
    )

  withChoices(program.command('replace <work> <text> <replacement>'))
    .description('replace words in the text, the bible and the outline')
    .option('--match-case')
    .option('--whole-words')
    .action(
      (
        work: string,
        text: string,
        replacement: string,
        options: Choosing & Record<'matchCase' | 'wholeWords', boolean>,
      ) =>
        run(async (terminal) => {
          const workId = await terminal.work(work)
          const sought = { text, matchCase: options.matchCase, wholeWords: options.wholeWords }
          return changePlaces(terminal, { workId, sought }, options, (choices) =>
            terminal.call('search.replace', { workId, ...sought, replacement, ...choices }),
          )
        }),
    )

  program
    .command('edits <work>')
    .description('list the changes to the book that can be undone, the latest first')
    .action((work: string) =>
      run(async (terminal) => {
        const json = await terminal.call('edits.list', { workId: await terminal.work(work) })
        const rows = json.map(({ id, kind, words, at }) => [id, at, kind, ...words])
        return { json, text: table(rows, 'There is nothing to undo.') }
      }),
    )

  program
    .command('undo <work> [edit]')
    .description('undo the latest of those changes, or the one with this id')
    .action((work: string, id: string | undefined) =>
      run(async (terminal) => {
        const workId = await terminal.work(work)
        const edit = (await terminal.call('edits.list', { workId })).find((each) => each.id === (id ?? each.id))
        if (!edit) throw new FubiError('not_found', 'There is no such change to undo. See `fubi edits`.')
        const json = await terminal.call('edits.undo', { workId, editId: edit.id })
        const rows = json.left.map(({ position, title, why, words }) => [position || null, title, reasons[why], words])
        const problem = json.undone === 'part' ? 'It was only partly undone.' : 'Nothing was undone.'
        const text = table(rows, `Undone: ${[edit.kind, ...edit.words].join(' ')}.`)
        return { json, text, ...(json.undone !== 'all' && { problem }) }
      }),
    )
}
