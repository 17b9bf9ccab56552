import type { AgentQuestion } from '../../agents/questions'
import { endRun, type Run } from '../../ledger/runs'
import { move, steer, type CandidateRow } from '../../story/candidates/candidates'
import { closeExpansion } from '../../story/candidates/parts'
import type { Services } from '../services'
import { relay, type Receiver } from './relay'

export interface Opened extends Pick<Receiver, 'shape' | 'onFirstWords'> {
  candidate: CandidateRow
  question: AgentQuestion
  run: Run
}

/** Streams a reply into a `streaming` candidate, and leaves it a draft or incomplete. */
export async function streamInto(
  services: Services,
  { candidate, question, run, ...receiver }: Opened,
  signal: AbortSignal,
): Promise<CandidateRow> {
  const { id, workId, text } = candidate
  const save: Receiver['save'] = ({ db }, heard) =>
    db.updateTable('candidates').set(heard).where('id', '=', id).execute()
  const { heard, failure } = await relay(services, question, { run, signal }, { id, workId, text, save, ...receiver })

  return services.store.write(workId, async (tx) => {
    await save(tx, heard)
    await closeExpansion(tx, { ...candidate, ...heard })
    const { model, steering } = candidate
    if (model && heard.model && model !== heard.model)
      await steer(tx, candidate, { earlierModels: [...(steering?.earlierModels ?? []), model] })
    const ended = await move(tx, candidate, failure ? 'incomplete' : 'draft', failure)
    if (!failure && ended.source === 'model') await services.checkLocally(tx, ended)
    await endRun(tx, run, failure)
    return ended
  })
}
