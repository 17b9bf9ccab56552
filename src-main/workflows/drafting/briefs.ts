import type { HandlersOf } from '@shared/contract'
import type { Direction } from '@shared/contract/briefs'
import { found, FubiError } from '@shared/errors'
import { director } from '../../agents/declared/drafting'
import { structuredQuestion } from '../../agents/questions'
import { noProvider } from '../../gateway/failures'
import { inRun } from '../../ledger/runs'
import type { Session, Tx } from '../../store/store'
import { orderOf } from '../../story/manuscript/order'
import type { ChapterRef } from '../../story/manuscript/texts'
import { setBeats } from '../../story/outline/plans'
import type { Context } from '../context/assemble'
import { assignmentOf, contextForLedger, textMaterial } from '../context/assignment'
import { wording } from '../context/wording'
import { fitContext } from '../context/fitting'
import type { Services } from '../services'
import { briefsOf, putBrief, setBrief } from '../../story/briefs'

const answerTokens = 700

async function directionsOf({ db }: Session, { workId, chapterId }: ChapterRef): Promise<Direction[]> {
  const row = await db
    .selectFrom('briefs')
    .select('directions')
    .where((eb) => eb.and({ workId, chapterId }))
    .executeTakeFirst()
  return row?.directions ?? []
}

const tidied = ({ title, beats, hook }: Direction): Direction => ({
  title: title.trim().slice(0, 200),
  beats: beats.map((beat) => beat.replace(/\s+/g, ' ').trim()).filter(Boolean),
  hook: hook.trim().slice(0, 1000),
})

async function suggest({ store, runner }: Services, ref: ChapterRef, signal: AbortSignal): Promise<Direction[]> {
  const { workId, chapterId } = ref
  if (!(await runner.canRun(director, workId))) throw noProvider()
  // Earlier directions are not sent: the chapter may have been moved since, to before what they drew on.
  const passed = (await directionsOf(store, ref)).length > 0
  async function questionsOf(context: Context) {
    const { language } = context.work
    const again = textMaterial(wording[language].note, passed ? wording[language].bolder : '')
    return [await structuredQuestion(store, workId, director, assignmentOf(context, again), answerTokens)] as const
  }
  const { context, questions } = await fitContext(store, ref, questionsOf, (all) => runner.excessOf(store, all))
  return inRun(store, { workId, chapterId, trigger: 'directions', context: contextForLedger(context) }, async (run) => {
    const answer = await runner.ask(director, questions[0], { run, signal })
    const directions = answer.directions.map(tidied).filter(({ beats }) => beats.length > 0)
    if (directions.length === 0) {
      const provider = questions[0].chain[0]?.model ?? ''
      throw new FubiError('bad_output', `${provider} suggested no direction.`, { provider })
    }
    const three = directions.slice(0, 3)
    await store.write(workId, (tx) => putBrief(tx, workId, chapterId, { directions: JSON.stringify(three) }))
    return three
  })
}

async function follow(tx: Tx, ref: ChapterRef, { title, beats, hook }: Direction): Promise<void> {
  const { workId, chapterId } = ref
  await setBeats(tx, ref, beats.join('\n'))
  if (!(await briefsOf(tx, workId, chapterId)).own.hook) await putBrief(tx, workId, chapterId, { hook })
  if ((await orderOf(tx, workId)).get(chapterId).title) return
  await tx.db.updateTable('chapters').set({ title }).where('id', '=', chapterId).execute()
}

export function briefHandlers(services: Services): HandlersOf<'briefs'> {
  const { store, activities } = services
  return {
    'briefs.get': async (ref) => ({
      ...(await briefsOf(store, ref.workId, ref.chapterId)),
      directions: await directionsOf(store, ref),
    }),
    'briefs.set': (values) => store.write(values.workId, (tx) => setBrief(tx, values)),
    'briefs.suggest': (ref) => activities.run(ref.chapterId, (signal) => suggest(services, ref, signal)),
    'briefs.follow': ({ direction, ...ref }) =>
      store.write(ref.workId, async (tx) =>
        follow(tx, ref, found((await directionsOf(tx, ref))[direction], 'direction')),
      ),
  }
}
