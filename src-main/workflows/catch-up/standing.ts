import type { Output } from '@shared/contract'
import { latestChapters, type Member } from '@shared/contract/catch-up'
import { NameMatcher } from '@shared/prose/names'
import { wordsOnly } from '@shared/prose/quotes'
import type { Session } from '../../store/store'
import { isProtagonist } from '../../story/kinds/entities/roster'
import type { Lens } from '../../story/kinds/facts/view'
import { craftSettingsOf } from '../../story/craft-settings'
import { orderOf, type OrderedChapter } from '../../story/manuscript/order'
import { textsInMemory } from '../../story/manuscript/texts'
import { ProjectedMemory, type Subject } from '../proposals/projected-memory'
import { projectedThreads } from '../proposals/read-threads'
import { isFinished } from './unread'

const castSize = 12
const mostThreads = 30
export const stateKeys = ['status', 'rank', 'location', 'possessions'] as const
export const stateLens: Lens = { sees: ({ key }) => stateKeys.some((each) => each === key) }

export const latestFinished = async (session: Session, workId: string): Promise<OrderedChapter[]> =>
  (await orderOf(session, workId)).chapters.filter(isFinished).slice(-latestChapters)

/** A value that is only proposed has its proposal's id as its `factId`. */
export const heldIn = (subject: Subject | undefined, key: string) =>
  subject?.fields.find(({ field }) => field === key)?.values ?? []

const valuesOf = (subject: Subject, key: string): string[] => heldIn(subject, key).map(({ value }) => value)

export async function standingOf(session: Session, workId: string): Promise<Output<'catchUp.standing'>> {
  const latest = await latestFinished(session, workId)
  const position = latest.at(-1)?.position ?? 0
  const memory = await ProjectedMemory.before(session, workId, position + 1)
  const { known, catalog } = memory.view
  const texts = await textsInMemory(
    session,
    workId,
    latest.map(({ id }) => id),
  )

  const matcher = new NameMatcher(memory.names.filter((name) => memory.nameOf(name) !== undefined))
  const weights = new Map(known.where(isProtagonist).map(({ name }) => [name, Infinity]))
  latest.forEach(({ id }, at) => {
    for (const { name } of matcher.find(texts.get(id) ?? '')) {
      const own = memory.nameOf(name) ?? name
      weights.set(own, (weights.get(own) ?? 0) + 1 + at / latest.length)
    }
  })

  const cast: Member[] = []
  const shownIds: string[] = []
  const leadsAreKnown = known.where(isProtagonist).length > 0 || (await craftSettingsOf(session, workId)).leadsChosen
  for (const [name, weight] of [...weights].sort((a, b) => b[1] - a[1] || 0)) {
    const subject = await memory.subject(name, stateLens)
    if (!subject || !catalog.isA(subject.type, 'character')) continue
    const [status = '', rank = '', location = ''] = stateKeys.map((key) => valuesOf(subject, key).at(-1))
    shownIds.push(...subject.fields.flatMap(({ values }) => values.map(({ factId }) => factId)))
    const protagonist = leadsAreKnown ? weight === Infinity : cast.length === 0
    if (
      cast.push({ name, protagonist, status, rank, location, possessions: valuesOf(subject, 'possessions') }) ===
      castSize
    )
      break
  }

  const live = (await projectedThreads({ session, workId, memory })).filter(({ closed }) => !closed)
  const threads = [...new Map(live.map(({ title, note }) => [wordsOnly(title), { title, note }])).values()]
  const proposalIds = shownIds.filter((id) => id.startsWith('proposal_'))
  return { position, cast, threads: threads.slice(-mostThreads), proposalIds }
}
