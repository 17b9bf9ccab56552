import { z } from 'zod'
import type { HandlersOf } from '@shared/contract'
import { bibleFile } from '@shared/contract/bible-file'
import { docFromText } from '@shared/prose/document'
import type { Store } from '../store/store'
import { addDigest } from '../story/kinds/digests/digests'
import { importBible } from '../story/bible/file'
import { appendChapters } from '../story/manuscript/chapters'
import { prepareText } from '../story/manuscript/prepared-text'
import { textOf } from '../story/manuscript/texts'
import { createWork } from '../story/manuscript/works'
import { setBeats } from '../story/outline/plans'

const files = import.meta.glob<unknown>('../../resources/sample/*.json', { import: 'default' })

const sampleBook = z.object({
  work: z.object({ title: z.string(), genre: z.string(), premise: z.string(), chapterLength: z.int() }),
  chapters: z.array(
    z.object({
      title: z.string(),
      opensVolume: z.string().optional(),
      beats: z.string(),
      paragraphs: z.array(z.string()).optional(),
      digest: z.string().optional(),
    }),
  ),
  bible: bibleFile,
})

export function sampleHandlers(store: Store): Pick<HandlersOf<'works'>, 'works.createSample'> {
  return {
    async 'works.createSample'({ language }) {
      const book = sampleBook.parse(await files[`../../resources/sample/${language}.json`]?.())
      return createWork(store, { ...book.work, language }, async (tx, { id: workId }) => {
        for (const { title, opensVolume, beats, paragraphs, digest } of book.chapters) {
          const doc = paragraphs && docFromText(paragraphs.join('\n'), { kind: 'imported', candidateId: null })
          const chapter = { kind: 'regular' as const, title, opensVolume, text: doc && prepareText(doc, language) }
          const [chapterId = ''] = await appendChapters(tx, workId, [chapter])
          await setBeats(tx, { workId, chapterId }, beats)
          if (digest)
            await addDigest(tx, await textOf(tx, { workId, chapterId }), digest, { chapterId, source: 'import' })
        }
        await importBible(tx, workId, book.bible)
      })
    },
  }
}
