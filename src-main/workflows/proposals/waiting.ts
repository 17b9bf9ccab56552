import type { MemoryChange } from '@shared/contract/proposals'
import { groupBy } from '@shared/group-by'
import { cachedPerWork } from '../../store/cache'
import type { Session } from '../../store/store'
import { proposableOf } from '../../story/kinds'
import { chapterProposals, type ChapterProposal } from './proposals'

export const keysOf = (change: MemoryChange): string[] => proposableOf(change).keys(change)

/** The undecided proposals on finished text: those from reading the book, and those that an accept left. */
export class Waiting {
  constructor(
    readonly byChapter: ReadonlyMap<string, readonly ChapterProposal[]> = new Map(),
    readonly byKey: ReadonlyMap<string, readonly ChapterProposal[]> = new Map(),
  ) {}

  about(key: string): readonly ChapterProposal[] {
    return this.byKey.get(key) ?? []
  }

  /** With `rows` in place of what these chapters had. Lists that do not change keep their identity. */
  replacing(chapterIds: readonly string[], rows: readonly ChapterProposal[]): Waiting {
    const gone = new Set(chapterIds.flatMap((id) => this.byChapter.get(id) ?? []))
    if (gone.size === 0 && rows.length === 0) return this
    const byChapter = new Map(this.byChapter)
    for (const id of chapterIds) byChapter.delete(id)
    for (const [id, own] of groupBy(rows, ({ chapterId }) => chapterId)) byChapter.set(id, own)

    const byKey = new Map(this.byKey)
    const added = groupBy(rows, ({ change }) => keysOf(change))
    for (const key of new Set([...added.keys(), ...[...gone].flatMap(({ change }) => keysOf(change))])) {
      const now = [...this.about(key).filter((row) => !gone.has(row)), ...(added.get(key) ?? [])]
      if (now.length > 0) byKey.set(key, now)
      else byKey.delete(key)
    }
    return new Waiting(byChapter, byKey)
  }
}

function waitingRows(session: Session, workId: string, chapterIds?: string[]): Promise<ChapterProposal[]> {
  const all = chapterProposals(session)
    .leftJoin('candidates as c', 'c.id', 'p.candidateId')
    .where('p.workId', '=', workId)
    .where('p.state', '=', 'pending')
    .where((eb) => eb('c.id', 'is', null).or('c.state', 'in', ['accepted', 'archived']))
    .orderBy('p.id')
  return (chapterIds ? all.where('p.chapterId', 'in', chapterIds) : all).execute()
}

export const waitingOf = cachedPerWork<Waiting>(
  ['review', 'candidates'],
  async (session, workId) => new Waiting().replacing([], await waitingRows(session, workId)),
  async (session, workId, old, chapterIds) => old.replacing(chapterIds, await waitingRows(session, workId, chapterIds)),
)
