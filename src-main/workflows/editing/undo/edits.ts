import type { Handlers, HandlersOf } from '@shared/contract'
import type { EditKind, Undone } from '@shared/contract/edits'
import { found } from '@shared/errors'
import { audit } from '../../../ledger/audit'
import type { JobControl } from '../../../store/jobs'
import type { Session, Tx } from '../../../store/store'
import { undoImport } from './undo-import'
import type { Services } from '../../services'
import type { Outcome, StoredEdit, Undoings } from '../../../story/manuscript/edit-log'
import { undoMove } from '../move'
import { undoMerge, undoSplit } from '../split-merge'
import { undoTrash } from '../trash'
import { undoDissolve, undoVolumeMove } from '../volumes'
import { asBookJob } from '../book-job'
import { undoRename, undoReplace } from '../replace/undo-replace'

type Undo<Kind extends keyof Undoings> = (tx: Tx, edit: StoredEdit<Kind>, job: JobControl) => Promise<Outcome>

const undoers: { [Kind in EditKind]: Undo<Kind> } = {
  split: undoSplit,
  merge: undoMerge,
  move: undoMove,
  moveVolume: undoVolumeMove,
  trash: undoTrash,
  dissolve: undoDissolve,
  replace: undoReplace,
  rename: undoRename,
  import: undoImport,
}

/** These may go through the whole book, and so are undone as a job. The others are done at once. */
const throughBook: readonly EditKind[] = ['replace', 'rename', 'import']
const atOnce: JobControl = { signal: new AbortController().signal, progress: () => Promise.resolve() }

const editsOf = ({ db }: Session, workId: string) =>
  db.selectFrom('edits').where('workId', '=', workId).orderBy('id', 'desc')

/** An edit is used up only by an undo that leaves nothing. */
async function undo(tx: Tx, workId: string, editId: string, job: JobControl): Promise<Undone> {
  const edit = found(await editsOf(tx, workId).selectAll().where('id', '=', editId).executeTakeFirst(), 'edit to undo')
  const undoer = undoers[edit.kind] as Undo<EditKind>
  const { left, changed } = await undoer(tx, edit, job)
  if (left.length > 0 && !changed) return { undone: 'nothing', left }
  if (left.length === 0) await tx.db.deleteFrom('edits').where('id', '=', editId).execute()
  await audit(tx, { workId, actor: 'author', action: 'edit.takeBack', detail: { kind: edit.kind, left: left.length } })
  return { undone: left.length > 0 ? 'part' : 'all', left }
}

export function editHandlers(
  services: Services,
): HandlersOf<'edits'> & Pick<Handlers, 'search.undo' | 'search.lastReplacement'> {
  const { store, activities } = services
  async function takeBack({ workId, editId }: { workId: string; editId: string }): Promise<Undone> {
    const edit = editsOf(store, workId).select(['kind', 'chapterIds', 'words']).where('id', '=', editId)
    const { kind, chapterIds, words } = found(await edit.executeTakeFirst(), 'edit to undo')
    if (throughBook.includes(kind))
      return asBookJob(services, { workId, label: words[0] ?? '' }, (tx, job) => undo(tx, workId, editId, job))
    // The second half of a split leaves the book.
    if (kind === 'split') await activities.stop(chapterIds[1] ?? '')
    return store.write(workId, (tx) => undo(tx, workId, editId, atOnce))
  }
  const lastReplacement = (workId: string) =>
    editsOf(store, workId).select(['id', 'words', 'count']).where('kind', '=', 'replace').limit(1).executeTakeFirst()

  return {
    'edits.list': ({ workId }) =>
      editsOf(store, workId).select(['id', 'kind', 'words', 'count', 'createdAt as at']).execute(),
    'edits.undo': takeBack,

    async 'search.lastReplacement'({ workId }) {
      const last = await lastReplacement(workId)
      return last ? { text: last.words[0] ?? '', replacement: last.words[1] ?? '', count: last.count } : null
    },
    async 'search.undo'({ workId }) {
      const outcome = await takeBack({ workId, editId: found(await lastReplacement(workId), 'replacement to undo').id })
      return { ...outcome, kept: outcome.left.length }
    },
  }
}
