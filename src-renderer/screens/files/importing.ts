import i18next from 'i18next'
import type { Input, Output } from '@shared/contract'
import { isChapterFile, type Encoding } from '@shared/contract/files'
import { call } from '../../app/bridge'
import { goTo, showView } from '../../app/navigation'
import { offerEditUndo } from '../../app/undo'
import { toast } from '../../ui/Toasts'
import { toUploads, type ChosenFile } from './choose'

/** Files that have been read, and wait to be stored. */
export type OpenImport = Output<'import.open'> & { files: ChosenFile[] }

/** Has the app read files for a preview. Nothing is stored until `commitImport`. */
export async function openImport(chosen: ChosenFile[], encoding?: Encoding): Promise<OpenImport> {
  const files = chosen.length > 1 ? chosen.filter(({ name }) => isChapterFile(name)) : chosen
  return { ...(await call('import.open', { files: await toUploads(files), encoding })), files }
}

/** Stores an import and says what came of it. A new work is opened. */
export async function commitImport(choices: Input<'import.commit'>): Promise<void> {
  const { work, chapters, added, updated, editId } = await call('import.commit', choices)
  if (choices.into) return offerEditUndo(i18next.t('files.merged', { added, updated }), work.id, { editId }, 'good')
  const count = chapters.filter(({ kind }) => kind === 'regular').length
  const action = { label: i18next.t('catchUp.title'), run: () => showView('catchUp') }
  toast(i18next.t('library.imported', { count }), { tone: 'good', action })
  goTo({ workId: work.id, chapterId: null })
}
