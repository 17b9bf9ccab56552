import type { Selectable } from 'kysely'
import type { Stage } from '@shared/contract/ledger'
import { found, type Failure } from '@shared/errors'
import { groupBy } from '@shared/group-by'
import { hashOf } from '../store/ids'
import type { Tables } from '../store/schema'
import { jsonOrNull, type Session, type Tx } from '../store/store'
import { coveredPart, currentVersion } from './coverage'
import { digestOf } from './rows'

type Trigger = Tables['runs']['trigger']

const detecting: ReadonlySet<Trigger> = new Set(['check', 'scan', 'parse', 'trial'])

export function stageOf(trigger: Trigger, agent: string): Stage {
  if (agent === 'supplement') return 'supplement'
  if (detecting.has(trigger) || agent === 'judge') return 'detection'
  return trigger === 'rewrite' || trigger === 'expand' ? 'rewrite' : 'generation'
}

/** All that the receipts and the seals of these runs cover, by run. Sealing and checking both read it here. */
export async function contentsOf({ db }: Session, runIds: readonly string[]) {
  const runs = await db
    .selectFrom('runs')
    .leftJoin('frozenContexts as f', 'f.runId', 'runs.id')
    .leftJoin('candidates as c', 'c.id', 'runs.candidateId')
    .selectAll('runs')
    .select(['f.hash as contextHash', 'f.budget', 'c.text'])
    .where('runs.id', 'in', runIds)
    .execute()
  const calls = await db
    .selectFrom('calls')
    .innerJoin('callEnds as e', 'e.callId', 'calls.id')
    .selectAll('calls')
    .selectAll('e')
    .where('runId', 'in', runIds)
    .orderBy('calls.id')
    .execute()
  const results = await db.selectFrom('qualityResults').selectAll().where('runId', 'in', runIds).orderBy('id').execute()
  const [callsBy, resultsBy] = [groupBy(calls, ({ runId }) => runId), groupBy(results, ({ runId }) => runId)]
  return new Map(
    runs.map(({ text, ...run }) => [
      run.id,
      { run, text, calls: callsBy.get(run.id) ?? [], results: resultsBy.get(run.id) ?? [] },
    ]),
  )
}
export type Contents = NonNullable<ReturnType<Awaited<ReturnType<typeof contentsOf>>['get']>>

type Receipt = Omit<Selectable<Tables['receipts']>, 'hash'>
type End = Omit<Selectable<Tables['runEnds']>, 'hash'>

/** `subject` is the call with its end, or the decision's own hash. */
export function receiptHash(previous: string, receipt: Receipt, { run }: Contents, subject?: object | string): string {
  const version = receipt.hashVersion
  return digestOf({
    previous,
    receipt: coveredPart(version, 'receipt', receipt),
    run: coveredPart(version, 'run', run),
    subject: typeof subject === 'object' ? coveredPart(version, 'call', subject) : subject,
  })
}

export function sealHash(lastReceipt: string, end: End, { run, results }: Contents): string {
  const version = end.hashVersion
  return digestOf({
    lastReceipt,
    end: coveredPart(version, 'runEnd', end),
    run: coveredPart(version, 'run', run),
    results: results.map((result) => coveredPart(version, 'qualityResult', result)),
  })
}

/** Writes a run's receipts and its end. A work's transactions run one at a time, and so its chain never forks. */
export async function seal(
  tx: Tx,
  { id: runId, workId }: { id: string; workId: string | null },
  outcome: { state: End['state']; failure: Failure | null },
  decisionId?: string,
): Promise<void> {
  const { db } = tx
  const contents = found((await contentsOf(tx, [runId])).get(runId), 'run')
  const { run, calls, text } = contents
  const last = workId
    ? await db
        .selectFrom('runEnds')
        .select(['turn', 'hash'])
        .where('workId', '=', workId)
        .orderBy('turn', 'desc')
        .limit(1)
        .executeTakeFirst()
    : undefined
  const decisions = decisionId
    ? await db.selectFrom('decisions').select(['id', 'hash']).where('id', '=', decisionId).execute()
    : []

  const previous = last?.hash ?? ''
  let hash = previous
  const receipts = [
    ...calls.map((call) => ({
      stage: stageOf(run.trigger, call.agent),
      callId: call.id,
      decisionId: null,
      subject: call,
    })),
    ...decisions.map(({ id, hash }) => ({ stage: 'accept' as const, callId: null, decisionId: id, subject: hash })),
  ].map(({ subject, ...stage }, at) => {
    const receipt = { ...stage, runId, workId, turn: at + 1, hashVersion: currentVersion }
    hash = receiptHash(hash, receipt, contents, subject)
    return { ...receipt, hash }
  })
  if (receipts.length > 0) await db.insertInto('receipts').values(receipts).execute()

  const end = {
    runId,
    workId,
    previous,
    hashVersion: currentVersion,
    turn: (last?.turn ?? 0) + 1,
    endedAt: new Date().toISOString(),
    ...outcome,
    candidateLength: text?.length ?? null,
    candidateHash: text === null ? null : hashOf(text),
  }
  await db
    .insertInto('runEnds')
    .values({ ...end, hash: sealHash(hash, end, contents), failure: jsonOrNull(end.failure) })
    .execute()
}
