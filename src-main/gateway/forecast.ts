import type { Quote } from '@shared/contract/spending'
import { costOf, scaleQuote, sumQuotes } from '@shared/money'
import type { Session } from '../store/store'
import { CacheModel } from './cache-rules'
import { habitsOf, likelyUsage, type Habits } from './habits'
import { modelsOf } from './models'
import { expectedUsage } from './prices'
import { distinctRoutes, keyOfRoute, routeTo } from './routes'
import type { Question } from './sender'
import { formOf } from './structured'
import { thinkingByTier, wayOf } from './thinking-ways'

/** Each question that has a model, as the first in its chain would be sent it. */
async function* asSent(session: Session, questions: readonly Question[]) {
  const firsts = distinctRoutes(questions.flatMap(({ chain }) => chain.slice(0, 1)))
  const models = new Map((await modelsOf(session, firsts)).map((model) => [keyOfRoute(routeTo(model.target)), model]))
  for (const question of questions) {
    const { chain, turns, shape, outputTokens } = question
    const key = chain[0] ? keyOfRoute(chain[0]) : ''
    const model = models.get(key)
    if (!model) continue
    const form = formOf(turns, shape, model.target, model.dialect)
    yield { key, question, model, form, counted: expectedUsage(form, outputTokens) }
  }
}

/** The tokens by which the worst of these questions passes its model's window; 0 if all fit. */
export async function excessOverWindow(session: Session, questions: readonly Question[]): Promise<number> {
  let excess = 0
  for await (const { model, counted } of asSent(session, questions))
    excess = Math.max(excess, counted.inputTokens + counted.outputTokens - (model.window ?? Infinity))
  return excess
}

/** What these questions would take, asked in this order, each of the first model in its chain. Calls nothing. */
export async function forecastTotal(session: Session, questions: readonly Question[]): Promise<Quote> {
  const byTier = await thinkingByTier(session)
  const cache = new CacheModel()
  const known = new Map<string, Habits>()
  const quotes: Quote[] = []
  for await (const { key, question, model, form, counted } of asSent(session, questions)) {
    const { target, dialect, tariff } = model
    const level = question.thinking ?? byTier[question.tier]
    const task = `${key} ${question.agent} ${level}`
    const habits = known.get(task) ?? (await habitsOf(session, model, question.agent, level))
    known.set(task, habits)
    const use = cache.foresee(target, dialect, form, wayOf(target, level, dialect))
    use.keep()
    const usage = likelyUsage(habits, counted, use)
    const amount = tariff && tariff.charge(usage) * habits.markup * habits.tries
    const { cacheWriteTokens, ...tokens } = usage
    const cost = costOf(amount, target.provider.currency, true)
    quotes.push({ calls: 1, ...tokens, cost, guessed: !habits.learnt, refitted: false })
  }
  return sumQuotes(quotes)
}

/** What a job would take that asks `count` questions like this one, with nothing cached between them. */
export const forecastMany = async (session: Session, question: Question, count: number): Promise<Quote> =>
  scaleQuote(await forecastTotal(session, [question]), count)
