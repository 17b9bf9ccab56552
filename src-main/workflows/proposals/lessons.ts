import type { HandlersOf } from '@shared/contract'
import { fewestRewrites } from '@shared/contract/voice'
import { FubiError } from '@shared/errors'
import { wordsOnly } from '@shared/prose/quotes'
import { voiceAnalyst } from '../../agents/declared/drafting'
import { structuredQuestion } from '../../agents/questions'
import { noProvider } from '../../gateway/failures'
import { inRun } from '../../ledger/runs'
import type { Session } from '../../store/store'
import { orderOf } from '../../story/manuscript/order'
import { workOf } from '../../story/manuscript/works'
import { rulesBefore } from '../../story/rules/rules'
import { textMaterial } from '../context/assignment'
import { wording } from '../context/wording'
import type { Services } from '../services'
import { addSuggestions, suggestionRows } from './batches'
import { suggesting } from './proposals'
import { unreadRewrites, type FoundRewrite } from './rewrites'

const rewritesSent = 30
/** One rewrite is an accident, and two are a habit. */
const fewestExamples = 2

/** The rules that were ever suggested from the author's rewrites. */
const lessonsOf = async (session: Session, workId: string) =>
  suggesting('rule', await suggestionRows(session, workId).where('source', '=', 'voice').execute())

async function latestOf(session: Session, workId: string, rewrites: readonly FoundRewrite[]) {
  const chapterIds = new Set(rewrites.map(({ chapterId }) => chapterId))
  return (await orderOf(session, workId)).chapters.findLast(({ id }) => chapterIds.has(id))
}

async function questionOn(session: Session, workId: string, rewrites: readonly FoundRewrite[]) {
  const { language } = await workOf(session, workId)
  const words = wording[language]
  const rules = await rulesBefore(session, workId, ((await latestOf(session, workId, rewrites))?.position ?? 0) + 1)
  const pairs = rewrites.map(
    ({ draft, own }, at) =>
      `#${at + 1}\n${words.drafted}${words.colon}${draft}\n${words.own}${words.colon}${own || words.cut}`,
  )
  const guides = rules.filter(({ kind }) => kind === 'guide').map(({ text }) => `- ${text}`)
  const materials = [
    ...textMaterial(words.writingRule, guides.join('\n')),
    ...textMaterial(words.rewrites, pairs.join('\n\n')),
  ]
  return structuredQuestion(session, workId, voiceAnalyst, { language, materials, input: {} }, 400)
}

async function learn({ store, runner }: Services, workId: string, signal: AbortSignal): Promise<number> {
  const rewrites = (await unreadRewrites(store, workId)).slice(0, rewritesSent)
  if (rewrites.length < fewestRewrites)
    throw new FubiError('no_rewrites', 'There are too few new rewrites to learn from.')
  if (!(await runner.canRun(voiceAnalyst, workId))) throw noProvider()
  const question = await questionOn(store, workId, rewrites)
  const { rules, runId } = await inRun(store, { workId, trigger: 'voice' }, async (run) => ({
    ...(await runner.ask(voiceAnalyst, question, { run, signal })),
    runId: run.id,
  }))
  return store.write(workId, async (tx) => {
    const position = (await latestOf(tx, workId, rewrites))?.position ?? (await orderOf(tx, workId)).writtenTo
    const known = new Set(['', ...(await lessonsOf(tx, workId)).map(({ change }) => wordsOnly(change.text))])
    const lessons = rules.flatMap(({ rule: text, shownBy }) => {
      const examples = rewrites.filter((_, at) => shownBy.includes(at + 1)).map(({ draft, own }) => ({ draft, own }))
      if (examples.length < fewestExamples || known.has(wordsOnly(text))) return []
      known.add(wordsOnly(text))
      return { item: { kind: 'rule' as const, text, examples }, position }
    })
    const read = rewrites.map(({ hash }) => ({ workId, hash }))
    await tx.db.insertInto('readRewrites').values(read).execute()
    return addSuggestions(tx, workId, { source: 'voice', runId }, lessons)
  })
}

export function voiceHandlers(services: Services): HandlersOf<'voice'> {
  const { store, activities } = services
  return {
    'voice.get': async ({ workId }) => ({
      unread: (await unreadRewrites(store, workId)).length,
      lessons: (await lessonsOf(store, workId)).flatMap(({ id, change: { text, examples = [] }, state }) =>
        state === 'pending' ? { id, text, examples } : [],
      ),
    }),
    'voice.learn': ({ workId }) => activities.run(`voice/${workId}`, (signal) => learn(services, workId, signal)),
  }
}
