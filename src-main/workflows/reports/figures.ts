import { sql } from 'kysely'
import type { Args, Output } from '@shared/contract'
import type { SpendingReport, Sum } from '@shared/contract/ledger'
import { dayOf } from '@shared/days'
import type { Currency } from '@shared/presets'
import type { Session } from '../../store/store'
import { orderOf } from '../../story/manuscript/order'

interface Group {
  day: string
  work: string
  tier: string
  model: string
  currency: Currency
  micros: number | null
  calls: number
  unpriced: number
}

function summed(groups: readonly Group[], by: 'day' | 'work' | 'tier' | 'model'): Sum[] {
  const sums = new Map<string, Sum>()
  for (const { [by]: key, currency, micros, calls, unpriced } of groups) {
    const sum = sums.get(currency + key) ?? { key, currency, amount: 0, calls: 0, unpriced: 0 }
    sums.set(currency + key, {
      ...sum,
      amount: sum.amount + (micros ?? 0) / 1e6,
      calls: sum.calls + calls,
      unpriced: sum.unpriced + unpriced,
    })
  }
  return [...sums.values()].sort(
    (a, b) =>
      (by === 'day' ? 0 : b.amount - a.amount || b.calls - a.calls) ||
      a.key.localeCompare(b.key) ||
      a.currency.localeCompare(b.currency),
  )
}

const share = (part: number, whole: number): number | null => (whole > 0 ? part / whole : null)

export async function spendingReport(
  { db }: Session,
  { workId, days }: Args<'ledger.spending'>,
): Promise<SpendingReport> {
  const now = new Date()
  const since = new Date(now.getFullYear(), now.getMonth(), now.getDate() - days + 1).toISOString()
  const scope = sql<boolean>`started_at >= ${since} ${workId ? sql`AND calls.work_id = ${workId}` : sql``}`
  const charged = workId ? sql`call_charges` : sql`charges`
  // Every zone's days begin on a quarter of an hour, so the machine's own calendar can sort these into days.
  const sums = sql<Omit<Group, 'day'> & { quarter: string }>`
    SELECT g.*, coalesce(title, '') AS work FROM (
      SELECT date_bin('15 minutes', started_at, timestamptz 'epoch') AS quarter, work_id, tier, model, currency,
        sum(micros) AS micros, count(*) AS calls, count(*) - count(micros) AS unpriced
      FROM ${charged} calls WHERE ${scope} GROUP BY 1, 2, 3, 4, 5
    ) g LEFT JOIN works ON works.id = g.work_id`
  const timings = sql<{
    model: string
    calls: number
    fellBack: number
    failed: number
    input: number | null
    cached: number | null
    times: [number, number] | null
  }>`
    SELECT requested_model AS model, count(*) AS calls, count(*) FILTER (WHERE fell_back) AS fell_back,
      count(failure) AS failed, sum(input_tokens) FILTER (WHERE cached_tokens IS NOT NULL) AS input,
      sum(cached_tokens) AS cached,
      percentile_cont(ARRAY[0.5, 0.95]) WITHIN GROUP (ORDER BY date_part('epoch', ended_at - started_at) * 1000)
        FILTER (WHERE failure IS NULL AND prompt_version <> 'outside') AS times
    FROM calls JOIN call_ends ON call_id = id WHERE ${scope} GROUP BY 1 ORDER BY 2 DESC`

  const [charges, { rows: models }] = await Promise.all([sums.execute(db), timings.execute(db)])
  const groups = charges.rows.map((row) => ({ ...row, day: dayOf(new Date(row.quarter)) }))
  const total = (column: 'calls' | 'fellBack' | 'failed' | 'input' | 'cached') =>
    models.reduce((sum, row) => sum + (row[column] ?? 0), 0)
  return {
    day: summed(groups, 'day'),
    work: summed(groups, 'work'),
    tier: summed(groups, 'tier'),
    model: summed(groups, 'model'),
    calls: groups.reduce((sum, { calls }) => sum + calls, 0),
    cacheHitRate: share(total('cached'), total('input')),
    fallbackRate: share(total('fellBack'), total('calls')),
    failureRate: share(total('failed'), total('calls')),
    latency: models.flatMap(({ model, calls, times }) =>
      times ? { model, calls, medianMs: times[0], slowMs: times[1] } : [],
    ),
  }
}

const mostPoints = 60

export async function qualityReport(session: Session, workId: string): Promise<Output<'ledger.quality'>> {
  const { db } = session
  const order = await orderOf(session, workId)
  const [health, drafts] = await Promise.all([
    db
      .selectFrom('runs')
      .innerJoin('qualityResults as q', 'q.runId', 'runs.id')
      .select(['chapterId', 'score'])
      .where((eb) => eb.and({ 'runs.workId': workId, trigger: 'accept', judge: 'health' }))
      .orderBy('runs.id')
      .execute(),
    db
      .selectFrom('candidates')
      .select(['chapterId', sql<number>`count(*)`.as('drafts')])
      .select(sql<number>`count(*) FILTER (WHERE state IN ('accepted', 'archived', 'merged'))`.as('used'))
      .where((eb) => eb.and({ workId, purpose: 'production' }))
      .where('source', '<>', 'snapshot')
      .groupBy('chapterId')
      .execute(),
  ])
  const scores = new Map(health.map(({ chapterId, score }) => [chapterId, score]))
  const made = new Map(drafts.map((row) => [row.chapterId, row]))
  const chapters = order.chapters.filter(({ id }) => scores.has(id) || made.has(id))
  const size = Math.ceil(chapters.length / mostPoints)
  return Array.from({ length: size && Math.ceil(chapters.length / size) }, (_, at) => {
    const run = chapters.slice(at * size, (at + 1) * size)
    const known = run.flatMap(({ id }) => scores.get(id) ?? [])
    const total = (column: 'drafts' | 'used') => run.reduce((sum, { id }) => sum + (made.get(id)?.[column] ?? 0), 0)
    return {
      from: run[0]?.position ?? 0,
      to: run.at(-1)?.position ?? 0,
      drafts: total('drafts'),
      used: total('used'),
      health: share(
        known.reduce((sum, score) => sum + score, 0),
        known.length,
      ),
    }
  })
}

export async function ledgerSize({ db }: Session, workId: string): Promise<Output<'ledger.size'>> {
  const { rows } = await sql<Output<'ledger.size'>>`SELECT
    (SELECT coalesce(sum(coalesce(octet_length(gzipped), pg_column_size(body))), 0) FROM ledger_texts WHERE work_id = ${workId}) AS texts,
    (SELECT sum(pg_total_relation_size(tgrelid))::float8 FROM pg_trigger WHERE tgname = 'append_only') AS on_disk`.execute(
    db,
  )
  return rows[0] ?? { texts: 0, onDisk: 0 }
}
