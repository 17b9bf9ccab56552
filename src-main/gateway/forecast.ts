import type { Route } from '@shared/contract/providers'
import type { Quote } from '@shared/contract/spending'
import { costOf, sumCosts } from '@shared/money'
import { estimateTokens } from '@shared/prose/text'
import type { Session } from '../store/store'
import { factsOf } from './models'
import { expectedUsage } from './prices'
import { dialectOf, targetsOf } from './routes'
import type { Question } from './sender'
import { formOf } from './structured'

export interface Forecast extends Omit<Quote, 'refitted'> {
  /** The tokens by which the worst of them passes its model's window. */
  excess: number
}

/** No provider caches a shorter prefix for certain. */
const shortestCached = 1024

function commonStart(a: readonly string[], b: readonly string[]): string[] {
  const end = a.findIndex((part, at) => part !== b[at])
  return end < 0 ? [...a] : a.slice(0, end)
}

async function firstModelOf(session: Session, chain: readonly Route[]) {
  const [target] = await targetsOf(session, chain)
  return target && { target, dialect: await dialectOf(session, target), ...(await factsOf(session, target)) }
}

export async function forecastTotal(session: Session, questions: readonly Question[]): Promise<Quote> {
  const { excess, ...total } = await forecast(session, questions)
  return { ...total, refitted: false }
}

/** What a job would take that asks `count` questions like this one, with nothing cached between them. */
export async function forecastMany(session: Session, question: Question, count: number): Promise<Quote> {
  const { calls, inputTokens, outputTokens, cost } = await forecast(session, [question])
  return {
    calls: calls * count,
    inputTokens: inputTokens * count,
    outputTokens: outputTokens * count,
    cachedTokens: 0,
    cost: sumCosts(Array.from({ length: count }, () => cost)),
    refitted: false,
  }
}

/** What these questions would take, asked in this order, each of the first model in its chain. Calls nothing. */
export async function forecast(session: Session, questions: readonly Question[]): Promise<Forecast> {
  const total: Forecast = { calls: 0, inputTokens: 0, cachedTokens: 0, outputTokens: 0, cost: sumCosts([]), excess: 0 }
  const models = new Map<string, Awaited<ReturnType<typeof firstModelOf>>>()
  const cached: { key: string; parts: string[] }[] = []
  for (const { chain, turns, shape, outputTokens } of questions) {
    const key = JSON.stringify(chain.slice(0, 1))
    const model = models.get(key) ?? (await firstModelOf(session, chain))
    if (!model) continue
    models.set(key, model)
    const { target, dialect, tariff, window } = model
    const form = formOf(turns, shape, target, dialect)
    const usage = expectedUsage(form, outputTokens)

    const schemaAhead = dialect.sharesSchema && form.schema ? JSON.stringify(form.schema.json) : ''
    const parts = [schemaAhead, ...turns.flatMap((turn) => turn.parts.slice(0, turn.shared))]
    const hits = cached.map((each) => (each.key === key ? estimateTokens(commonStart(parts, each.parts).join('')) : 0))
    const cachedTokens = Math.max(0, ...hits.filter((tokens) => tokens >= shortestCached))
    const cacheWriteTokens = dialect.marksCache ? estimateTokens(parts.join('')) - cachedTokens : 0
    cached.push({ key, parts })

    const amount = tariff?.charge({ ...usage, cachedTokens, cacheWriteTokens }) ?? null
    total.calls++
    total.inputTokens += usage.inputTokens
    total.cachedTokens += cachedTokens
    total.outputTokens += outputTokens
    total.cost = sumCosts([total.cost, costOf(amount, target.provider.currency, true)])
    total.excess = Math.max(total.excess, usage.inputTokens + outputTokens - (window ?? Infinity))
  }
  return total
}
