import type { Route } from '@shared/contract/providers'
import { toFailure } from '@shared/errors'
import type { Question } from '../../gateway/sender'
import { endRun, type Run } from '../../ledger/runs'
import type { Session } from '../../store/store'
import { move, type CandidateRow } from '../candidates/candidates'
import { runLocalChecks } from '../review/local-checks'
import type { Services } from '../services'

const saveIntervalMs = 400

/** A reply never starts with a space, so one is put back where an alphabet needs it. */
function joined(before: string, addition: string): string {
  const needsSpace = /[\p{Script=Latin}\d.,;:!?”]$/u.test(before) && /^[\p{Script=Latin}\d“]/u.test(addition)
  return before + (needsSpace ? ' ' : '') + addition
}

/** Streams the writer into a `streaming` candidate, storing its text as it comes, and leaves it a draft or incomplete. */
export async function streamInto(
  { store, runner }: Services,
  { candidate, question, run }: { candidate: CandidateRow; question: Question; run: Run },
  signal: AbortSignal,
): Promise<CandidateRow> {
  const { id, workId, text: before } = candidate
  let latest: Partial<Route> & { text: string } = { text: before }
  let timer: NodeJS.Timeout | undefined

  const save = ({ db }: Session) => db.updateTable('candidates').set(latest).where('id', '=', id).execute()
  function saveSoon(): void {
    timer = undefined
    // If this save fails, the next one stores the same text and more.
    store.write(workId, save).catch(() => undefined)
  }
  function onText(textSoFar: string, from: Route): void {
    if (!textSoFar) return
    const offset = latest.text.length
    latest = { ...from, text: joined(before, textSoFar) }
    store.emit({ type: 'streamed', candidateId: id, offset, text: latest.text.slice(offset) })
    timer ??= setTimeout(saveSoon, saveIntervalMs)
  }

  const failure = await runner.write(question, { run, signal }, onText).then(() => null, toFailure)
  clearTimeout(timer)

  return store.write(workId, async (tx) => {
    await save(tx)
    const ended = await move(tx, candidate, failure ? 'incomplete' : 'draft', failure)
    if (!failure) await runLocalChecks(tx, ended)
    await endRun(tx, run, failure)
    return ended
  })
}
