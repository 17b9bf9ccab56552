import { found } from '@shared/errors'
import type { Tx } from '../../store/store'
import { proposableOf, proposables } from '../../story/kinds'
import { introduce } from '../../story/kinds/entities/proposed'
import { KnownRoster, rosterOf } from '../../story/kinds/entities/roster'
import type { Stamped, Writing } from '../../story/kinds/proposed'
import { orderOf } from '../../story/manuscript/order'
import { isStale, setRetracted, standingIn, type MemoryRow } from '../../story/memory/stamps'

async function writingIn(tx: Tx, workId: string): Promise<Writing> {
  const [roster, order] = [await rosterOf(tx, workId), await orderOf(tx, workId)]
  const knownAt = (position: number) => new KnownRoster(roster, order, position)
  const idsOf: Writing['idsOf'] = (names, position) => names.flatMap((name) => knownAt(position).called(name)?.id ?? [])
  return { tx, workId, knownAt, idsOf, idOf: (name, position) => found(idsOf([name], position)[0], 'entity') }
}

/** Retracts the chapter's stale facts and steps that a new reading has answered, so that they stop asking for a look. */
async function retireStale(
  tx: Tx,
  workId: string,
  chapterId: string,
  decisionIds: ReadonlySet<unknown>,
): Promise<void> {
  const answered = <Stamped extends MemoryRow>(rows: Stamped[], same: (stale: Stamped, fresh: Stamped) => boolean) =>
    rows.filter((row) => isStale(row) && rows.some((fresh) => decisionIds.has(fresh.decisionId) && same(row, fresh)))
  const ids = [
    ...answered(
      await standingIn(tx, chapterId, 'facts'),
      (a, b) => a.entityId === b.entityId && a.field === b.field && (b.op === 'set' || a.value === b.value),
    ),
    ...answered(
      await standingIn(tx, chapterId, 'threadSteps'),
      (a, b) => a.threadId === b.threadId && a.step === b.step,
    ),
  ].map(({ id }) => id)
  if (ids.length > 0) await setRetracted(tx, workId, ids, true)
}

/** The one way from a confirmed change into memory. The changes come in story order. */
export async function writeChanges(tx: Tx, workId: string, changes: readonly Stamped[]): Promise<void> {
  if (changes.length === 0) return
  const quoting = new Set(changes.flatMap(({ stamp }) => (stamp.evidence && stamp.chapterId) ?? []))
  const withStale = await tx.db
    .selectFrom('memories')
    .select('chapterId')
    .distinct()
    .where((eb) => eb('chapterId', '=', eb.fn.any(eb.val([...quoting]))))
    .where((eb) => eb(eb.ref('evidence', '->>').key('state'), '=', 'stale'))
    .execute()
  const needed = changes.flatMap((each) =>
    proposableOf(each.change)
      .needs(each.change)
      .map((entity) => ({ ...each, ...entity })),
  )
  await introduce(await writingIn(tx, workId), needed)
  for (const kind of new Set(proposables.values())) {
    const own = changes.filter(({ change }) => proposableOf(change) === kind)
    if (own.length > 0) await kind.write(await writingIn(tx, workId), own)
  }
  const decisionIds = new Set(changes.map(({ stamp }) => stamp.decisionId))
  for (const { chapterId } of withStale) if (chapterId) await retireStale(tx, workId, chapterId, decisionIds)
}
