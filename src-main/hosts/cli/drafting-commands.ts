import { randomUUID } from 'node:crypto'
import type { Command } from 'commander'
import type { Candidate } from '@shared/contract/drafts'
import type { Report } from '@shared/contract/review'
import { FubiError } from '@shared/errors'
import { isBlocker } from '@shared/health'
import { clip } from '@shared/prose/clip'
import { position, wholeNumber } from './arguments'
import { withModelChoice } from './model-commands'
import { describeQuote } from './model-notices'
import type { Run } from './program'
import { table, type ModelChoice, type Result, type Terminal } from './terminal'

function obstacle(draft: Candidate, report: Report | null): string | undefined {
  if (!report) return draft.failure?.message
  const blocking = report.findings.filter(isBlocker).length
  if (blocking > 0) return `The draft has blocking findings (${blocking}).`
  return report.state === 'passed' ? undefined : 'The check was stopped.'
}

interface ReviewOptions {
  accept?: boolean
  economy?: boolean
}

async function write(
  terminal: Terminal,
  work: string,
  at: number,
  { beats, note, ...options }: { beats: string; note?: string } & ReviewOptions,
): Promise<Result> {
  const { call, progress } = terminal
  const workId = await terminal.work(work)
  const existing = await terminal.chapterOrNext(workId, at)
  if ((await call('providers.list', {})).providers.length === 0) {
    throw new FubiError('no_provider', 'No model is set up. Add one with `fubi provider add`.')
  }
  const chapter = { workId, chapterId: (existing ?? (await call('chapters.create', { workId }))).id }
  await call('plans.setBeats', { ...chapter, beats })

  const quote = await call('spending.quote', { workId, chapterIds: [chapter.chapterId], economy: options.economy })
  progress(`Quote: ${await describeQuote(terminal, quote)}\nDrafting…\n`)
  return review(terminal, workId, await call('drafts.write', { ...chapter, note }), options)
}

async function goOn(
  terminal: Terminal,
  work: string,
  at: number,
  options: ReviewOptions & ModelChoice,
): Promise<Result> {
  const workId = await terminal.work(work)
  const chapter = { workId, chapterId: (await terminal.chapter(workId, at)).id }
  const drafts = await terminal.call('candidates.list', { ...chapter, source: 'model' })
  const cut = drafts.findLast(({ state }) => state === 'incomplete')
  if (!cut) throw new FubiError('not_found', `Position ${at} has no unfinished draft.`)
  const asked = { ...chapter, candidateId: cut.id, route: await terminal.route(options) }
  terminal.progress('Drafting…\n')
  return review(terminal, workId, await terminal.call(cut.expands ? 'drafts.retry' : 'drafts.continue', asked), options)
}

/** Checks a draft that is finished, accepts it if that was asked for and nothing stands in the way, and reports. */
async function review(
  { call, progress }: Terminal,
  workId: string,
  draft: Candidate,
  { accept, economy }: ReviewOptions,
): Promise<Result> {
  const subject = { workId, chapterId: draft.chapterId, candidateId: draft.id }
  if (draft.state === 'draft') progress('Checking…\n')
  const report = draft.state === 'draft' ? await call('review.check', { ...subject, economy }) : null
  const failed = report?.reviews.filter(({ state }) => state === 'failed') ?? []
  for (const { agent, failure } of failed) progress(`The ${agent} review was not done: ${failure?.message ?? ''}\n`)

  const problem = obstacle(draft, report)
  const accepted = accept && !problem && failed.length === 0
  if (accepted) await call('review.accept', { ...subject, commandId: randomUUID() })
  else if (accept && !problem) progress('Not accepted, because not every review finished.\n')

  const state = accepted ? 'accepted' : (report?.state ?? draft.state)
  const { cost, fellBack } = await call('spending.ofDraft', subject)
  if (fellBack && draft.model) progress(`The first model failed; ${draft.model} wrote this draft.\n`)
  const findings = report?.findings ?? []
  const notes = findings.map(
    ({ blocking, kind, quote, message }) => `${blocking ? '!' : '-'} ${kind}: “${quote}” ${message}`,
  )
  return {
    json: {
      candidate: draft.id,
      state,
      text: draft.text,
      findings,
      reviews: report?.reviews ?? [],
      failure: draft.failure,
      model: draft.model,
      cost,
    },
    text: [draft.text, '', ...notes, `${draft.id}: ${state}`].join('\n'),
    problem,
  }
}

export function addDraftingCommands(program: Command, run: Run): void {
  program
    .command('context <work>')
    .argument('<pos>', "the chapter's position, from 1", position)
    .description('show what the writer would be given; calls no model')
    .option('--beats <text>', "in place of the chapter's own")
    .option('--max-entities <n>', 'the most cards to send', wholeNumber(0))
    .action((work: string, at: number, options: { beats?: string; maxEntities?: number }) =>
      run(async (terminal) => {
        const workId = await terminal.work(work)
        const chapterId = (await terminal.chapterOrNext(workId, at))?.id
        const { items, prompt, tokens } = await terminal.call('context.preview', { workId, chapterId, ...options })
        const entities = items
          .filter(({ kind }) => kind === 'entity')
          .map(({ label, reason }) => ({ name: label, reason }))
        return { json: { entities, prompt, tokens }, text: prompt }
      }),
    )

  program
    .command('write <work>')
    .argument('<pos>', "the chapter's position, from 1; one past the end adds a chapter", position)
    .description('draft a chapter and review it')
    .requiredOption('--beats <text>', 'what happens in the chapter')
    .option('--note <text>', "a note to the writer; a chapter's notes add up")
    .option('--economy', 'ask for the reviews and the extraction in one call')
    .option('--accept', 'accept it if every review finished and nothing blocks')
    .action((work: string, at: number, options: Parameters<typeof write>[3]) =>
      run((terminal) => write(terminal, work, at, options)),
    )

  withModelChoice(program.command('continue <work>'))
    .argument('<pos>', "the chapter's position, from 1", position)
    .description("go on with a chapter's latest unfinished draft, and review it")
    .option('--economy', 'ask for the reviews and the extraction in one call')
    .option('--accept', 'accept it if every review finished and nothing blocks')
    .action((work: string, at: number, options: Parameters<typeof goOn>[3]) =>
      run((terminal) => goOn(terminal, work, at, options)),
    )

  program
    .command('candidates <work>')
    .description("list a work's candidates")
    .action((work: string) =>
      run(async (terminal) => {
        const json = await terminal.call('candidates.list', { workId: await terminal.work(work) })
        const rows = json.map(({ id, position, state, text }) => [
          id,
          position,
          state,
          clip(text.replace(/\s+/g, ' '), 30),
        ])
        return { json, text: table(rows, 'No candidates.') }
      }),
    )
}
