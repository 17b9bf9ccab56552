import { workParts, type PlanPart } from '@shared/contract/plans'
import { cachedPerWork } from '../../store/cache'
import { cachedByChapter } from '../../store/chapter-cache'
import { setPlan, workPlans } from '../outline/versions'
import { inPlace, type EntrySource } from './entries'

const ownedPlans = cachedByChapter(['plans', 'outline'], ({ db }, workId) =>
  db
    .selectFrom('plans')
    .distinctOn(['chapterId', 'volumeId', 'part'])
    .select(['chapterId', 'volumeId', 'part', 'text'])
    .where((eb) => eb('workId', '=', workId).and('part', 'not in', workParts))
    .orderBy('chapterId')
    .orderBy('volumeId')
    .orderBy('part')
    .orderBy('seq', 'desc'),
)
const plansOfWork = cachedPerWork(['outline', 'works'], workPlans)

/** The newest plans of the work, its volumes and its chapters. A change is a new version, as the author's own would be. */
const plans: EntrySource = {
  kind: 'outline',
  async read(session, workId, test) {
    const ofWork = await plansOfWork(session, workId)
    const rows = []
    for (const own of (await ownedPlans(session, workId)).values())
      for (const row of own) if (test(row.text)) rows.push(row)
    return [
      ...workParts.map((part) => ({ id: workId, part, label: '', text: ofWork[part] })),
      ...rows.map(({ volumeId, ...row }) => ({ ...row, id: row.chapterId ?? volumeId ?? '', label: '' })),
    ]
  },
  write(tx, workId, { id, part, chapterId }, text) {
    const owner = chapterId ? { chapterId } : part === 'volume' ? { volumeId: id } : {}
    return setPlan(tx, { workId, part: part as PlanPart, ...owner }, text)
  },
}

const draftNotes: EntrySource = {
  kind: 'outline',
  read: cachedPerWork(['plans'], async ({ db }, workId) => {
    const rows = await db
      .selectFrom('draftNotes')
      .select(['id', 'chapterId', 'text'])
      .where('workId', '=', workId)
      .execute()
    return rows.map((row) => ({ ...row, part: 'text', label: '' }))
  }),
  write: inPlace('draftNotes', 'plans'),
}

export const outlineSources = { plans, draftNotes }
