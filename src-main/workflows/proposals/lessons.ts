import type { Args, HandlersOf } from '@shared/contract'
import { fewestRewrites } from '@shared/contract/voice'
import { found, FubiError } from '@shared/errors'
import { wordsOnly } from '@shared/prose/quotes'
import { voiceAnalyst } from '../../agents/declared/drafting'
import { structuredQuestion } from '../../agents/questions'
import { noProvider } from '../../gateway/failures'
import { recordRuling } from '../../ledger/decisions'
import { inRun } from '../../ledger/runs'
import { newId } from '../../store/ids'
import type { Session, Tx } from '../../store/store'
import { orderOf } from '../../story/manuscript/order'
import { workOf } from '../../story/manuscript/works'
import { addRule, rulesBefore } from '../../story/rules/rules'
import { textMaterial } from '../context/assignment'
import { wording } from '../context/wording'
import type { Services } from '../services'
import { unreadRewrites, type FoundRewrite } from './rewrites'

const rewritesSent = 30
/** One rewrite is an accident, and two are a habit. */
const fewestExamples = 2

const lessonsOf = ({ db }: Session, workId: string) =>
  db.selectFrom('lessons').selectAll().where('workId', '=', workId).orderBy('id').execute()

async function latestOf(session: Session, workId: string, chapterIds: readonly string[]) {
  return (await orderOf(session, workId)).chapters.findLast(({ id }) => chapterIds.includes(id))
}

async function questionOn(session: Session, workId: string, rewrites: readonly FoundRewrite[]) {
  const { language } = await workOf(session, workId)
  const words = wording[language]
  const chapterIds = rewrites.map(({ chapterId }) => chapterId)
  const rules = await rulesBefore(session, workId, ((await latestOf(session, workId, chapterIds))?.position ?? 0) + 1)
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
  const { rules } = await inRun(store, { workId, trigger: 'voice' }, (run) =>
    runner.ask(voiceAnalyst, question, { run, signal }),
  )
  return store.write(workId, async (tx) => {
    const chapterIds = [...new Set(rewrites.map(({ chapterId }) => chapterId))]
    const known = new Set(['', ...(await lessonsOf(tx, workId)).map(({ text }) => wordsOnly(text))])
    const lessons = rules.flatMap(({ rule, shownBy }) => {
      const examples = rewrites.filter((_, at) => shownBy.includes(at + 1)).map(({ draft, own }) => ({ draft, own }))
      if (examples.length < fewestExamples || known.has(wordsOnly(rule))) return []
      known.add(wordsOnly(rule))
      return { id: newId('lesson'), workId, text: rule.trim(), examples: JSON.stringify(examples), chapterIds }
    })
    if (lessons.length > 0) await tx.db.insertInto('lessons').values(lessons).execute()
    const read = rewrites.map(({ hash }) => ({ workId, hash }))
    await tx.db.insertInto('readRewrites').values(read).execute()
    tx.changed('rules')
    return lessons.length
  })
}

async function decide(tx: Tx, { workId, lessonId, text }: Args<'voice.decide'>): Promise<void> {
  const row = await tx.db
    .updateTable('lessons')
    .set({ state: text ? 'kept' : 'declined' })
    .where((eb) => eb.and({ id: lessonId, workId, state: 'pending' }))
    .returning('chapterIds')
    .executeTakeFirst()
  const latest = await latestOf(tx, workId, found(row, 'suggested rule').chapterIds)
  const chapterId = (latest ?? (await orderOf(tx, workId)).written[0])?.id
  if (text) await addRule(tx, workId, { text, source: 'proposal', chapterId })
  await recordRuling(tx, text ? 'confirm' : 'decline', { workId, subjectId: lessonId })
  tx.changed('rules')
}

export function voiceHandlers(services: Services): HandlersOf<'voice'> {
  const { store, activities } = services
  return {
    'voice.get': async ({ workId }) => ({
      unread: (await unreadRewrites(store, workId)).length,
      lessons: (await lessonsOf(store, workId)).flatMap(({ id, text, examples, state }) =>
        state === 'pending' ? { id, text, examples } : [],
      ),
    }),
    'voice.learn': ({ workId }) => activities.run(`voice/${workId}`, (signal) => learn(services, workId, signal)),
    'voice.decide': (decision) => store.write(decision.workId, (tx) => decide(tx, decision)),
  }
}
