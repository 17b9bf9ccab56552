import type { HandlersOf } from '@shared/contract'
import { found } from '@shared/errors'
import { fullText } from '@shared/prose/document'
import { reviseDoc } from '@shared/prose/revise'
import type { Store } from '../../store/store'
import { appendChapters, listChapters } from './chapters'
import { replaceText, restoreVersion, saveTyping } from './editing'
import { orderOf } from './order'
import { lengthOf } from './prepared-text'
import { textOf } from './texts'
import { setChapterTitle } from './titles'
import { keepVersion, listVersions, nameVersion, versionOf } from './versions'
import { workOf } from './works'

export function chapterHandlers(store: Store): HandlersOf<'chapters' | 'versions'> {
  return {
    'chapters.list': ({ workId }) => listChapters(store, workId),

    'chapters.create': ({ workId, title }) =>
      store.write(workId, async (tx) => {
        const [id] = await appendChapters(tx, workId, [{ kind: 'regular', title }])
        return { id: found(id, 'chapter') }
      }),

    'chapters.rename': ({ title, ...ref }) => store.write(ref.workId, (tx) => setChapterTitle(tx, ref, title)),

    async 'chapters.text'(ref) {
      const [{ revision, doc, plain }, left] = await Promise.all([
        textOf(store, ref),
        store.db.selectFrom('carets').select('caret').where('chapterId', '=', ref.chapterId).executeTakeFirst(),
      ])
      const length = lengthOf(plain, (await workOf(store, ref.workId)).language)
      return { revision, doc, plain, length, caret: left?.caret ?? null }
    },

    'chapters.setCaret': ({ caret, ...ref }) =>
      store.write(ref.workId, async (tx) => {
        if (!(await orderOf(tx, ref.workId)).has(ref.chapterId)) return
        await tx.db
          .insertInto('carets')
          .values({ ...ref, caret })
          .onConflict((conflict) => conflict.column('chapterId').doUpdateSet({ caret }))
          .execute()
      }),

    'chapters.save': (save) => store.write(save.workId, (tx) => saveTyping(tx, save)),

    'chapters.setText': ({ text, ...ref }) =>
      store.write(ref.workId, async (tx) => {
        const old = await textOf(tx, ref)
        await replaceText(tx, old, reviseDoc(old.doc, text), 'set')
      }),

    'versions.list': (ref) => listVersions(store, ref),

    'versions.snapshot': ({ name, ...ref }) =>
      store.write(ref.workId, async (tx) => {
        const versionId = await keepVersion(tx, await textOf(tx, ref), 'snapshot')
        await nameVersion(tx, { ...ref, versionId }, name)
        return { id: versionId }
      }),

    'versions.rename': ({ name, ...ref }) => store.write(ref.workId, (tx) => nameVersion(tx, ref, name)),

    'versions.text': async (ref) => fullText((await versionOf(store, ref)).doc),

    'versions.restore': (ref) => store.write(ref.workId, (tx) => restoreVersion(tx, ref)),
  }
}
