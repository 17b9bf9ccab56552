import { sql } from 'kysely'
import type { Args, Handlers } from '@shared/contract'
import { replacedIn } from '@shared/prose/rewrite'
import { sentenceSpans } from '@shared/prose/sentences'
import { sum } from '@shared/sum'
import { audit } from '../../../ledger/audit'
import type { JobControl } from '../../../store/jobs'
import type { Session, Tx } from '../../../store/store'
import { assertNameFree } from '../../../story/kinds/entities/entities'
import { indexNewNames } from '../../../story/kinds/entities/mentions'
import { rosterOf } from '../../../story/kinds/entities/roster'
import { bibleSources } from '../../../story/search/entries'
import { entriesWith } from '../../../story/search/search'
import { record } from '../../../story/memory/stamps'
import type { Services } from '../../services'
import { recordEdit } from '../../../story/manuscript/edit-log'
import { asBookJob } from '../book-job'
import { chapterPlaces, placesOf, tickedIn, wordGroups, type Place, type Places } from './places'
import { recordSources } from './rename-records'
import { replacePlaces, type Replaced } from './replace'

declare module '../../../story/manuscript/edit-log' {
  interface Undoings {
    /** `aliasId` is that of the old name, if text that could not change kept it. */
    rename: Replaced & { entityId: string; aliasId?: string }
  }
}

/** The sentence of the first place, as far as it lies near that, as it is and as it would be. */
function exampleIn(text: string, ticked: readonly Place[], length: number, name: string) {
  const at = ticked[0]?.at ?? 0
  const from = Math.max(0, at - 40)
  const around = sentenceSpans(text.slice(from, at + 80)).find(({ to }) => from + to > at)
  const [start, end] = [Math.min(at, from + (around?.from ?? 0)), Math.max(from + (around?.to ?? 0), at + length)]
  const before = text.slice(start, end)
  const inside = ticked.filter((place) => place.at + length <= end)
  return {
    before,
    after: replacedIn(
      before,
      inside.map(({ at }) => ({ from: at - start, to: at - start + length, text: name })),
    ),
  }
}

async function preview(session: Session, { workId, entityId, name, ...choices }: Args<'entities.previewRename'>) {
  const places = await placesOf(session, workId, { entityId }, choices)
  const owners = await chapterPlaces(session, workId, places)
  const chapters = owners.flatMap(({ key, position, locked, text, ...owner }) => {
    const ticked = places.spares(key) ? [] : tickedIn(owner)
    if (ticked.length === 0) return []
    return { position, locked, count: ticked.length, ...exampleIn(text, ticked, places.finder.length, name) }
  })
  return { total: sum(chapters.map(({ count }) => count)), chapters, words: wordGroups(places, owners) }
}

/** Whether text that cannot be rewritten has the old name: a chapter in the trash, or an undecided draft. */
async function outOfReach({ db }: Tx, workId: string, places: Places): Promise<boolean> {
  const trashed = await db
    .selectFrom('chapterTexts as t')
    .innerJoin('chapters as c', 'c.id', 't.chapterId')
    .select('t.plain as text')
    .where('c.workId', '=', workId)
    .where(sql<boolean>`c.trashed ->> 'merged' = 'false'`)
    .execute()
  const drafts = await db
    .selectFrom('candidates')
    .select('text')
    .where((eb) => eb.and({ workId, source: 'model' }))
    .where('state', 'in', ['streaming', 'incomplete', 'draft', 'checking', 'passed', 'rejected'])
    .execute()
  return [...trashed, ...drafts].some(({ text }) => places.in('', text).some(({ ticked }) => ticked))
}

async function rename(tx: Tx, { workId, entityId, name, ...choices }: Args<'entities.rename'>, job: JobControl) {
  assertNameFree(await rosterOf(tx, workId), name, entityId)
  const places = await placesOf(tx, workId, { entityId }, choices)
  const old = places.query.text
  const holding = await entriesWith(tx, workId, (text) => places.finder.count(text) > 0, recordSources({ words: old }))
  const offered = holding.filter((each) => places.offers(each))
  await bibleSources.names.write(tx, workId, { id: entityId, entityId, part: 'name', label: old, text: old }, name)
  const { replaced, stays } = await replacePlaces(tx, { workId, replacement: name }, places, offered, job)
  replaced.entries.unshift({ key: `names ${entityId} name`, text: old })

  const aliases = stays || (await outOfReach(tx, workId, places)) ? [old] : []
  const stamp = { chapterId: null, source: 'author' } as const
  const [aliasId] = await record(
    tx,
    workId,
    'aliases',
    aliases.map((name) => ({ entityId, name, stamp })),
  )
  // A chapter that was indexed while the old name was no one's may still have it.
  await indexNewNames(tx, workId, aliases)
  await audit(tx, { workId, actor: 'author', action: 'entity.rename', detail: { entityId, name } })
  const { count } = replaced
  const about = { words: [old, name], count }
  return { count, ...(await recordEdit(tx, workId, 'rename', about, { ...replaced, entityId, aliasId })) }
}

export function renameHandlers(services: Services): Pick<Handlers, 'entities.rename' | 'entities.previewRename'> {
  return {
    'entities.previewRename': (renaming) => preview(services.store, renaming),
    'entities.rename': (renaming) =>
      asBookJob(services, { workId: renaming.workId, label: renaming.name }, (tx, job) => rename(tx, renaming, job)),
  }
}
